package integration

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

// shopChart has a migration hook, a ConfigMap, an app, and the database that the app requires.
const shopChart = `
apiVersion: v1
kind: ConfigMap
metadata: {name: "migrated-{{ .Release.Revision }}", annotations: {helm.sh/hook: pre-upgrade}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {app: "{{ .Values.app }}"}
{{- range $name, $image := dict "api" .Values.app "db" .Values.db }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: {{ $name }}, labels: {app: {{ $name }}}}
spec:
  selector: {matchLabels: {app: {{ $name }}}}
  template:
    metadata: {labels: {app: {{ $name }}, revision: "{{ $.Release.Revision }}"}}
    spec: {containers: [{name: main, image: "{{ $name }}:{{ $image }}", envFrom: [{configMapRef: {name: settings}}]}]}
{{- end }}
`

// migrationHook keeps Helm waiting until the test completes it.
const migrationHook = `---
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate-{{ .Values.app }}
  annotations: {helm.sh/hook: pre-upgrade, helm.sh/hook-delete-policy: {{ .Values.deleteHook | default "before-hook-creation" }}}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: migrate}]}}}
`

const needsDatabase = `{match: {kinds: [{group: apps, kind: Deployment}], objectSelector: {matchLabels: {app: api}}},
  requires: [{group: apps, kind: Deployment, name: db}]}`

// shop is a release in a namespace of its own.
type shop struct {
	t                         *testing.T
	namespace, program, chart string
}

// withEachHelm runs a test on a first install, under a gate.
func withEachHelm(t *testing.T, templates, gate string, test func(*testing.T, shop)) {
	t.Helper()
	for _, tool := range []string{"helm3", "helm"} {
		t.Run(tool, func(t *testing.T) {
			program, err := harness.Tool(t.Context(), tool, "helm")
			must(t, err)
			s := shop{t, newNamespace(t, nil), program, t.TempDir()}
			must(t, os.Mkdir(filepath.Join(s.chart, "templates"), 0o700))
			must(t, os.WriteFile(filepath.Join(s.chart, "Chart.yaml"), []byte("{apiVersion: v2, name: shop, version: 1.0.0}"), 0o600))
			must(t, os.WriteFile(filepath.Join(s.chart, "templates", "all.yaml"), []byte(templates), 0o600))
			during(t, own("HealthGate", s.namespace, "needs-db", gate))
			must(t, cluster.AwaitReady(t.Context()))
			s.passes("a first install", s.upgrade(1, 1), "")
			test(t, s)
		})
	}
}

func (s shop) helm(args ...string) harness.Result {
	return harness.Run(cluster.Command(s.t.Context(), s.program, append(args, "-n", s.namespace)...))
}

func (s shop) upgrade(app, db int, flags ...string) harness.Result {
	return s.helm(append([]string{"upgrade", "--install", "shop", s.chart, "--set", fmt.Sprintf("app=%d,db=%d", app, db)}, flags...)...)
}

// upgradeAround upgrades the app, and calls meanwhile while the migration runs.
func (s shop) upgradeAround(app int, meanwhile func(), flags ...string) harness.Result {
	s.t.Helper()
	done, job := make(chan harness.Result, 1), fmt.Sprint("job/migrate-", app)
	go func() { done <- s.upgrade(app, 1, flags...) }()
	await(s.t, func() error {
		if len(done) > 0 {
			s.t.Fatalf("Helm ended before its hook: %+v", <-done)
		}
		return cluster.Kubectl(s.t.Context(), "", "get", job, "-n", s.namespace).Err
	})
	meanwhile()
	kubectl(s.t, "patch", job, "-n", s.namespace, "--subresource=status", "--type=merge", "-p", `{"status": {"succeeded": 1,
  "startTime": "2026-01-01T00:00:00Z", "completionTime": "2026-01-01T00:01:00Z",
  "conditions": [{"type": "SuccessCriteriaMet", "status": "True"}, {"type": "Complete", "status": "True"}]}}`)
	return <-done
}

func (s shop) passes(what string, result harness.Result, says string) {
	s.t.Helper()
	if result.Err != nil || !strings.Contains(result.Stderr, says) || says == "" && result.Stderr != "" {
		s.t.Fatalf("%s: %+v", what, result)
	}
}

func (s shop) probe() string {
	return deployment(s.namespace, "probe", "probe:1", "labels: {app: api}")
}

func (s shop) failDatabase() {
	s.t.Helper()
	generation := kubectl(s.t, "get", "deployment/db", "-n", s.namespace, "-o", "jsonpath={.metadata.generation}")
	kubectl(s.t, "patch", "deployment/db", "-n", s.namespace, "--subresource=status", "--type=merge", "-p", `{"status": {"observedGeneration": `+generation+
		`, "replicas": 1, "unavailableReplicas": 1, "conditions": [{"type": "Progressing", "status": "False", "reason": "ProgressDeadlineExceeded"}]}}`)
	eventually(s.t, cluster.Client, s.probe(), denied, "db")
}

func TestHelmReleasesAreJudgedWhole(t *testing.T) {
	withEachHelm(t, shopChart, needsDatabase, func(t *testing.T, s shop) {
		s.failDatabase()
		held := s.upgrade(2, 1)
		if held.Err == nil || !strings.Contains(held.Stderr, "nothing of it has been applied") || !strings.Contains(held.Stderr, "Deployment "+s.namespace+"/db is Degraded") {
			t.Fatalf("the upgrade is not held: %+v", held)
		}
		left := kubectl(t, "get", "configmaps,secrets", "-n", s.namespace, "-o", "jsonpath={range .items[*]}{.metadata.name}={.data.app} {end}")
		if strings.Contains(left, "migrated") || strings.Contains(left, "shop.v2") || !strings.Contains(left, "settings=1") {
			t.Fatalf("the held upgrade left %q", left)
		}

		// Helm writes the app before the database, so only the pass lets the app through.
		s.passes("a release with the repair", s.upgrade(2, 2), "admitted as a whole")
		s.failDatabase()
		if again := s.upgrade(3, 2); again.Err == nil {
			t.Fatalf("the pass outlives its release: %+v", again)
		}
		expect(t, cluster.Client, deployment(s.namespace, "probe", "api:2", "labels: {app: api}"), denied)
		kubectl(t, "delete", "deployment/api", "-n", s.namespace)
		s.passes("a rollback", s.helm("rollback", "shop", "1"), "does not deny")
	})
}

