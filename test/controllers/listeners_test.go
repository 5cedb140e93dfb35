package controllers

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

func TestTraefikWithBrokenListener(t *testing.T) {
	p := startTraefik(t)
	checkBrokenListener(t, "traefik", p)

	// The route that was let through really serves.
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+loopback+":"+p.http, nil)
	must(t, err)
	request.Host = "good.test"
	must(t, harness.Await(t.Context(), func() error {
		response, err := new(http.Transport).RoundTrip(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if location := response.Header.Get("Location"); !strings.Contains(location, "second.test") {
			return fmt.Errorf("got %s to %q", response.Status, location)
		}
		return nil
	}))
}

func TestContourWithBrokenListener(t *testing.T) {
	checkBrokenListener(t, "contour", startContour(t, "contour"))
}

// checkBrokenListener uses a namespace with the name of the class.
func checkBrokenListener(t *testing.T, class string, p ports) {
	t.Helper()
	record := newRecorder(t, class)
	enforce(t, class)
	apply(t, `apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: %[1]s}
spec:
  gatewayClassName: %[1]s
  listeners:
  - {name: good, port: %[2]s, protocol: HTTP, hostname: good.test}
  - {name: broken, port: %[3]s, protocol: HTTPS, hostname: broken.test, tls: {certificateRefs: [{name: nothing-writes-this}]}}
`, class, p.http, p.https)
	awaitField(t, class, "gateway/edge", listenerStatus("broken", "ResolvedRefs"), "False")

	onBroken := route(class, "broken", "first.test")
	awaitDenial(t, onBroken, `listener "broken"`)
	record.add("a route on a listener whose Secret nothing writes is denied", onBroken, `{decision: Deny, says: ['listener "broken"'], never: [GatewayClass]}`)

	expectSilence(t, route(class, "good", "first.test"))
	awaitField(t, class, "httproute/on-good", `.status.parents[0].conditions[?(@.type=="Accepted")].status`, "True")
	changed := route(class, "good", "second.test")
	expectSilence(t, changed)
	record.add("a route on the other listener passes", changed, "{decision: Allow}")

	plugin, err := harness.Plugin()
	must(t, err)
	explain := cluster.Command(t.Context(), plugin, "explain", "-f", "-")
	explain.Stdin = strings.NewReader(onBroken)
	result := harness.Run(explain)
	if !strings.Contains(result.Stdout, `listener "broken"`) || strings.Contains(result.Stdout, `"good"`) {
		t.Errorf("explain does not name the broken listener alone:\n%s%s", result.Stdout, result.Stderr)
	}
}
