package cases_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"
	_ "sigs.k8s.io/gateway-api/conformance/utils/config" // keeps the module, whose manifests are read below, in go.mod

	"github.com/healthgate/healthgate/internal/plugin/check"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/test/harness"
)

// What healthgate says for each reason that Gateway API gives.
const (
	notAllowed   = "that admits the kind"
	noParent     = `has no listener`
	noHostname   = "has no listener for"
	notFound     = "is Missing"
	invalidKind  = "has no kind"
	notPermitted = "needs a ReferenceGrant"
)

// refusedRoutes holds the routes that the suite expects to be refused, as manifest/name. Every other
// route must pass in silence.
var refusedRoutes = map[string]string{
	"httproute-disallowed-kind/disallowed-kind":                                       notAllowed,
	"httproute-invalid-cross-namespace-parent-ref/invalid-cross-namespace-parent-ref": notAllowed,
	"listenerset-allowed-routes-namespaces/route-in-gateway-namespace":                notAllowed,
	"tcproute-invalid-non-tcp-listener/tcp-route":                                     notAllowed,
	"tlsroute-invalid-no-matching-listener/tlsroute-not-allowed-protocol-http":        notAllowed,
	"tlsroute-invalid-no-matching-listener/tlsroute-not-allowed-protocol-https":       notAllowed,
	"udproute-not-allowed-by-listeners/udproute-not-allowed-by-listeners":             notAllowed,

	"httproute-invalid-parentref-not-matching-listener-port/httproute-listener-not-matching-route-port":            noParent,
	"httproute-invalid-parentref-not-matching-section-name/httproute-listener-not-matching-section-name":           noParent,
	"httproute-invalid-parentref-section-name-not-matching-port/httproute-listener-section-name-not-matching-port": noParent,
	"listenerset-dual-parentref-independence/route-dual-parentref-one":                                             noParent,
	"listenerset-gateway-parent-section-name-not-found/route-via-gateway":                                          noParent,
	"tlsroute-invalid-no-matching-listener/tlsroute-no-matching-section-name":                                      noParent,

	"gateway-with-attached-routes/http-route-not-accepted":                        noHostname,
	"httproute-hostname-intersection/no-intersecting-hosts":                       noHostname,
	"tlsroute-invalid-no-matching-listener-hostname/tlsroute-hostname-mismatch-1": noHostname,
	"tlsroute-invalid-no-matching-listener-hostname/tlsroute-hostname-mismatch-2": noHostname,

	"gateway-with-attached-routes/http-route-4":                                         notFound,
	"httproute-invalid-nonexistent-backendref/invalid-nonexistent-backend-ref":          notFound,
	"tcproute-invalid-backendref-nonexistent/tcp-route-invalid-backend-ref-nonexistent": notFound,
	"tlsroute-invalid-backendref-nonexistent/invalid-backend-ref-nonexistent":           notFound,
	"udproute-invalid-backendref-nonexistent/udp-route-invalid-backend-ref-nonexistent": notFound,

	"httproute-invalid-backendref-unknown-kind/invalid-backend-ref-unknown-kind": invalidKind,
	"tlsroute-invalid-backendref-unknown-kind/invalid-backend-ref-unknown-kind":  invalidKind,

	"httproute-invalid-cross-namespace-backend-ref/invalid-cross-namespace-backend-ref":          notPermitted,
	"httproute-invalid-reference-grant/reference-grant":                                          notPermitted,
	"httproute-partially-invalid-via-invalid-reference-grant/invalid-reference-grant":            notPermitted,
	"tcproute-invalid-cross-namespace-backend-ref/tcp-invalid-cross-namespace-backend-ref":       notPermitted,
	"tlsroute-invalid-reference-grant/gateway-conformance-infra-test":                            notPermitted,
	"udproute-invalid-cross-namespace-backend-ref/udp-route-invalid-cross-namespace-backend-ref": notPermitted,

	// This route names a Gateway that its manifest does not hold.
	"gateway-with-invalid-clientcertificate-validation/misconfigured-client-certificate-validation-https-test": "client-validation-invalid is Missing",
}

