package decision_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/test/scenario"
)

func TestMain(m *testing.M) {
	// The command line, which is parsed later, may still set these.
	_ = errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "300"), flag.Set("rapid.nofailfile", "true"))
	m.Run()
}

// trial is a scenario, and who asks for its change.
type trial struct {
	scenario.Scenario
	change       checks.Change
	installation v1alpha1.Installation
	more         []string
}

func parse(t *rapid.T, manifests ...string) (objects []*object.Object) {
	for _, text := range manifests {
		obj, err := object.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		objects = append(objects, obj)
	}
	return objects
}

func (c trial) cluster(t *rapid.T) *state.State {
	manifests := slices.Concat(c.Prerequisites(), c.GateManifests("ClusterHealthGate"), c.more)
	cluster, err := state.New(parse(t, manifests...), parse(t, c.Manifest(c.New)), c.Namespace)
	if err != nil {
		t.Fatal(err)
	}
	cluster.Engine.Installation = c.installation
	return cluster
}

// decide reads the scenario's own objects, and live from a source if it is given one.
func (c trial) decide(t *rapid.T, live ...graph.Source) decision.Decision {
	cluster, change := c.cluster(t), c.change
	change.Object, change.Request, change.Now = parse(t, c.Manifest(c.New))[0], "{}", time.Now()
	if c.Old != nil {
		change.Old = parse(t, c.Manifest(*c.Old))[0]
	}
	sources := decision.Cluster{Cached: cluster.Source}
	if len(live) > 0 {
		sources.Live = live[0]
	}
	return decision.Decide(context.Background(), cluster.Engine, &change, sources)
}

// forDenials checks a property, and that enough of the scenarios drawn for it would be denied.
func forDenials(t *testing.T, property func(*rapid.T, trial)) {
	t.Helper()
	denied := 0
	rapid.Check(t, func(t *rapid.T) {
		c := trial{Scenario: scenario.Generate(t)}
		if c.decide(t).Action() == v1alpha1.Deny {
			denied++
		}
		property(t, c)
	})
	if denied < 50 {
		t.Errorf("only %d scenarios were denied", denied)
	}
}

// onlyChange makes the scenario an update that changes only what edit does.
func (c *trial) onlyChange(edit func(*scenario.Subject)) {
	c.Old = new(c.New)
	edit(&c.New)
}

const serviceAccount = "system:serviceaccount:tools:robot"

func TestPassesSilently(t *testing.T) {
	for name, arrange := range map[string]func(*trial){
		"no change": func(c *trial) { c.onlyChange(func(*scenario.Subject) {}) },
		"metadata": func(c *trial) {
			c.onlyChange(func(s *scenario.Subject) {
				s.Labels, s.Databases = map[string]string{"team": "a", "new": "label"}, []int{0, 1, 2}
			})
		},
		"replicas":           func(c *trial) { c.onlyChange(func(s *scenario.Subject) { s.Replicas = 7 }) },
		"being deleted":      func(c *trial) { c.New.Deleted = "2026-01-01T00:00:00Z" },
		"kube-system":        func(c *trial) { c.Namespace = "kube-system" },
		"healthgate's own":   func(c *trial) { c.installation.Namespace = c.Namespace },
		"exempt from all":    func(c *trial) { c.change.User.Name, c.installation.Exempt.Users = "backup", []string{"backup"} },
		"exempt from a gate": exemptFromEachGate,
	} {
		t.Run(name, func(t *testing.T) {
			forDenials(t, func(t *rapid.T, c trial) {
				arrange(&c)
				if findings := c.decide(t).Findings; len(findings) > 0 {
					t.Fatal(findings[0].Message())
				}
			})
		})
	}
}

func exemptFromEachGate(c *trial) {
	c.change.User.Groups = []string{"on-call"}
	for i := range c.Gates {
		c.Gates[i].Exempt.Groups = []string{"on-call"}
	}
}

