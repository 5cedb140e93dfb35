package graph

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// ViaController leads from an object to a workload that reconciles it.
var ViaController = &rules.Reference{Reference: v1alpha1.Reference{Name: "controller", Role: v1alpha1.Parent, OptIn: true}}

// ControllerKinds are the kinds of workload among which controllers are looked for.
var ControllerKinds = []schema.GroupKind{{Group: "apps", Kind: "Deployment"}, {Group: "apps", Kind: "StatefulSet"}, {Group: "apps", Kind: "DaemonSet"}}

// maxControllerSteps bounds the objects that are read to find the controllers behind one link. A route
// on a ListenerSet takes three.
const maxControllerSteps = 8

// AppendControllers adds the controllers of a link's target that a list lacks. What cannot be read has none.
func (g Graph) AppendControllers(ctx context.Context, found []*rules.Controller, from object.Key, link rules.Link) []*rules.Controller {
	return g.appendControllers(ctx, &walk{}, found, from, link)
}

func (g Graph) appendControllers(ctx context.Context, w *walk, found []*rules.Controller, from object.Key, link rules.Link) []*rules.Controller {
	w.steps++
	if link.Err != nil || w.steps > maxControllerSteps || g.Kinds.Lookup(link.Target.GroupKind()) == nil || g.Probes(link, from.Namespace) {
		return found
	}
	rule, target := g.Rules.For(link.Target.GroupKind()), g.Kinds.Scope(link.Target)
	if !rule.HasController() {
		return found
	}
	if link.Via.NeedsGrant && target.Namespace != "" && target.Namespace != from.Namespace {
		if granted, _ := g.granted(ctx, from, target); !granted {
			return found
		}
	}
	record, _ := g.Source.Get(ctx, target)
	if record == nil {
		return found
	}
	if own := rule.Controller(record.ControllerName); own != nil && !slices.Contains(found, own) {
		found = append(found, own)
	}
	for _, next := range record.Links {
		if rule.SharesController(next.Via) {
			found = g.appendControllers(ctx, w, found, record.Key, next)
		}
	}
	return found
}

// IdleController assesses the best of a controller's workloads, if some are found and none has a ready
// pod. A kind that cannot be listed may hold the one that is ready, so the controller is then not idle.
func (g Graph) IdleController(ctx context.Context, controller *rules.Controller) (best Assessment, idle bool) {
	for _, kind := range ControllerKinds {
		if g.Kinds.Lookup(kind) == nil {
			continue
		}
		for _, selector := range controller.Selectors {
			workloads, err := g.Source.List(ctx, Query{Kind: kind, AllNamespaces: true, Selector: selector})
			if err != nil || slices.ContainsFunc(workloads, func(workload *Record) bool { return !workload.Idle }) {
				return Assessment{}, false
			}
			for _, workload := range workloads {
				state := workload.At(g.Now)
				if state.Status == health.Healthy || state.Status == health.Suspended {
					// Scaled to zero is fine for a workload but not for a controller. Its status does not tell since when.
					state.Status, state.Since = health.Degraded, time.Time{}
				}
				if !idle || state.Severity() < best.Severity() {
					best, idle = Assessment{Target: workload.Key, State: state, Record: workload, Changed: workload.Changed}, true
				}
			}
		}
	}
	return best, idle
}
