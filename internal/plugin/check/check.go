// Package check says what the webhook would answer to manifests.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/admission"
	"github.com/healthgate/healthgate/pkg/batch"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/wording"
)

// UnknownOperation is that of a manifest whose live object the user may not read.
const UnknownOperation admissionv1.Operation = "UNKNOWN"

// Result is the answer to one manifest.
type Result struct {
	Key       object.Key
	Operation admissionv1.Operation
	decision.Decision
	// Uncertain is why the webhook may answer otherwise.
	Uncertain error
}

// Run checks manifests as if they were applied in their order. One that cannot be checked at all has
// no result, and is among the problems.
func Run(ctx context.Context, v *view.View, manifests []*object.Object) (results []Result, problems []error) {
	if unread := cmp.Or(v.UnreadGates, v.UnreadRules); unread != nil {
		return nil, []error{unread}
	}
	user, reviewer, err := v.Requester(ctx)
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
	changes := make([]*checks.Change, len(items))
	for i, it := range items {
		if it.unread == nil {
			changes[i] = it.change
		}
	}
	all := batch.New(v.Engine.Rules, changes, false)
	dependents := all.Dependents(v.Dependents())
	results = make([]Result, len(items))
	view.Each(len(items), func(i int) {
		batch.Sign(v.Engine.Kinds, items[i].change, user)
		source := all.Before(i, ownRevisions{v.Cluster, items[i].change.Object.Name})
		results[i] = decide(ctx, v, items[i], decision.Cluster{Cached: source, History: v.Pasts, Access: reviewer, Dependents: dependents, Batch: all})
	})
	return results, problems
}

// ownRevisions tells the view whose revisions are asked for.
type ownRevisions struct {
	view.Cluster
	owner string
}

func (o ownRevisions) List(ctx context.Context, query graph.Query) (graph.Selection, error) {
	if query.History {
		return o.History(ctx, query, o.owner)
	}
	return o.Cluster.List(ctx, query)
}

// item is a manifest as a change.
type item struct {
	change *checks.Change
	// unread is why it is not known whether the object exists.
	unread error
}

func decide(ctx context.Context, v *view.View, it item, cluster decision.Cluster) Result {
	obj := it.change.Object
	result := Result{Key: obj.Key, Operation: batch.Operation(it.change)}
	if obj.Group == v1alpha1.Group {
		result.Findings = refusal(v.Engine, it.change)
	} else if isSent(ctx, v, obj.Key, cluster.Cached) {
		v.Prefetch(ctx, obj)
		result.Decision = decision.Decide(ctx, v.Engine, it.change, cluster)
		result.Findings = withAbsentSecrets(ctx, v, it.change, cluster, result.Findings)
		result.Uncertain = failedRead(result.Decision)
	}
	if it.unread != nil {
		result.Operation = UnknownOperation
		// What is denied as a create may pass as an update.
		if result.Action() == v1alpha1.Deny {
			result.Uncertain = it.unread
		}
	}
	return result
}

// failedRead returns the read on which it may hang whether a change is denied, or nil. The webhook,
// with rights of its own, may well make it.
func failedRead(d decision.Decision) (failure error) {
	for _, f := range d.Findings {
		if _, unread := errors.AsType[*graph.ReadError](f.Unchecked); unread {
			failure = cmp.Or(failure, f.Unchecked)
		} else if f.Action == v1alpha1.Deny {
			return nil
		}
	}
	return failure
}

// isSent says whether the API server would call the webhook. It reads the kind's CRD only if that matters.
func isSent(ctx context.Context, v *view.View, key object.Key, source graph.Source) bool {
	if v.Engine.Sends(key.GroupKind(), false) {
		return true
	}
	g := v.Graph()
	g.Source = source
	link, found := g.CRDLink(key)
	if !found || !v.Engine.Sends(key.GroupKind(), true) {
		return false
	}
	crd, err := g.Assess(ctx, key, link)
	return err != nil || !crd.Fine() || g.ConversionDown(ctx, key)
}

// doesNotCompile is the reason for which a gate or a rule is refused.
const doesNotCompile checks.Reason = "Invalid"

// refusal is the webhook's answer to a gate or a rule that does not compile, or is over budget.
func refusal(engine *gate.Engine, change *checks.Change) []decision.Finding {
	if change.Old != nil && change.Old.Generation == change.Object.Generation {
		return nil
	}
	response := admission.Validate(engine, &admission.Review{Change: *change})
	if response.Allowed {
		return nil
	}
	result := &checks.Result{Assessment: graph.Assessment{Target: change.Object.Key}, Reason: doesNotCompile}
	return []decision.Finding{{Result: result, Status: health.Unknown, Action: v1alpha1.Deny, Text: wording.Text{Problem: response.Result.Message}}}
}