// TestConformance checks each route of Gateway API's conformance suite in a cluster that holds the rest
// of its manifest, all of it healthy.
func TestConformance(t *testing.T) {
	dir, err := harness.ModuleDir(t.Context(), "sigs.k8s.io/gateway-api/conformance")
	if err != nil {
		t.Fatal(err)
	}
	base := readHealthy(t, filepath.Join(dir, "base", "manifests.yaml"))
	files, _ := filepath.Glob(filepath.Join(dir, "tests", "*.yaml"))
	unseen, routes := maps.Clone(refusedRoutes), 0
	for _, file := range files {
		name, own := strings.TrimSuffix(filepath.Base(file), ".yaml"), readHealthy(t, file)
		state := slices.DeleteFunc(slices.Concat(base, own), isRoute)
		for _, route := range own {
			if !isRoute(route) {
				continue
			}
			routes++
			id := name + "/" + route.Name
			delete(unseen, id)
			if got, want := warnings(t, state, nil, route), refusedRoutes[id]; (got == "") != (want == "") || !strings.Contains(got, want) {
				t.Errorf("%s: got %q, want %q", id, got, want)
			}
			// These tests go on to delete the grant.
			if strings.HasSuffix(name, "route-reference-grant") {
				isGrant := func(obj *object.Object) bool { return obj.Kind == "ReferenceGrant" }
				if got := warnings(t, slices.DeleteFunc(slices.Clone(state), isGrant), nil, route); !strings.Contains(got, notPermitted) {
					t.Errorf("%s without its grant: got %q", id, got)
				}
				if got := warnings(t, base, slices.DeleteFunc(slices.Clone(own), isRoute), route); got != "" {
					t.Errorf("%s applied with its grant: got %q", id, got)
				}
			}
		}
	}
	if len(unseen) > 0 {
		t.Errorf("not in the suite: %v", unseen)
	}
	t.Logf("%d routes, of which %d draw a warning", routes, len(refusedRoutes))
}

func isRoute(obj *object.Object) bool { return strings.HasSuffix(obj.Kind, "Route") }

// warnings returns what is said of a route that is applied ahead of some other manifests.
func warnings(t *testing.T, state, others []*object.Object, route *object.Object) string {
	t.Helper()
	manifests := append([]*object.Object{route}, others...)
	cluster, err := view.Files(state, manifests, "default", authenticationv1.UserInfo{})
	if err != nil {
		t.Fatal(err)
	}
	results, problems := check.Run(t.Context(), cluster, manifests)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	var messages []string
	for _, finding := range results[0].Findings {
		messages = append(messages, finding.Message())
	}
	return strings.Join(messages, " | ")
}

// readHealthy reads a manifest with its Gateways and ListenerSets programmed, and a ready endpoint for each Service.
func readHealthy(t *testing.T, file string) (objects []*object.Object) {
	t.Helper()
	parse := func(text string) []*object.Object {
		parsed, err := manifest.Parse(text)
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		return parsed
	}
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	const programmed = `,"status":{"conditions":[{"type":"Accepted","status":"True"},{"type":"Programmed","status":"True"}]}}`
	for _, obj := range parse(strings.NewReplacer("{GATEWAY_CLASS_NAME}", "class", "{GATEWAY_CONTROLLER_NAME}", "example.com/c").Replace(string(text))) {
		switch obj.Kind {
		case "Gateway", "ListenerSet":
			objects = append(objects, parse(strings.TrimSuffix(obj.JSON, "}")+programmed)...)
		case "Service":
			objects = append(append(objects, obj), parse("apiVersion: discovery.k8s.io/v1\nkind: EndpointSlice\nendpoints: [{conditions: {ready: true}}]\n"+
				"metadata: {name: "+obj.Name+"-ready, namespace: "+obj.Namespace+", labels: {kubernetes.io/service-name: "+obj.Name+"}}")...)
		default:
			objects = append(objects, obj)
		}
	}
	return objects
}
