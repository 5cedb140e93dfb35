package gate

import (
	"context"
	"slices"
	"strings"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
)

// An excuse is why something that a gate would deny only warns. Each function here returns one, or
// "". Where it cannot be told whether an excuse holds, that is an excuse too.

// The field managers of Flux's and Argo CD's controllers.
var (
	fluxManagers   = []string{"kustomize-controller", "helm-controller"}
	gitOpsManagers = append([]string{"argocd-controller"}, fluxManagers...)
	gitOpsAccounts = append([]string{"argocd-application-controller", "argocd-server", "argocd-manager"}, fluxManagers...)
)

// The labels that Flux puts on everything that a Kustomization applies.
const (
	kustomizationName      = "kustomize.toolkit.fluxcd.io/name"
	kustomizationNamespace = "kustomize.toolkit.fluxcd.io/namespace"
)

// plainExcuse needs no read, so what it excuses needs no live read either.
func (r *review) plainExcuse(g *Gate, s *suspect, o outcome) string {
	switch role := s.link.Via.Role; {
	case r.doubt != "":
		return r.doubt
	case g.Err != nil:
		return "the gate does not compile"
	case r.memo.gateExcuses[g] != "":
		return r.memo.gateExcuses[g]
	case r.Installation.WarnOnly:
		return "healthgate is set to warn only"
	case role == v1alpha1.Advisory:
		return "it may be waiting for this change"
	case o.includesSelf:
		return "this object is one of those that fall short"
	case r.DryRun && slices.Contains(gitOpsManagers, r.FieldManager):
		return "a refused dry run would stop the whole sync"
	case role == v1alpha1.Backend && !r.sendsMore(s.link.Target):
		return "the change sends it no more traffic"
	case r.Old == nil:
		return ""
	case role != v1alpha1.Backend && r.memo.onlyShiftsTraffic(r):
		return "the change only shifts traffic"
	case g.Spec.OnUpdate == v1alpha1.NewReferences && r.reliedOn(s, o):
		return "the object already relied on it"
	case r.memo.restarts(r):
		return "the change is a restart"
	}
	return ""
}

// readExcuse reads the cluster, and is asked only about what has been confirmed.
func (r *review) readExcuse(ctx context.Context, s *suspect, o outcome) string {
	if s.link.Via.Role == v1alpha1.Backend && !r.harmsTraffic(ctx, s.link.Target, o) {
		return "the share of traffic to failing backends does not rise"
	}
	if r.sameKustomization(o) {
		return "Flux applies both, and would never reach the repair"
	}
	if excuse := r.memo.changeExcuse(ctx, r); excuse != "" {
		return excuse
	}
	return r.cycleExcuse(ctx, o)
}

// reliedOn says whether the old object had the same prerequisite.
func (r *review) reliedOn(s *suspect, o outcome) bool {
	if q := s.requirement; q != nil {
		before, err := r.target(q, r.Old.Key, &Change{Object: r.Old, Old: r.Old, Request: r.Request})
		return q.name == nil || err != nil || before == o.Target
	}
	return r.memo.oldLinks(r)[suspectKey{target: s.link.Target, part: s.link.Part, port: s.link.Port}]
}

func (r *review) sameKustomization(o outcome) bool {
	if !r.User.isServiceAccount() || !slices.Contains(fluxManagers, r.FieldManager) || !r.Object.Labels.Has(kustomizationName) {
		return false
	}
	return slices.ContainsFunc(o.records(), func(record *graph.Record) bool {
		same := func(label string) bool { return record.Labels.Get(label) == r.Object.Labels.Get(label) }
		return record.Namespace == r.Object.Namespace && same(kustomizationName) && same(kustomizationNamespace)
	})
}

// records returns the existing objects that an outcome is about.
func (o outcome) records() []*graph.Record {
	switch {
	case o.shortfall != nil && o.shortfall.quorum:
		return o.shortfall.members
	case o.Record != nil:
		return []*graph.Record{o.Record}
	}
	return nil
}

// controllerExcuse covers a controller that writes what it owns. Anyone can type an owner
// reference, so the proof is the right to update the owner's status.
func (r *review) controllerExcuse(ctx context.Context) string {
	owner, owned := r.Object.Controller()
	account := r.User.Name[strings.LastIndexByte(r.User.Name, ':')+1:]
	gitOps := slices.Contains(gitOpsManagers, r.FieldManager) || slices.ContainsFunc(gitOpsAccounts, func(name string) bool { return strings.HasSuffix(account, name) })
	if !owned || !r.User.isServiceAccount() || gitOps {
		return ""
	}
	allowed, err := r.allows(ctx, "update", "status", owner.Key)
	if err != nil {
		return "it could not be checked whether the requester controls the object: " + err.Error()
	} else if allowed {
		return "the controller of its " + owner.Kind + " is writing it"
	}
	return ""
}

// allows asks whether the requester may do something to an object.
func (r *review) allows(ctx context.Context, verb, subresource string, key object.Key) (bool, error) {
	info := r.Kinds.Lookup(key.GroupKind())
	if r.access == nil || info == nil {
		return r.access == nil, nil
	}
	key = r.Kinds.Scope(key)
	return r.access.Allows(ctx, Permission{Verb: verb, Resource: info.Resource(), Subresource: subresource, Namespace: key.Namespace, Name: key.Name})
}
