package controller

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/manifest"
)

// snapshotOf returns a cluster that has the well-known kinds, a Widget, and gates with these specs.
// The last gate is a team's if its spec begins with "team ".
func snapshotOf(t *testing.T, specs ...string) *snapshot {
	t.Helper()
	text := "---\n{apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: shop}}"
	for i, spec := range specs {
		kind, metadata := "ClusterHealthGate", "name: g"+strings.Repeat("x", i)
		if rest, isTeam := strings.CutPrefix(spec, "team "); isTeam {
			kind, metadata, spec = "HealthGate", metadata+", namespace: shop", rest
		}
		text += "\n---\n{apiVersion: healthgate.dev/v1alpha1, kind: " + kind + ", metadata: {" + metadata + "}, spec: " + spec + "}"
	}
	objects, err := manifest.Parse(text)
	must(t, err)
	table := state.Kinds(objects, nil)
	table.Incomplete = false
	engine, err := gate.NewEngine(table, v1alpha1.Installation{}, objects, nil)
	must(t, err)
	return &snapshot{Engine: engine}
}

const (
	onDeployments = "match: {kinds: [{group: apps, kind: Deployment}]}"
	needsNode     = "requires: [{kind: Node, name: a}]"
)

func TestReadiness(t *testing.T) {
	for name, test := range map[string]struct {
		specs            []string
		forbidden, wants string
		unreadable       bool
	}{
		"a plain gate":                      {specs: []string{"{}"}, wants: v1alpha1.ReasonActive},
		"a bad expression":                  {specs: []string{"{match: {conditions: [{name: c, expression: 'a.'}]}}"}, wants: v1alpha1.ReasonInvalid},
		"an absent kind":                    {specs: []string{"{requires: [{group: no.example.com, kind: Thing, name: a}]}"}, wants: v1alpha1.ReasonKindNotInstalled},
		"its own kind":                      {specs: []string{"{match: {kinds: [{group: healthgate.dev, kind: HealthGate}]}}"}, wants: v1alpha1.ReasonKindNotSent},
		"a team's kind that is not sent":    {specs: []string{"{}", "team {match: {kinds: [{kind: Pod}]}}"}, wants: v1alpha1.ReasonKindNotSent},
		"a team's cluster-scoped need":      {specs: []string{"{}", "team {" + needsNode + "}"}, wants: v1alpha1.ReasonInvalid},
		"a required kind":                   {[]string{"{" + needsNode + "}"}, "nodes", v1alpha1.ReasonForbidden, true},
		"a reference of a named kind":       {[]string{"{" + onDeployments + "}"}, "persistentvolumeclaims", v1alpha1.ReasonForbidden, true},
		"a reference of a default kind":     {[]string{"{}"}, "persistentvolumeclaims", v1alpha1.ReasonActive, true},
		"revisions, for a gate that denies": {[]string{"{}"}, "replicasets", v1alpha1.ReasonForbidden, true},
		"revisions, for a gate that warns":  {[]string{"{actions: {degraded: Warn}}"}, "replicasets", v1alpha1.ReasonActive, false},
	} {
		in := inspection{snapshot: snapshotOf(t, test.specs...), lacking: func(_ context.Context, needed []*kinds.Info, _ string) ([]string, bool) {
			if slices.ContainsFunc(needed, func(info *kinds.Info) bool { return info.Plural == test.forbidden }) {
				return []string{test.forbidden}, true
			}
			return nil, true
		}}
		gates := in.Gates.All()
		if got, _ := in.gate(t.Context(), gates[len(gates)-1]); got.reason != test.wants || slices.Contains(got.unreadable, test.forbidden) != test.unreadable {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestOnlyWhatClusterGatesActOnIsSentOrWatched(t *testing.T) {
	sent := func(s *snapshot) (resources []string) {
		for _, rule := range s.gateRules() {
			resources = append(resources, rule.Resources...)
		}
		return resources
	}
	named := snapshotOf(t, "{"+onDeployments+", "+needsNode+"}", "team {match: {kinds: [{kind: Pod}]}, requires: [{group: example.com, kind: Widget, name: w}]}")
	if got := sent(named); !slices.Equal(got, []string{"deployments", "healthgates"}) {
		t.Errorf("sends %q", got)
	}
	var watched []string
	for _, info := range named.watched() {
		watched = append(watched, info.Kind)
	}
	if !slices.Contains(watched, "Node") || slices.Contains(watched, "Widget") || slices.Contains(watched, "Gateway") {
		t.Errorf("watches %q", watched)
	}

	for spec, sendsWidgets := range map[string]bool{"{}": true, "{references: [parent]}": false} {
		s := snapshotOf(t, spec)
		if got := sent(s); !slices.Contains(got, "httproutes") || slices.Contains(got, "widgets") {
			t.Errorf("%s sends %q", spec, got)
		}
		s.unhealthyCRDs = append(s.unhealthyCRDs, s.Kinds.Resolve("widget").GroupKind)
		if got := sent(s); slices.Contains(got, "widgets") != sendsWidgets {
			t.Errorf("with an unhealthy CRD, %s sends %q", spec, got)
		}
	}
}