func TestWarnsAtMost(t *testing.T) {
	for name, arrange := range map[string]func(*trial){
		"a restart": func(c *trial) { c.onlyChange(func(s *scenario.Subject) { s.RestartedAt = "2026-01-01T00:00:00Z" }) },
		"a rollback": func(c *trial) {
			c.New.IsRoute = false
			c.onlyChange(func(s *scenario.Subject) { s.Version++ })
			c.more = []string{c.Revision(c.New)}
		},
		"a canary's abort": abortCanary,
		"a controller": func(c *trial) {
			c.change.User.Name, c.New.Owners = serviceAccount, []byte(`[{"apiVersion":"apps/v1","kind":"Deployment","name":"owner","controller":true}]`)
		},
		"a dry run by Flux":    func(c *trial) { c.change.DryRun, c.change.FieldManager = true, "kustomize-controller" },
		"a dry run by Argo CD": func(c *trial) { c.change.DryRun, c.change.FieldManager = true, "argocd-controller" },
		"one Kustomization": func(c *trial) {
			c.createAll()
			c.change.User.Name, c.change.FieldManager = serviceAccount, "kustomize-controller"
			c.New.Labels["kustomize.toolkit.fluxcd.io/name"] = "shop"
			c.Extra.Labels = c.New.Labels
		},
		"a cycle": func(c *trial) {
			c.createAll()
			c.Extra.Annotations = map[string]string{v1alpha1.DependsOnAnnotation: map[bool]string{true: "httproute/subject", false: "deploy/subject"}[c.New.IsRoute]}
		},
		"an override": func(c *trial) {
			c.New.Annotations = map[string]string{v1alpha1.OverrideAnnotation: exceptions.Override{Expires: time.Now().Add(time.Hour), Reason: "outage"}.String()}
		},
		"the warn-only switch": func(c *trial) { c.installation.WarnOnly = true },
		"gates that only warn": onlyWarn,
	} {
		t.Run(name, func(t *testing.T) {
			forDenials(t, func(t *rapid.T, c trial) {
				arrange(&c)
				if got := c.decide(t); got.Action() == v1alpha1.Deny {
					t.Fatal(got.Findings[0].Message())
				}
			})
		})
	}
}

// createAll is for exceptions that rest on what a prerequisite says of itself.
func (c *trial) createAll() {
	for _, healths := range [][]scenario.Health{c.Gateways, c.Services, c.Databases} {
		for i := slices.Index(healths, scenario.Absent); i >= 0; i = slices.Index(healths, scenario.Absent) {
			healths[i] = scenario.Broken
		}
	}
}

// abortCanary gives all traffic back to a backend that had some, whatever the health of either.
func abortCanary(c *trial) {
	c.New.IsRoute, c.New.Backends, c.New.Weights = true, []int{0, 1}, []int{9, 1}
	c.Services[1] = scenario.Broken
	c.onlyChange(func(s *scenario.Subject) { s.Weights = []int{10, 0} })
}

func onlyWarn(c *trial) {
	for i := range c.Gates {
		a := &c.Gates[i].Actions
		for _, action := range []*v1alpha1.Action{&a.Degraded, &a.Impaired, &a.Progressing, &a.Missing, &a.Unknown} {
			if *action == "" || *action == v1alpha1.Deny {
				*action = v1alpha1.Warn
			}
		}
	}
}

// outline is a decision without the names of its gates.
func outline(d decision.Decision) (lines []string) {
	for _, f := range d.Findings {
		lines = append(lines, fmt.Sprint(f.Action, " ", f.Target))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestOrderChangesNoDecision(t *testing.T) {
	forDenials(t, func(t *rapid.T, c trial) {
		want := outline(c.decide(t))
		c.Gates, c.Reversed = rapid.Permutation(c.Gates).Draw(t, "gates"), true
		for i := range c.Gates {
			slices.Reverse(c.Gates[i].Requires)
		}
		for _, numbers := range []*[]int{&c.New.Parents, &c.New.Backends, &c.New.Databases} {
			slices.Reverse(*numbers)
		}
		if c.Old != nil {
			for _, numbers := range []*[]int{&c.Old.Parents, &c.Old.Backends, &c.Old.Databases} {
				slices.Reverse(*numbers)
			}
		}
		if got := outline(c.decide(t)); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestAStaleCacheNeverDenies(t *testing.T) {
	forDenials(t, func(t *rapid.T, stale trial) {
		truth, other := stale, scenario.Generate(t)
		truth.Gateways, truth.Services, truth.Databases = other.Gateways, other.Services, other.Databases
		if got := stale.decide(t, truth.cluster(t).Source); got.Action() == v1alpha1.Deny && truth.decide(t).Action() != v1alpha1.Deny {
			t.Fatal(got.Findings[0].Message())
		}
	})
}

func TestAGateThatIsGoneNeverDenies(t *testing.T) {
	forDenials(t, func(t *rapid.T, stale trial) {
		truth := stale
		truth.Gates = nil
		if got := stale.decide(t, truth.cluster(t).Source); got.Action() == v1alpha1.Deny {
			t.Fatal(got.Findings[0].Message())
		}
	})
}

type unreachable struct{}

func (unreachable) Get(context.Context, object.Key) (*graph.Record, error) {
	return nil, errors.New("down")
}

func (unreachable) List(context.Context, graph.Query) (graph.Selection, error) {
	return nil, errors.New("down")
}

func TestFailedLiveReadsNeverDeny(t *testing.T) {
	forDenials(t, func(t *rapid.T, c trial) {
		c.more = []string{`{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"shop"}}`}
		if got := c.decide(t, unreachable{}).Action(); got == v1alpha1.Deny || got == v1alpha1.Allow && c.decide(t).Action() == v1alpha1.Deny {
			t.Fatalf("got %s, want a warning", got)
		}
	})
}
