package controller

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/pkg/wording"
)

// inspection says whether each gate and rule of a snapshot is in effect.
type inspection struct {
	*snapshot
	// unconfigured is why the API server may not be sending the snapshot's kinds.
	unconfigured error
	// lacking names the kinds that healthgate may not read in a namespace, or in all.
	lacking func(ctx context.Context, needed []*kinds.Info, namespace string) (resources []string, known bool)
}

// readiness is a Ready condition. It has no reason while it is too early to tell.
type readiness struct {
	reason, message string
	// unreadable names the resources that healthgate needs and may not read.
	unreadable []string
}

// gate also returns the gate's kinds that the API server sends.
func (in *inspection) gate(ctx context.Context, g *gate.Gate) (_ readiness, sent []string) {
	if g.IsOverBudget() {
		return readiness{reason: v1alpha1.ReasonOverBudget, message: g.Err.Error()}, nil
	}
	var gated []*rules.Rule
	if in.unconfigured == nil {
		gated = in.gatedRules(g)
	}
	for _, rule := range gated {
		sent = append(sent, rule.Kind.String())
	}
	slices.Sort(sent)
	read := needsOf(g, gated)
	named := slices.Clone(read.Named)
	for _, kind := range g.Spec.Match.Kinds {
		named = append(named, kind.Schema())
	}
	switch absent := in.absent(named); {
	case g.Err != nil:
		return readiness{reason: v1alpha1.ReasonInvalid, message: g.Err.Error()}, sent
	case absent.reason != "":
		return absent, sent
	case in.unconfigured != nil:
		return readiness{reason: v1alpha1.ReasonKindNotSent, message: in.unconfigured.Error()}, sent
	}
	if problem := in.outOfReach(g, read.Named, sent); problem.reason != "" {
		return problem, sent
	}
	return in.gatePermissions(ctx, g, read, gated), sent
}

func (in *inspection) absent(named []schema.GroupKind) readiness {
	var absent []string
	for _, kind := range named {
		if in.Kinds.Lookup(kind) == nil {
			absent = append(absent, kind.String())
		}
	}
	if len(absent) == 0 {
		return readiness{}
	}
	slices.Sort(absent)
	return readiness{reason: v1alpha1.ReasonKindNotInstalled, message: "the cluster has no kind " + strings.Join(slices.Compact(absent), ", ")}
}

// outOfReach finds a kind that a gate names but cannot act on.
func (in *inspection) outOfReach(g *gate.Gate, required []schema.GroupKind, sent []string) readiness {
	foreign := func(kind schema.GroupKind) bool { return g.Namespace != "" && !in.Kinds.Lookup(kind).Namespaced }
	for _, kind := range required {
		if foreign(kind) && kind != v1alpha1.HealthSignalKind {
			return readiness{reason: v1alpha1.ReasonInvalid, message: "a HealthGate cannot require the cluster-scoped kind " + kind.Kind}
		}
	}
	for _, named := range g.Spec.Match.Kinds {
		switch kind := named.Schema(); {
		case gate.NeverGated(kind.Group):
			return readiness{reason: v1alpha1.ReasonKindNotSent, message: kind.String() + " can never be gated"}
		case foreign(kind):
			return readiness{reason: v1alpha1.ReasonInvalid, message: "a HealthGate cannot match the cluster-scoped kind " + kind.Kind}
		case !slices.Contains(sent, kind.String()):
			return readiness{reason: v1alpha1.ReasonKindNotSent, message: "no ClusterHealthGate has the API server send " + kind.String()}
		}
	}
	if len(sent) == 0 {
		return readiness{reason: v1alpha1.ReasonKindNotSent, message: "no ClusterHealthGate has the API server send a kind that has references"}
	}
	return readiness{}
}

// gatePermissions keeps a gate from being Ready if it could not act on what it names, or could never
// deny. One that takes the default kinds must not fail a Helm release because someone's rule reads a
// new kind, so what else it lacks is only mentioned.
func (in *inspection) gatePermissions(ctx context.Context, g *gate.Gate, read checks.Needs, gated []*rules.Rule) readiness {
	vital, all := needs{Engine: in.Engine}, needs{Engine: in.Engine}
	vital.add(read.Named...)
	all.add(slices.Concat(read.Named, read.Referenced)...)
	for _, rule := range gated {
		if !g.CanDeny() {
			break
		}
		all.add(exceptions.Lists(rule)...)
		if !rule.HasUserRule() {
			vital.add(exceptions.Lists(rule)...)
		}
	}
	if len(g.Spec.Match.Kinds) > 0 {
		vital = all
	}
	noun := "kinds"
	if len(gated) == 1 {
		noun = "kind"
	}
	gating := fmt.Sprintf("gating %d %s", len(gated), noun)
	ready := in.permitted(ctx, all.kinds, g.Namespace, gating)
	if ready.reason == v1alpha1.ReasonForbidden && in.permitted(ctx, vital.kinds, g.Namespace, "").reason == v1alpha1.ReasonActive {
		ready.reason, ready.message = v1alpha1.ReasonActive, gating+"; "+ready.message
	}
	return ready
}

func (in *inspection) permitted(ctx context.Context, needed []*kinds.Info, namespace, message string) readiness {
	switch resources, known := in.lacking(ctx, needed, namespace); {
	case !known:
		return readiness{}
	case len(resources) > 0:
		return readiness{v1alpha1.ReasonForbidden, wording.LacksPermission(resources), resources}
	}
	return readiness{reason: v1alpha1.ReasonActive, message: message}
}

func (in *inspection) rule(ctx context.Context, rule v1alpha1.HealthRule) readiness {
	if problem, found := in.Rules.Problem(rule.Name); found {
		return readiness{reason: problem.Reason, message: problem.Message}
	}
	var named []schema.GroupKind
	if !rules.IsWildcard(rule.Spec.Target) {
		named = append(named, rule.Spec.Target.Schema())
	}
	read := needs{Engine: in.Engine}
	read.addTarget(rule.Spec)
	for _, reference := range rule.Spec.References {
		read.add(rules.KindsRead(reference)...)
		if reference.Defaults.Kind != "" {
			named = append(named, schema.GroupKind{Group: reference.Defaults.Group, Kind: reference.Defaults.Kind})
		}
	}
	if absent := in.absent(named); absent.reason != "" {
		return absent
	}
	return in.permitted(ctx, read.kinds, "", "in effect")
}
