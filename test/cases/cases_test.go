package cases_test

import (
	"io/fs"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"

	"github.com/healthgate/healthgate/internal/plugin/check"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/test/cases"
)

func TestMain(m *testing.M) {
	rules.ServeSandbox()
	m.Run()
}

func TestCases(t *testing.T) {
	now := time.Now()
	files, _ := fs.Glob(cases.Files, "*.yaml")
	for _, file := range files {
		all, err := cases.Load(file, now)
		if err != nil || len(all) == 0 {
			t.Fatalf("%s: %d cases: %v", file, len(all), err)
		}
		for _, c := range all {
			t.Run(file+"/"+c.Name, func(t *testing.T) {
				if c.Apply != nil {
					checkDecision(t, c, now)
				} else {
					checkHealth(t, c, now)
				}
			})
		}
	}
}

func load(t *testing.T, c cases.Case, subject *object.Object, now time.Time) *view.View {
	t.Helper()
	cluster, err := view.Files(c.Live(), []*object.Object{subject}, "default", authenticationv1.UserInfo{})
	if err != nil {
		t.Fatal(err)
	}
	cluster.Now = now
	return cluster
}

func checkDecision(t *testing.T, c cases.Case, now time.Time) {
	t.Helper()
	results, problems := check.Run(t.Context(), load(t, c, c.Apply.Object, now), []*object.Object{c.Apply.Object})
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	var messages []string
	for _, finding := range results[0].Findings {
		messages = append(messages, finding.Message())
	}
	if err := c.Expect.Check(string(results[0].Action()), messages...); err != nil {
		t.Error(err)
	}
}

func checkHealth(t *testing.T, c cases.Case, now time.Time) {
	t.Helper()
	got, err := load(t, c, c.Object.Object, now).Health(t.Context(), c.Object.Object)
	if err != nil {
		t.Fatal(err)
	}
	if err := c.Expect.Check(string(got.Status), got.Message); err != nil {
		t.Error(err)
	}
	if want := c.Expect.Serving; want != nil && *want != got.Serving {
		t.Errorf("serving is %t, want %t", got.Serving, *want)
	}
}
