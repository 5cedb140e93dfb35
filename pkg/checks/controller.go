package checks

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Controller checks that one of a controller's workloads has a ready pod.
type Controller struct{ *rules.Controller }

// Evaluate implements Check. It needs no subject, and is silent where no workload is found.
func (c Controller) Evaluate(ctx context.Context, _ *Subject, reader graph.Graph) []Result {
	assessment, idle := reader.IdleController(ctx, c.Controller)
	if !idle {
		return nil
	}
	result := Result{
		Check: c, Class: Parent, Link: rules.Link{Via: graph.ViaController, Target: assessment.Target},
		Shortfall: "is the controller, and has no ready pod", Detail: assessment.Message,
	}
	return []Result{result.With(assessment, nil)}
}

// Needs implements Check.
func (Controller) Needs([]*rules.Rule) Needs { return Needs{Referenced: graph.ControllerKinds} }

// controllerResults checks the subject's own controller, and those that it shares with its prerequisites.
func (names References) controllerResults(ctx context.Context, subject *Subject, reader graph.Graph, shared []*rules.Controller) (results []Result) {
	if !names.Includes(graph.ViaController) {
		return nil
	}
	if own := subject.Rule.Controller(subject.Rule.ControllerName(subject.Object)); own != nil && !slices.Contains(shared, own) {
		shared = append(shared, own)
	}
	for _, controller := range shared {
		results = append(results, Controller{controller}.Evaluate(ctx, subject, reader)...)
	}
	return results
}

// controllerKinds returns what is read to find the controller of a rule's kind.
func (names References) controllerKinds(rule *rules.Rule) []schema.GroupKind {
	if !rule.HasController() || !names.Includes(graph.ViaController) {
		return nil
	}
	read := slices.Clone(graph.ControllerKinds)
	for _, via := range rule.References {
		if rule.SharesController(via) {
			read = append(read, rules.KindsRead(via.Reference)...)
		}
	}
	return read
}
