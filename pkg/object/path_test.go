package object_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/pkg/object"
)

const sample = `{"metadata": {"annotations": {"a.b/c": "dotted"}}, "spec": {"rules": [{"refs": [1, 2]}, null, {"refs": [3]}, {"refs": null}], "name": "x"}}`

func values(t *testing.T, path object.Path) (found []string) {
	t.Helper()
	obj, err := object.Parse(sample)
	if err != nil {
		t.Fatal(err)
	}
	object.NewPaths(path).Walk(obj, func(match object.Match) bool { found = append(found, match.Value.Raw); return true })
	return found
}

func TestPaths(t *testing.T) {
	for text, want := range map[string]string{
		"spec.name": `"x"`, "spec.rules[].refs[]": "1 2 3", `metadata.annotations["a.b/c"]`: `"dotted"`, "spec.name[]": "", "spec.rules.refs": "", "status": "",
	} {
		path, err := object.ParsePath(text)
		if got := strings.Join(values(t, path), " "); err != nil || got != want {
			t.Errorf("%s: got %s, want %s: %v", text, got, want, err)
		}
	}
}

func TestBadPathsSayWhere(t *testing.T) {
	for text, want := range map[string]string{
		"": "character 1", "spec..name": "character 5", "spec.rules[0]": "character 11", "spec.*": "character 5", `a["b`: "character 2", "[].a": "character 1",
		strings.Repeat("a.", 40) + "a": "more than 32 steps",
	} {
		if _, err := object.ParsePath(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// FuzzPath writes each path that parses in its quoted form, which must mean the same.
func FuzzPath(f *testing.F) {
	f.Add(`spec.rules[].refs[]`)
	f.Add(`metadata.annotations["a.b/c"]`)
	f.Fuzz(func(t *testing.T, text string) {
		path, err := object.ParsePath(text)
		if err != nil {
			return
		}
		quoted := ""
		for _, step := range path {
			if step != "" {
				step = `"` + step + `"`
			}
			quoted += "[" + step + "]"
		}
		again, err := object.ParsePath(quoted)
		if err != nil || !slices.Equal(path, again) || len(values(t, path)) > 4 {
			t.Errorf("%q is %q, but %s is %q: %v", text, path, quoted, again, err)
		}
	})
}

func TestComparison(t *testing.T) {
	comparison := object.Comparison{Ignore: object.MustPaths("spec.replicas", "spec.items[].weight")}
	for _, c := range []struct {
		a, b  string
		equal bool
	}{
		{`{"a": 1, "b": "x"}`, `{"b":"\u0078","a":1}`, true},
		{`{"a": null}`, `{}`, true},
		{`{"spec": {"replicas": 1}}`, `{}`, true},
		{`{"spec": {"items": [{"n": 1, "weight": 1}]}}`, `{"spec": {"items": [{"n": 1, "weight": 2}]}}`, true},
		{`{"a": [1, 2]}`, `{"a": [2, 1]}`, false},
		{`{"a": 1}`, `{"a": "1"}`, false},
	} {
		if comparison.Equal(c.a, c.b) != c.equal || comparison.Equal(c.b, c.a) != c.equal {
			t.Errorf("%s and %s: want equal %t", c.a, c.b, c.equal)
		}
	}
}
