package integration

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

func awaitEvents(t *testing.T, namespace string, want int) []corev1.Event {
	t.Helper()
	var events corev1.EventList
	await(t, func() error {
		if err := cluster.API.List(t.Context(), &events, client.InNamespace(namespace)); err != nil {
			return err
		} else if len(events.Items) != want {
			return fmt.Errorf("got %d Events, want %d", len(events.Items), want)
		}
		return nil
	})
	return events.Items
}

func TestFindingsAreRecorded(t *testing.T) {
	const denials = `healthgate_findings_total{action="Deny",gate="enforce",status="Degraded"}`
	namespace := twoGateways(t) // Its dry runs must leave no Event.
	deniedBefore, overriddenBefore := metric(t, webhook, denials), metric(t, webhook, "healthgate_overrides_total")
	for range 3 {
		must(t, differs(cluster.Submit(t.Context(), route(namespace, "bad")), denied))
	}
	must(t, differs(cluster.Submit(t.Context(), route(namespace, "bad", overriding(time.Hour))), warned))

	messages := map[string]string{}
	for _, event := range awaitEvents(t, namespace, 3) {
		messages[event.InvolvedObject.Name+" "+event.Reason] = event.Message
	}
	for reason, want := range map[string]string{"HealthGateDenied": fault, "HealthGateWarned": "overridden until", "HealthGateOverridden": "admin overrode enforce"} {
		if !strings.Contains(messages["web "+reason], want) {
			t.Errorf("no %s Event says %q: %q", reason, want, messages)
		}
	}
	if got := metric(t, webhook, denials) - deniedBefore; got != 3 {
		t.Errorf("counted %v denials, want 3", got)
	}
	if got := metric(t, webhook, "healthgate_overrides_total") - overriddenBefore; got < 1 {
		t.Errorf("counted %v overrides", got)
	}
	awaitAudit(t, `"gates.healthgate.dev/denied":"Gateway `+namespace+`/bad`, `Z the outage"`,
		`"gates.healthgate.dev/reasons":"Unhealthy"`, `"gates.healthgate.dev/exceptions":"Override"`)
}

func awaitAudit(t *testing.T, phrases ...string) {
	t.Helper()
	await(t, func() error {
		log, err := os.ReadFile(auditLog)
		for _, phrase := range phrases {
			if !strings.Contains(string(log), phrase) {
				return fmt.Errorf("the audit log lacks %s: %w", phrase, err)
			}
		}
		return nil
	})
}

func TestAuditActionIsSilentButRecorded(t *testing.T) {
	namespace := newNamespace(t, nil)
	given(t, gateway(namespace, "bad", false), own("HealthGate", namespace, "quiet", `{requires: [{group: gateway.networking.k8s.io, kind: Gateway, name: bad}], actions: {degraded: Audit}}`))
	must(t, cluster.AwaitReady(t.Context()))
	must(t, differs(cluster.Submit(t.Context(), route(namespace, "good, kind: Service, group: '', port: 80")), warned, "!"+fault))
	awaitAudit(t, `"gates.healthgate.dev/audited":"Gateway `+namespace+`/bad`)
}

func TestEveryMetricThatIsNamedExists(t *testing.T) {
	twoGateways(t)
	callDirectly(t, webhook, "/", "")
	// Two metrics have a series only while there is a signal, and something that is held up.
	nothing := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(nothing.Close)
	during(t, own("HealthSignal", "", "measured", `{prometheus: {url: "`+nothing.URL+`", query: up}}`), route(newNamespace(t, nil), "absent"))
	var served string
	await(t, func() (err error) {
		served, err = webhook.Metrics(t.Context())
		if err == nil && (!strings.Contains(served, "healthgate_signal_unknown{") || !strings.Contains(served, "healthgate_held_up_objects{")) {
			err = errors.New("the signal or the route is not measured yet")
		}
		return err
	})
	for _, file := range []string{"charts/healthgate/files/alerts.yaml", "charts/healthgate/files/dashboard.json", "docs/operations.md"} {
		content, err := os.ReadFile(harness.Path(file))
		must(t, err)
		names := regexp.MustCompile(`healthgate_[a-z_]+`).FindAllString(string(content), -1)
		for _, name := range names {
			if !regexp.MustCompile(`\n` + name + `(_count)?[ {]`).MatchString(served) {
				t.Errorf("%s names %s, which is not served", file, name)
			}
		}
		if len(names) == 0 {
			t.Errorf("%s names no metric", file)
		}
	}
}

func TestARepeatedEventIsCounted(t *testing.T) {
	namespace := twoGateways(t)
	override := overriding(time.Hour)
	for _, parent := range []string{"bad", "good", "bad"} {
		must(t, cluster.Submit(t.Context(), route(namespace, parent, override)).Err)
	}
	await(t, func() error {
		counts := kubectl(t, "get", "events", "--namespace", namespace, "--field-selector=reason=HealthGateOverridden", "--output=jsonpath={.items[*].count}")
		if counts != "2" {
			return fmt.Errorf("the counts of the overrides are %q, want one Event with 2", counts)
		}
		return nil
	})
}
