package explain

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/screen"
	"github.com/healthgate/healthgate/internal/plugin/status"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/object"
)

func TestPastIsShown(t *testing.T) {
	now := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	ago := func(minutes int64) v1alpha1.Moment { return v1alpha1.Moment(now.Unix() - 60*minutes) }
	n := &Node{Key: object.Key{Kind: "Deployment", Namespace: "staging", Name: "web"}}
	n.recall(&history.Past{
		Clock: v1alpha1.Clock{Phase: "Healthy", Since: ago(10)}, Changes: []v1alpha1.PhaseChange{{Phase: v1alpha1.Failing, At: ago(20)}},
		Soaks: []v1alpha1.Soak{{Image: "web:1", Seconds: 2400, Until: ago(30)}, {Image: "web:2"}, {Image: "web:3", Since: ago(10)}},
	}, now)
	var out strings.Builder
	s := screen.New(&out)
	Print(s, []*Node{n}, now)
	if err := s.Flush(); err != nil {
		t.Fatal(err)
	}
	data, _ := json.Marshal(n)
	text := out.String() + string(data)
	for _, want := range []string{
		"staging/web became Failing 20m ago, Healthy 10m ago", "has soaked web:1 for 40m", "has soaked web:3 for 10m",
		`{"phase":"Failing","at":"2026-03-01T11:40:00Z"}`, `{"image":"web:1","seconds":2400,"running":false}`,
	} {
		if !strings.Contains(text, want) || strings.Contains(text, "web:2") {
			t.Errorf("want %q and no web:2 in:\n%s", want, text)
		}
	}
}

func TestRunningImagesAreNotHeld(t *testing.T) {
	parse := func(text string) *object.Object {
		obj, err := object.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		return obj
	}
	web := func(namespace, image string) *object.Object {
		return parse(fmt.Sprintf(`{"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"name":"web","namespace":%q},
			"spec":{"template":{"spec":{"containers":[{"image":%q}]}}},"status":{"readyReplicas":1}}`, namespace, image))
	}
	live := web("prod", "web:1")
	v, err := view.Files([]*object.Object{live, web("staging", "web:2"), parse(`{"apiVersion":"healthgate.dev/v1alpha1","kind":"ClusterHealthGate","metadata":{"name":"g"},
		"spec":{"match":{"kinds":[{"group":"apps","kind":"StatefulSet"}]},"requires":[{"group":"apps","kind":"StatefulSet","namespace":"staging","name":"web","sameImages":true}]}}`),
	}, nil, "prod", authenticationv1.UserInfo{})
	if err != nil {
		t.Fatal(err)
	}
	for image, clear := range map[string]bool{"web:1": true, "web:2": true, "web:3": false} {
		if tree := Tree(t.Context(), v, web("prod", image), live, health.State{}); len(tree.Prerequisites) != 1 || tree.AllClear() != clear {
			t.Errorf("%s: %d prerequisites, all clear: %t", image, len(tree.Prerequisites), tree.AllClear())
		}
	}
	if report, failures := status.Survey(t.Context(), v, "prod", labels.Everything()); report.Checked != 1 || len(report.Results)+len(failures) > 0 {
		t.Errorf("status: %+v, %v", report, failures)
	}
}
