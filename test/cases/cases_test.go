package cases_test

import (
	"context"
	"io/fs"
	"testing"
	"time"

	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/gate"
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

func load(t *testing.T, c cases.Case, subject *object.Object) *state.State {
	t.Helper()
	cluster, err := state.New(c.Live(), []*object.Object{subject}, "default")
	if err != nil {
		t.Fatal(err)
	}
	return cluster
}

func checkDecision(t *testing.T, c cases.Case, now time.Time) {
	t.Helper()
	cluster := load(t, c, c.Apply.Object)
	change := &gate.Change{Object: c.Apply.Object, Now: now, Request: "{}"}
	if old, _ := cluster.Source.Get(context.Background(), change.Object.Key); old != nil {
		change.Old = old.Object
	}
	decision := cluster.Engine.Decide(context.Background(), change, gate.Cluster{Cached: cluster.Source})
	var messages []string
	for _, finding := range decision.Findings {
		messages = append(messages, finding.Message())
	}
	t.Log(messages)
	if err := c.Expect.Check(string(decision.Action()), messages...); err != nil {
		t.Error(err)
	}
}

func checkHealth(t *testing.T, c cases.Case, now time.Time) {
	t.Helper()
	obj := c.Object.Object
	got := load(t, c, obj).Engine.Rules.For(obj.GroupKind()).Judge(obj).At(now)
	if err := c.Expect.Check(string(got.Status), got.Message); err != nil {
		t.Error(err)
	}
	if want := c.Expect.Serving; want != nil && *want != got.Serving {
		t.Errorf("serving is %t, want %t", got.Serving, *want)
	}
}
