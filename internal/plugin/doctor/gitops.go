package doctor

import (
	"context"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/gitops"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

const gitOpsCheck = "gitops"

// gatedObject is an object, and the gates that select it and can deny.
type gatedObject struct {
	*object.Object
	gates []*gate.Gate
}

// checkGitOps names the Applications and Kustomizations under which a gate would not hold, or
// whose release would not resume.
func (r *Report) checkGitOps(ctx context.Context, v *view.View) {
	applications := r.list(ctx, v, v.Engine.Kinds.Lookup(gitops.ApplicationKind))
	if len(applications) == 0 && v.Engine.Kinds.Lookup(gitops.KustomizationKind) == nil {
		return
	}
	gated, named := r.gatedObjects(ctx, v), map[object.Key]bool{}
	for _, obj := range applications {
		app := gitops.Application{Object: obj}
		if slices.ContainsFunc(app.Resources(), func(key object.Key) bool { return gated[key].Object != nil }) {
			r.checkApplication(app)
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(gated), object.Key.Compare) {
		if kustomization, applied := gitops.KustomizationOf(gated[key].Labels); applied && !named[kustomization] {
			named[kustomization] = r.checkKustomization(ctx, v, kustomization, gated[key])
		}
	}
}

// list returns the objects of a kind, which may be nil, in all namespaces.
func (r *Report) list(ctx context.Context, v *view.View, kind *kinds.Info) []*object.Object {
	if kind == nil {
		return nil
	}
	objects, err := v.Objects(ctx, kind, "", labels.Everything())
	if err != nil {
		r.add(gitOpsCheck, Warning, "%s was not examined: %v", kind.GroupKind, err)
	}
	return objects
}

func (r *Report) gatedObjects(ctx context.Context, v *view.View) map[object.Key]gatedObject {
	gated, listed := map[object.Key]gatedObject{}, map[schema.GroupKind]bool{}
	for _, g := range v.Engine.Gates.All() {
		for _, kind := range v.Engine.GatedKinds(g) {
			if !g.CanDeny() || listed[kind.GroupKind] {
				continue
			}
			listed[kind.GroupKind] = true
			for _, obj := range r.list(ctx, v, kind) {
				if gates := denyingGates(ctx, v, obj); len(gates) > 0 {
					gated[obj.Key] = gatedObject{obj, gates}
				}
			}
		}
	}
	return gated
}

func denyingGates(ctx context.Context, v *view.View, obj *object.Object) []*gate.Gate {
	if v.Engine.NeverGates(obj.Key) {
		return nil
	}
	// A namespace that cannot be read still has the label with its name.
	namespace, _ := graph.ReadNamespace(ctx, v.Cluster, obj.Namespace)
	matching := v.Engine.Gates.AppendMatching(nil, gate.Candidate{Key: obj.Key, Labels: obj.Labels, NamespaceLabels: namespace.Labels})
	return slices.DeleteFunc(matching, func(g *gate.Gate) bool {
		return !g.CanDeny() || len(v.Engine.Checks(g, v.Engine.Rules.For(obj.GroupKind()))) == 0
	})
}

func (r *Report) checkApplication(app gitops.Application) {
	policy := app.Policy()
	if app.PolicyPrunesFirst() {
		r.add(gitOpsCheck, Warning, "%s prunes first, so no gate holds a change that renames a ConfigMap or Secret: add PruneLast=true to syncPolicy.syncOptions", app.Key)
	}
	if !app.SyncsByItself() {
		return
	}
	var lacking []string
	if policy.Get("retry.limit").Int() >= 0 {
		lacking = append(lacking, "limit: -1")
	}
	if !policy.Get("retry.refresh").Bool() {
		lacking = append(lacking, "refresh: true")
	}
	if len(lacking) > 0 {
		r.add(gitOpsCheck, Warning, "%s may not resume after a denial: set %s in syncPolicy.retry", app.Key, strings.Join(lacking, " and "))
	}
}

// checkKustomization says whether it named the Kustomization.
func (r *Report) checkKustomization(ctx context.Context, v *view.View, kustomization object.Key, obj gatedObject) bool {
	// The error only says that gates which select by namespace are left out.
	prerequisites, _ := v.Prerequisites(ctx, obj.Object, decision.Surveyor{})
	for _, p := range prerequisites {
		if !obj.couldBeDeniedFor(p) {
			continue
		}
		for _, record := range p.Records() {
			if other, _ := gitops.KustomizationOf(record.Labels); other == kustomization && record.Namespace == obj.Namespace && record.Key != obj.Key {
				r.add(gitOpsCheck, Warning, "%s applies both %s and its prerequisite %s, so no gate holds it: split them, and join the two with dependsOn", kustomization, obj.Key, record.Key)
				return true
			}
		}
	}
	return false
}

func (o gatedObject) couldBeDeniedFor(p decision.Prerequisite) bool {
	if p.Gate != nil {
		return p.Gate.CanDeny()
	}
	via := p.Link.Via
	return via != nil && graph.IsParent(via) && slices.ContainsFunc(o.gates, func(g *gate.Gate) bool {
		judgesAll := checks.ReferencesOf(g.Spec) == checks.AllReferences
		return slices.Contains(g.Spec.References, via.Name) || judgesAll && !via.OptIn
	})
}