// sendGatesTo has the API server ask a replica about objects, and waits until that denies the probe.
// Releases still go to the first replica.
func (s shop) sendGatesTo(replica *harness.Webhook) {
	s.t.Helper()
	const denials = `healthgate_finding_reasons_total{action="Deny",exception="",reason="Unhealthy"}`
	endpoint, _, err := webhook.Endpoint(s.t.Context())
	must(s.t, err)
	address, err := url.Parse(endpoint)
	must(s.t, err)
	address.Host = replica.Address
	before := metric(s.t, replica, denials)
	kubectl(s.t, "patch", "validatingwebhookconfiguration", harness.Name, "--type=json",
		"-p", fmt.Sprintf(`[{"op": "replace", "path": "/webhooks/0/clientConfig/url", "value": %q}]`, address))
	await(s.t, func() error {
		expect(s.t, cluster.Client, s.probe(), denied)
		if metric(s.t, replica, denials) == before {
			return errors.New("the replica is not being called")
		}
		return nil
	})
}

func TestAnAdmittedHelmReleaseFinishesOnAnotherReplica(t *testing.T) {
	second, err := webhook.Replica()
	must(t, err)
	must(t, second.Start(t.Context()))
	t.Cleanup(func() { must(t, second.Stop()) })
	withEachHelm(t, shopChart+migrationHook, needsDatabase, func(t *testing.T, s shop) {
		const lifts = `healthgate_finding_reasons_total{action="Warn",exception="AdmittedRelease",reason="Unhealthy"}`
		liftedBefore := metric(t, second, lifts)
		defer func() {
			s.failDatabase()
			s.sendGatesTo(webhook)
		}()
		s.passes("a release whose database fails half way", s.upgradeAround(2, func() {
			s.failDatabase()
			s.sendGatesTo(second)
		}), "admitted as a whole")
		if metric(t, second, lifts) == liftedBefore {
			t.Error("the second replica lifted no denial")
		}
		await(t, func() error {
			if events := kubectl(t, "get", "events", "-n", s.namespace, "--field-selector=involvedObject.name=api", "-o", "yaml"); !strings.Contains(strings.Join(strings.Fields(events), " "), "admitted as a whole") {
				return fmt.Errorf("no Event tells of the pass: %s", events)
			}
			return nil
		})
	})
}

func TestAHelmMigrationIsRequiredAtTheDependentsWrite(t *testing.T) {
	const needsMigration = `{match: {kinds: [{group: apps, kind: Deployment}], objectSelector: {matchLabels: {app: api}},
    conditions: [{name: upgrades, expression: "object.spec.template.spec.containers[0].image != 'api:1'"}]},
  requires: [{group: batch, kind: Job, nameExpression: "'migrate-' + object.spec.template.spec.containers[0].image.substring(4)"}],
  actions: {missing: Deny, progressing: Deny}}`
	withEachHelm(t, shopChart+migrationHook, needsMigration, func(t *testing.T, s shop) {
		if kept := s.upgradeAround(2, func() {}); kept.Err != nil {
			t.Fatalf("a release whose migration succeeds: %+v", kept)
		}
		gone := s.upgradeAround(3, func() {}, "--set", "deleteHook=hook-succeeded")
		if gone.Err == nil || !strings.Contains(gone.Stderr, "Job "+s.namespace+"/migrate-3") || strings.Contains(gone.Stderr, "nothing of it") {
			t.Fatalf("the app is not denied at its own write: %+v", gone)
		}
	})
}

func TestAHelmDryRunStoresNoPass(t *testing.T) {
	withEachHelm(t, shopChart, needsDatabase, func(t *testing.T, s shop) {
		passes := func() string {
			return kubectl(t, "get", "configmaps", "-n", harness.Namespace, "-o", "jsonpath={.items[*].data.pass}")
		}
		before := passes()
		s.passes("a dry run", s.upgrade(2, 1, "--dry-run=server"), "")
		// Helm's own dry run sends no Secret, so the stored one is sent again.
		secret := fmt.Sprintf(`{apiVersion: v1, kind: Secret, type: helm.sh/release.v1, data: {release: %q},
  metadata: {name: again, namespace: %s, labels: {owner: helm, status: pending-upgrade}}}`,
			kubectl(t, "get", "secret/sh.helm.release.v1.shop.v1", "-n", s.namespace, "-o", "jsonpath={.data.release}"), s.namespace)
		must(t, cluster.Submit(t.Context(), stream([]string{secret}), client.DryRunAll).Err)
		if passes() != before {
			t.Fatal("a dry run stored a pass")
		}
		given(t, secret)
		if passes() == before {
			t.Fatal("the same write, when real, stored no pass")
		}
	})
}

func TestACorruptReleasePassesWithAWarning(t *testing.T) {
	secret := "{apiVersion: v1, kind: Secret, type: helm.sh/release.v1, stringData: {release: nonsense}, metadata: {name: broken, namespace: " +
		newNamespace(t, enforcing) + ", labels: {owner: helm, status: pending-install}}}"
	expect(t, cluster.Client, secret, warned, "did not judge this Helm release")
}
