package apply_test

import (
	"testing"
	"time"

	"github.com/healthgate/healthgate/internal/apply"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Kubernetes' own kinds and Gateway API's are compared with a real API server in test/plugin. These
// tests are mostly for kinds whose defaults come from a webhook.
const (
	certificate = "apiVersion: cert-manager.io/v1\nkind: Certificate\n"
	knative     = "apiVersion: serving.knative.dev/v1\nkind: Service\n"
	route       = "apiVersion: gateway.networking.k8s.io/v1\nkind: HTTPRoute\n"
	metadata    = "metadata: {name: web, generation: 4}\n"

	knativeDefaults = `spec:
  template: {spec: {timeoutSeconds: 300, containers: [{name: user-container, image: "web:1", resources: {limits: {cpu: 500m}}}]}}
  traffic: [{revisionName: web-00001, percent: 100, latestRevision: false}]`
)

func parse(t *testing.T, text string) *object.Object {
	t.Helper()
	objects, err := manifest.Parse(text)
	if err != nil || len(objects) != 1 {
		t.Fatalf("got %d objects: %v", len(objects), err)
	}
	return objects[0]
}

func change(t *testing.T, live *object.Object, text string) *checks.Change {
	t.Helper()
	wanted := parse(t, text)
	got, err := apply.Change(rules.NewSet(nil, nil).For(wanted.GroupKind()), live, wanted, time.Now())
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestUpdate(t *testing.T) {
	for _, c := range []struct {
		name, live, manifest string
		// want is the spec, or "" if it stays as it is.
		want string
	}{{
		name:     "defaults stay, in lists too",
		live:     knative + metadata + knativeDefaults,
		manifest: knative + metadata + `spec: {template: {spec: {containers: [{image: "web:1", resources: {limits: {cpu: 0.5}}}]}}, traffic: [{revisionName: web-00001, percent: 100}]}`,
	}, {
		name:     "a reference that the manifest lacks is no default",
		live:     knative + metadata + knativeDefaults,
		manifest: knative + metadata + `spec: {template: {}, traffic: [{latestRevision: true, percent: 100}]}`,
		want:     `{"template": {}, "traffic": [{"latestRevision": true, "percent": 100}]}`,
	}, {
		name:     "nor is the kind of a reference",
		live:     certificate + metadata + `spec: {issuerRef: {kind: ClusterIssuer, name: a}}`,
		manifest: certificate + metadata + `spec: {issuerRef: {name: b}}`,
		want:     `{"issuerRef": {"name": "b"}}`,
	}, {
		name:     "a parent that was a Service becomes a Gateway",
		live:     route + metadata + `spec: {parentRefs: [{group: "", kind: Service, name: web}]}`,
		manifest: route + metadata + `spec: {parentRefs: [{name: web}]}`,
		want:     `{"parentRefs": [{"name": "web"}]}`,
	}, {
		name:     "null removes a field",
		live:     certificate + metadata + `spec: {secretName: a, duration: 1h}`,
		manifest: certificate + metadata + `spec: {secretName: a, duration: null}`,
		want:     `{"secretName": "a"}`,
	}, {
		name: "what kubectl last applied goes, and the rest stays",
		live: certificate + `metadata: {name: web, generation: 4, annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec": {"secretName": "a", "duration": "1h"}}'}}
spec: {secretName: a, duration: 1h, renewBefore: 5m}`,
		manifest: certificate + metadata + `spec: {secretName: a}`,
		want:     `{"secretName": "a", "renewBefore": "5m"}`,
	}, {
		name: "what the applying manager owns goes, and what others own stays",
		live: certificate + `metadata:
  name: web
  generation: 4
  managedFields:
  - {manager: other, operation: Apply, fieldsV1: {f:spec: {f:renewBefore: {}}}}
  - {manager: flux, operation: Apply, fieldsV1: {f:spec: {f:secretName: {}, f:duration: {}}}}
spec: {secretName: a, duration: 1h, renewBefore: 5m}`,
		manifest: certificate + metadata + `spec: {secretName: a}`,
		want:     `{"secretName": "a", "renewBefore": "5m"}`,
	}} {
		t.Run(c.name, func(t *testing.T) {
			live := parse(t, c.live+"\nstatus: {phase: live}")
			got := change(t, live, c.manifest+"\nstatus: {phase: saved}").Object
			want, generation := c.want, int64(5)
			if want == "" {
				want, generation = live.Member("spec").Raw, 4
			}
			if spec := got.Member("spec").Raw; !(object.Comparison{}).Equal(spec, want) || got.Generation != generation {
				t.Errorf("got generation %d of %s, want %d of %s", got.Generation, spec, generation, want)
			}
			if status := got.Member("status").Raw; status != live.Member("status").Raw {
				t.Errorf("got the status %s", status)
			}
		})
	}
}

func TestCreateDropsWhatTheServerWrites(t *testing.T) {
	got := change(t, nil, certificate+"metadata: {name: web, generation: 4, uid: saved}\nstatus: {phase: saved}")
	if obj := got.Object; got.Old != nil || obj.Generation != 1 || obj.UID != "" || obj.Member("status").Exists() || obj.Created().IsZero() {
		t.Errorf("got %s", obj.JSON)
	}
}
