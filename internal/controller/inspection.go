package controller

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/rules"
)

// inspection says whether each gate and rule of a snapshot is in effect.
type inspection struct {
	*snapshot
	// unconfigured is why the API server may not be sending the snapshot's kinds.
	unconfigured error
	// lacking names the kinds that healthgate may not read in a namespace, or in all.
	lacking func(ctx context.Context, needed []*kinds.Info, namespace string) (resources string, known bool)
}

// readiness is a Ready condition. It has no reason while it is too early to tell.
type readiness struct{ reason, message string }

// gate also returns the gate's kinds that the API server sends.
func (in *inspection) gate(ctx context.Context, g *gate.Gate) (_ readiness, sent []string) {
	gated := slices.DeleteFunc(in.GatedKinds(g), func(info *kinds.Info) bool { return neverGated(info.Group) || in.unconfigured != nil })
	for _, info := range gated {
		sent = append(sent, info.String())
	}
	slices.Sort(sent)
	named := slices.Clone(g.Spec.Match.Kinds)
	for _, requirement := range g.Spec.Requires {
		named = append(named, requirement.GroupKind)
	}
	switch absent := in.absent(named); {
	case g.Err != nil:
		return readiness{v1alpha1.ReasonInvalid, g.Err.Error()}, sent
	case absent.reason != "":
		return absent, sent
	case in.unconfigured != nil:
		return readiness{v1alpha1.ReasonKindNotSent, in.unconfigured.Error()}, sent
	}
	if problem := in.outOfReach(g, sent); problem.reason != "" {
		return problem, sent
	}
	return in.gatePermissions(ctx, g, gated), sent
}

func (in *inspection) absent(named []v1alpha1.GroupKind) readiness {
	var absent []string
	for _, kind := range named {
		if !rules.IsWildcard(kind) && in.Kinds.Lookup(kind.Schema()) == nil {
			absent = append(absent, kind.Schema().String())
		}
	}
	if slices.Sort(absent); len(absent) == 0 {
		return readiness{}
	}
	return readiness{v1alpha1.ReasonKindNotInstalled, "the cluster has no kind " + strings.Join(slices.Compact(absent), ", ")}
}

// outOfReach finds a kind that a gate names but cannot act on.
func (in *inspection) outOfReach(g *gate.Gate, sent []string) readiness {
	foreign := func(kind schema.GroupKind) bool { return g.Namespace != "" && !in.Kinds.Lookup(kind).Namespaced }
	for _, requirement := range g.Spec.Requires {
		if foreign(requirement.Schema()) {
			return readiness{v1alpha1.ReasonInvalid, "a HealthGate cannot require the cluster-scoped kind " + requirement.Kind}
		}
	}
	for _, named := range g.Spec.Match.Kinds {
		switch kind := named.Schema(); {
		case neverGated(kind.Group):
			return readiness{v1alpha1.ReasonKindNotSent, kind.String() + " can never be gated"}
		case foreign(kind):
			return readiness{v1alpha1.ReasonInvalid, "a HealthGate cannot match the cluster-scoped kind " + kind.Kind}
		case !slices.Contains(sent, kind.String()):
			return readiness{v1alpha1.ReasonKindNotSent, "no ClusterHealthGate has the API server send " + kind.String()}
		}
	}
	if len(sent) == 0 {
		return readiness{v1alpha1.ReasonKindNotSent, "no ClusterHealthGate has the API server send a kind that has references"}
	}
	return readiness{}
}

// gatePermissions holds against a gate only what it names. One that takes the default kinds must
// not fail a Helm release because someone's rule reads a new kind.
func (in *inspection) gatePermissions(ctx context.Context, g *gate.Gate, gated []*kinds.Info) readiness {
	vital, all := needs{Engine: in.Engine}, needs{Engine: in.Engine}
	vital.addRequirements(g)
	if all.addReferences(g, gated); len(g.Spec.Match.Kinds) > 0 {
		vital.addReferences(g, gated)
	}
	noun := "kinds"
	if len(gated) == 1 {
		noun = "kind"
	}
	ready := in.permitted(ctx, vital.kinds, g.Namespace, fmt.Sprintf("gating %d %s", len(gated), noun))
	if other := in.permitted(ctx, all.kinds, g.Namespace, ""); ready.reason == v1alpha1.ReasonActive {
		switch other.reason {
		case "":
			return other
		case v1alpha1.ReasonForbidden:
			ready.message += "; " + other.message
		}
	}
	return ready
}

func (in *inspection) permitted(ctx context.Context, needed []*kinds.Info, namespace, message string) readiness {
	switch resources, known := in.lacking(ctx, needed, namespace); {
	case !known:
		return readiness{}
	case resources != "":
		return readiness{v1alpha1.ReasonForbidden, v1alpha1.LacksPermission + resources}
	}
	return readiness{v1alpha1.ReasonActive, message}
}

func (in *inspection) rule(ctx context.Context, rule v1alpha1.HealthRule) readiness {
	if problem, found := in.Rules.Problem(rule.Name); found {
		return readiness{problem.Reason, problem.Message}
	}
	named, read := []v1alpha1.GroupKind{rule.Spec.Target}, needs{Engine: in.Engine}
	read.addTarget(rule.Spec)
	for _, reference := range rule.Spec.References {
		if read.addReference(reference); reference.Defaults.Kind != "" {
			named = append(named, v1alpha1.GroupKind{Group: reference.Defaults.Group, Kind: reference.Defaults.Kind})
		}
	}
	if absent := in.absent(named); absent.reason != "" {
		return absent
	}
	return in.permitted(ctx, read.kinds, "", "in effect")
}
