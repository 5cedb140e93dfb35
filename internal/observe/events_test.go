package observe

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/wording"
	"github.com/healthgate/healthgate/test/harness"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func finding(action v1alpha1.Action) decision.Decision {
	return decision.Decision{Findings: []decision.Finding{{Result: &checks.Result{}, Action: action, Public: wording.Text{Problem: "it is broken"}}}}
}

func create(name string, at time.Time) *checks.Change {
	key := object.Key{Kind: "Service", Namespace: "default", Name: name}
	return &checks.Change{Object: &object.Object{Key: key, APIVersion: "v1", UID: "uid"}, Now: at}
}

// recorded returns the Events about an object that are stored once the recorder has stopped.
func recorded(t *testing.T, api kubernetes.Interface, name string, decide func(*Events)) []corev1.Event {
	t.Helper()
	events := NewEvents(api.CoreV1())
	decide(events)
	events.stop(t.Context())
	list, err := api.CoreV1().Events("default").List(t.Context(), metav1.ListOptions{FieldSelector: "involvedObject.name=" + name})
	must(t, err)
	return list.Items
}

func TestEvents(t *testing.T) {
	server, err := harness.Start(t.Context())
	must(t, err)
	t.Cleanup(func() { must(t, server.Stop()) })
	must(t, harness.Await(t.Context(), func() error {
		_, err := server.Clientset.CoreV1().Namespaces().Get(t.Context(), "default", metav1.GetOptions{})
		return err
	}))
	now := time.Now()

	t.Run("a retried create is one Event that counts once a minute", func(t *testing.T) {
		got := recorded(t, server.Clientset, "retried", func(events *Events) {
			for second := range 180 {
				change := create("retried", now.Add(time.Duration(second)*time.Second))
				change.Object.UID = fmt.Sprint(second)
				events.Decided(change, finding(v1alpha1.Deny))
			}
		})
		if len(got) != 1 || got[0].Count != 3 || got[0].Reason != "HealthGateDenied" {
			t.Errorf("got %+v", got)
		}
	})

	t.Run("warnings crowd out no denial, and dry runs leave nothing", func(t *testing.T) {
		got := recorded(t, server.Clientset, "busy", func(events *Events) {
			change := create("busy", now)
			change.Old = change.Object
			for range 30 {
				change.Now = change.Now.Add(repeatAfter)
				events.Decided(change, finding(v1alpha1.Warn))
			}
			events.Decided(change, finding(v1alpha1.Deny))
			change.DryRun = true
			events.Decided(change, finding(v1alpha1.Audit))
		})
		if len(got) != 2 || got[0].Count != 30 || got[1].Reason != "HealthGateDenied" || got[1].InvolvedObject.UID != "uid" {
			t.Errorf("got %+v", got)
		}
	})

	t.Run("a storm in one namespace costs another no Event", func(t *testing.T) {
		const findings = 20
		got := recorded(t, server.Clientset, "neighbour", func(events *Events) {
			for i := range 2000 {
				change := create(fmt.Sprint("storm-", i), now)
				change.Object.Namespace = "kube-public"
				events.Decided(change, finding(v1alpha1.Warn))
				events.Decided(change, decision.Decision{Override: &exceptions.Override{}})
			}
			for i := range findings {
				events.Decided(create("neighbour", now.Add(time.Duration(i)*repeatAfter)), finding(v1alpha1.Deny))
			}
			events.Decided(create("neighbour", now), decision.Decision{Override: &exceptions.Override{}})
		})
		if len(got) != 2 || got[0].Count+got[1].Count != findings+1 {
			t.Errorf("got %+v", got)
		}
	})

	t.Run("a storm of findings is limited, and crowds out no override", func(t *testing.T) {
		const storm, overrides = 5000, 40
		got := recorded(t, server.Clientset, "overridden", func(events *Events) {
			for i := range storm {
				events.Decided(create(fmt.Sprint("storm-", i), now), finding(v1alpha1.Warn))
			}
			if admitted := len(events.recent); admitted < namespaceEventBurst || admitted >= eventBurst {
				t.Errorf("admitted %d findings", admitted)
			}
			for i := range overrides {
				change := create("overridden", now)
				change.User.Name = fmt.Sprint("user-", i)
				events.Decided(change, decision.Decision{Override: &exceptions.Override{}})
			}
		})
		for _, event := range got {
			if !strings.HasPrefix(event.Message, "user-") {
				t.Errorf("an override was combined with others: %s", event.Message)
			}
		}
		if len(got) != overrides {
			t.Errorf("got %d overrides, want %d", len(got), overrides)
		}
	})
}

func BenchmarkRepeatedFinding(b *testing.B) {
	events, change, decided := NewEvents(nil), create("web", time.Now()), finding(v1alpha1.Warn)
	defer events.stop(b.Context())
	first := decided.Findings[0]
	events.admit(occurrence{change.Object.Key, first.Target, first.Action, first.Status}, change.Now)
	b.ReportAllocs()
	for b.Loop() {
		events.Decided(change, decided)
	}
}
