// Package status answers what is broken, and what it holds up.
package status

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/wording"
)

// Report is the stable form of the answer.
type Report struct {
	// Results has what denies the most first.
	Results []*Problem `json:"results"`
	// Checked counts the objects whose prerequisites were looked at.
	Checked int `json:"checked"`
	// Hidden names the resources that the user may not list.
	Hidden []string `json:"hidden"`
	// Incomplete holds, for each object, why it may have further prerequisites, or nil.
	Incomplete []error `json:"-"`
}

// Problem is an unhealthy prerequisite.
type Problem struct {
	object.Key
	Status  health.Status `json:"status"`
	Since   time.Time     `json:"since,omitzero"`
	Message string        `json:"message"`
	// RootCause is empty if the prerequisite is its own.
	RootCause  string      `json:"rootCause"`
	Dependents []Dependent `json:"dependents"`
}

// Dependent is an object that relies on a prerequisite.
type Dependent struct {
	object.Key
	// Action is what the gates would do about a change to it.
	Action v1alpha1.Action `json:"action"`
}

// actions has the strictest first.
var actions = []v1alpha1.Action{v1alpha1.Deny, v1alpha1.Warn, v1alpha1.Audit, v1alpha1.Allow}

func (p *Problem) taking(action v1alpha1.Action) []Dependent {
	return slices.DeleteFunc(slices.Clone(p.Dependents), func(d Dependent) bool { return d.Action != action })
}

// Survey looks at the prerequisites of every object in a namespace, or in the cluster for "".
func Survey(ctx context.Context, v *view.View, namespace string, selector labels.Selector) (report Report, failures []error) {
	var objects []*object.Object
	surveyed := dependentKinds(ctx, v, namespace)
	lists, errs := make([][]*object.Object, len(surveyed)), make([]error, len(surveyed))
	view.Each(len(surveyed), func(i int) { lists[i], errs[i] = v.Objects(ctx, surveyed[i], namespace, selector) })
	for i, kind := range surveyed {
		objects = append(objects, lists[i]...)
		if view.Forbidden(errs[i]) {
			report.Hidden = append(report.Hidden, kind.Resource().String())
		} else if errs[i] != nil {
			failures = append(failures, fmt.Errorf("listing %s: %w", kind.Resource(), errs[i]))
		}
	}
	objects = slices.DeleteFunc(objects, (*object.Object).Deleting)
	slices.SortFunc(objects, func(a, b *object.Object) int { return a.Compare(b.Key) })
	unmet := make([][]decision.Prerequisite, len(objects))
	report.Incomplete = make([]error, len(objects))
	surveyor := decision.NewSurveyor()
	view.Each(len(objects), func(i int) {
		unmet[i], report.Incomplete[i] = v.Prerequisites(ctx, objects[i], surveyor)
		unmet[i] = slices.DeleteFunc(unmet[i], func(p decision.Prerequisite) bool { return p.Met() })
	})
	report.Results, report.Checked = appendClusterProblems(ctx, v, group(ctx, v, objects, unmet)), len(objects)
	return report, failures
}

// dependentKinds are those with references, those that a gate names, and those whose CRD is unhealthy.
func dependentKinds(ctx context.Context, v *view.View, namespace string) (found []*kinds.Info) {
	// Few users may list CRDs, and the webhook too is silent about one that it cannot read.
	crds, _ := v.List(ctx, graph.Query{Kind: kinds.CRD})
	unhealthy := crds[crds.Healthy(0, v.Now):]
	for _, kind := range v.Engine.Kinds.All() {
		defined := func(crd *graph.Record) bool { return crd.Name == kind.Definition }
		depends := v.Engine.Rules.HasReferences(kind.GroupKind) || v.Engine.Sends(kind.GroupKind, slices.ContainsFunc(unhealthy, defined))
		if depends && (kind.Namespaced || namespace == "") {
			found = append(found, kind)
		}
	}
	return found
}

func group(ctx context.Context, v *view.View, objects []*object.Object, unmet [][]decision.Prerequisite) []*Problem {
	problems := map[checks.Identity]*Problem{}
	for i, obj := range objects {
		for _, p := range unmet[i] {
			id := p.Identity()
			if problems[id] == nil {
				problems[id] = newProblem(ctx, v, p)
			}
			problems[id].add(Dependent{obj.Key, p.Action})
		}
	}
	denials := map[*Problem]int{}
	for _, p := range problems {
		denials[p] = len(p.taking(v1alpha1.Deny))
	}
	return slices.SortedFunc(maps.Values(problems), func(a, b *Problem) int {
		severity := func(p *Problem) int { return health.State{Status: p.Status}.Severity() }
		return cmp.Or(cmp.Compare(denials[b], denials[a]), cmp.Compare(severity(b), severity(a)),
			cmp.Compare(len(b.Dependents), len(a.Dependents)), a.Compare(b.Key), cmp.Compare(a.Message, b.Message))
	})
}

func newProblem(ctx context.Context, v *view.View, p decision.Prerequisite) *Problem {
	return &Problem{Key: p.Target, Status: p.Status, Since: p.Since, Message: wording.Unrestricted.Problem(&p.Result, p.Status, v.Now), RootCause: rootCause(ctx, v, p)}
}

// add keeps the stricter action of an object that relies on the prerequisite twice.
func (p *Problem) add(next Dependent) {
	last := len(p.Dependents) - 1
	if last < 0 || p.Dependents[last].Key != next.Key {
		p.Dependents = append(p.Dependents, next)
	} else if gate.Strictness(next.Action) > gate.Strictness(p.Dependents[last].Action) {
		p.Dependents[last] = next
	}
}

func rootCause(ctx context.Context, v *view.View, p decision.Prerequisite) string {
	chain := v.Causes(ctx, p)
	last := p.Assessment
	if len(chain) > 0 {
		last = chain[len(chain)-1]
	}
	chain = append(chain, v.Reasons(ctx, last.Record)...)
	if len(chain) == 0 {
		return ""
	}
	root := chain[len(chain)-1]
	return display.Clean(root.Target.String() + wording.Describe(root, v.Now))
}
