package workload_test

import (
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/workload"
)

func asJSON(t *testing.T, text string) string {
	t.Helper()
	converted, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return string(converted)
}

func TestSameTemplate(t *testing.T) {
	container := func(fields string) string { return "spec: {containers: [{name: web, " + fields + "}]}" }
	limits := func(fields string) string { return container("resources: {limits: {" + fields + "}}") }
	for name, c := range map[string]struct {
		a, b string
		same bool
	}{
		"a number as a quantity":     {limits("cpu: 1"), limits(`cpu: "1"`), true},
		"units":                      {limits("cpu: 0.5, memory: 1024Mi"), limits("cpu: 500m, memory: 1Gi"), true},
		"bytes":                      {limits("memory: 1073741824"), limits("memory: 1Gi"), true},
		"another amount":             {limits("memory: 1G"), limits("memory: 1Gi"), false},
		"huge exponents":             {limits(`cpu: "1e-999999999"`), limits(`cpu: "1e999999999"`), false},
		"zero values":                {"{metadata: {creationTimestamp: null}, spec: {hostNetwork: false, volumes: []}}", "spec: {}", true},
		"a zero that is set":         {"spec: {automountServiceAccountToken: false}", "spec: {}", false},
		"an empty label":             {`metadata: {labels: {a: ""}}`, "{}", false},
		"a label named as a default": {"metadata: {labels: {protocol: TCP}}", "{}", false},
		"a default":                  {container("image: web, imagePullPolicy: Always"), container("image: web"), true},
		"another image's default":    {container(`image: "web:1", imagePullPolicy: Always`), container(`image: "web:1"`), false},
		"an unknown field":           {container("future: false"), container(""), false},
		"beside an unknown field":    {container("future: 1, tty: false"), container("future: 1"), true},
		"a value of the wrong type":  {"spec: {containers: 1}", "spec: {containers: {a: 1}}", false},
		"a ControllerRevision":       {"{$patch: replace, spec: {hostname: a}}", "spec: {hostname: a}", true},
		"the account's alias":        {"spec: {serviceAccount: a}", "spec: {serviceAccountName: a, serviceAccount: b}", true},
		"another account":            {"spec: {serviceAccount: a}", "spec: {serviceAccount: b}", false},
	} {
		a, b := asJSON(t, c.a), asJSON(t, c.b)
		normalA, normalB := workload.Normalize(a), workload.Normalize(b)
		digestA, _ := workload.Digests(a, nil)
		digestB, _ := workload.Digests(b, nil)
		if (digestA == digestB) != c.same || (normalA == normalB) != c.same || workload.Normalize(normalA) != normalA {
			t.Errorf("%s: want same=%t of %s and %s", name, c.same, normalA, normalB)
		}
	}
}

func TestIgnoredPaths(t *testing.T) {
	ignore := []object.Path{{"metadata", "labels", "hash"}}
	plain, _ := workload.Digests(asJSON(t, "spec: {hostname: a}"), ignore)
	for labels, want := range map[string]bool{"hash: a": true, "hash: a, app: b": false} {
		labelled, _ := workload.Digests(asJSON(t, "{metadata: {labels: {"+labels+"}}, spec: {hostname: a}}"), ignore)
		if got := labelled == plain; got != want {
			t.Errorf("%s: got %t", labels, got)
		}
	}
}
