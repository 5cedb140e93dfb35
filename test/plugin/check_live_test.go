package plugin

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/client-go/rest"
)

func TestCheckKnowsTheInstallation(t *testing.T) {
	cluster, manifest := liveCluster(t), route("web", "edge")
	as(t, cluster.Client, manifest, "check", "-n", "prod", "-f-").exits(1).prints("Deny   HTTPRoute prod/web (create)", `(gate "enforce")`)
	as(t, cluster.Client, manifest, "check", "-n", "staging", "-f-", "--fail-on=warn").exits(1).prints("Warn ", `(gate "warn")`)
	as(t, cluster.Client, manifest, "check", "-n", "healthgate-system", "-f-", "-ojson").exits(0).decides("Allow")
	as(t, exemptUser(t), manifest, "check", "-n", "prod", "-f-", "-ojson").exits(0).decides("Allow")
	as(t, cluster.Client, manifest, "check", "-n", "prod", "-f-", "-ojson", "--as=backup", "--as-group=system:masters").exits(0).decides("Allow")
}

func TestCheckSaysWhenItCannotTell(t *testing.T) {
	as(t, tenant(t, "blind", false), route("web", "edge"), "check", "-n", "blind", "-f-").exits(2).printsExactly("").
		complains("cannot read the ClusterHealthGates", "forbidden")

	// The webhook reads the Gateway, and denies.
	user := tenant(t, "team", true)
	as(t, user, route("web", "edge"), "check", "-n", "team", "-f-").exits(2).omits("edge-tls").
		complains("HTTPRoute team/web: the webhook may answer otherwise: no permission to get gateways.gateway.networking.k8s.io")

	// What is hidden from the tenant cannot deny these.
	const harmless = `
{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {scaleTargetRef: {apiVersion: v1, kind: Node, name: a}, maxReplicas: 1}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: web}}`
	as(t, user, "---"+harmless, "check", "-n", "team", "-f-", "-ojson").exits(0).decides("Warn Allow").prints(`"operation": "UNKNOWN"`)
}

func TestCheckKnowsTheKindsThatManifestsDefine(t *testing.T) {
	const widget = "apiVersion: example.org/v1\nkind: Widget\nmetadata: {name: one}\n"
	const crd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.org}
spec: {group: example.org, scope: Namespaced, names: {kind: Widget, plural: widgets}, versions: [{name: v1, served: true, storage: true}]}`
	cluster := liveCluster(t)
	as(t, cluster.Client, documents(crd, widget), "check", "-f-", "-ojson").exits(0).decides("Allow Allow")
	as(t, cluster.Client, documents(widget, route("web", "internal")), "check", "-f-", "-ojson").exits(2).decides("Allow").
		complains("Widget default/one: the cluster has no kind Widget.example.org")
}

func TestCheckReadsEachObjectOnceAndManyAtATime(t *testing.T) {
	cluster := liveCluster(t)
	server, err := url.Parse(cluster.Config.Host)
	must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(server)
	proxy.Transport, err = rest.TransportFor(cluster.Config)
	must(t, err)

	// Reads of routes are held until this many are under way: more than client-go's burst allows.
	const routes, together = 200, 20
	var lock sync.Mutex
	reads, waiting, overlapped := map[string]int{}, 0, make(chan struct{})
	counter := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		isRoute := strings.Contains(r.URL.Path, "/httproutes/")
		lock.Lock()
		reads[r.Method+" "+r.URL.String()]++
		if isRoute {
			if waiting++; waiting == together {
				close(overlapped)
			}
		}
		lock.Unlock()
		if isRoute {
			select {
			case <-overlapped:
			case <-time.After(time.Minute):
				http.Error(w, "the reads do not overlap", http.StatusBadRequest)
				return
			}
		}
		proxy.ServeHTTP(w, r)
	}))
	defer counter.Close()

	var manifests []string
	for i := range routes {
		manifests = append(manifests, route(fmt.Sprint("many-", i), "edge")+"  rules: [{backendRefs: [{name: web, port: 80}]}]")
	}
	offline(t, documents(manifests...), "check", "--server", counter.URL, "-n", "prod", "-f-").exits(1).prints(fmt.Sprint(routes, " denied"))
	lock.Lock()
	defer lock.Unlock()
	for request, count := range reads {
		// The access reviews share an address.
		if count > 1 && strings.HasPrefix(request, "GET") || count > 5 {
			t.Errorf("%s was sent %d times", request, count)
		}
	}
	if others := len(reads) - routes; others > 25 {
		t.Errorf("there were %d requests besides those for the routes: %v", others, reads)
	}
}
