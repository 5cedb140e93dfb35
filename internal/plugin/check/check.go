// Package check says what the webhook would answer to manifests.
package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/admission"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

// UnknownOperation is that of a manifest whose live object the user may not read.
const UnknownOperation admissionv1.Operation = "UNKNOWN"

// Result is the answer to one manifest.
type Result struct {
	Key       object.Key
	Operation admissionv1.Operation
	gate.Decision
	// Doubt is why the webhook may answer otherwise.
	Doubt error
}

// Run checks manifests as if they were applied in their order. One that cannot be checked at all has
// no result, and is among the problems.
func Run(ctx context.Context, v *view.View, manifests []*object.Object) (results []Result, problems []error) {
	if unread := cmp.Or(v.UnreadGates, v.UnreadRules); unread != nil {
		return nil, []error{unread}
	}
	user, access, err := v.Requester(ctx)
	if err != nil {
		return nil, []error{err}
	}
	items := make([]item, len(manifests))
	view.Each(len(items), func(i int) { items[i].change, items[i].unread = v.Predict(ctx, manifests[i]) })
	for i, it := range items {
		if it.change == nil {
			problems = append(problems, fmt.Errorf("%s: %w", manifests[i].Key, it.unread))
		}
	}
	items = slices.DeleteFunc(items, func(it item) bool { return it.change == nil })
	batch := newBatch(v, items)
	results = make([]Result, len(items))
	view.Each(len(items), func(i int) {
		v.Sign(items[i].change, user)
		results[i] = decide(ctx, v, items[i], batch.before(i, items[i].change.Object.Name), access)
	})
	return results, problems
}

// item is a manifest as a change.
type item struct {
	change *gate.Change
	// unread is why it is not known whether the object exists.
	unread error
}

func decide(ctx context.Context, v *view.View, it item, source graph.Source, access gate.Access) Result {
	obj := it.change.Object
	result := Result{Key: obj.Key, Operation: view.Operation(it.change)}
	if obj.Group == v1alpha1.Group {
		result.Findings = refusal(ctx, it.change)
	} else if isSent(ctx, v, obj.Key, source) {
		v.Prefetch(ctx, obj)
		reads := &watchedSource{Source: source}
		result.Decision = v.Engine.Decide(ctx, it.change, gate.Cluster{Cached: reads, Access: access})
		result.Doubt = reads.doubt(ctx, v.Engine, it.change, result.Decision)
	}
	if it.unread != nil {
		// What is denied as a create may pass as an update.
		if result.Operation = UnknownOperation; result.Action() == v1alpha1.Deny {
			result.Doubt = it.unread
		}
	}
	return result
}

// isSent says whether the API server would call the webhook: for a gated kind, or one whose CRD is unwell.
func isSent(ctx context.Context, v *view.View, key object.Key, source graph.Source) bool {
	if v.Engine.Sends(key.GroupKind()) {
		return true
	}
	g := v.Graph()
	g.Source = source
	link, found := g.CRDLink(key)
	if !found {
		return false
	}
	crd, err := g.Assess(ctx, key, link)
	return err != nil || !crd.Fine()
}

// refusal is the webhook's answer to a gate or a rule that does not compile.
func refusal(ctx context.Context, change *gate.Change) []gate.Finding {
	if change.Old != nil && change.Old.Generation == change.Object.Generation {
		return nil
	}
	response := admission.Validate(ctx, &admission.Review{Change: *change})
	if response.Allowed {
		return nil
	}
	return []gate.Finding{{Target: change.Object.Key, Status: health.Unknown, Action: v1alpha1.Deny, Text: gate.Text{Problem: response.Result.Message}}}
}
