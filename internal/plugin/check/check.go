// Package check says what the webhook would answer to manifests.
package check

import (
	"context"
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/apply"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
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
	if len(v.Unread) > 0 {
		return nil, v.Unread
	}
	user, access, err := v.Requester(ctx)
	if err != nil {
		return nil, []error{err}
	}
	items := make([]item, len(manifests))
	view.Each(len(items), func(i int) { items[i] = predict(ctx, v, manifests[i]) })
	items = slices.DeleteFunc(items, func(it item) bool {
		if it.change == nil {
			problems = append(problems, it.err)
		}
		return it.change == nil
	})
	batch := newBatch(v, items)
	results = make([]Result, len(items))
	view.Each(len(items), func(i int) {
		it := items[i]
		it.change.User = gate.User{Name: user.Username, Groups: user.Groups}
		it.change.Request = request(v.Engine.Kinds, it, user)
		results[i] = decide(ctx, v.Engine, it, batch.before(i), access)
	})
	return results, problems
}

// item is a manifest as a change. With both set, err is why the live object is unknown.
type item struct {
	change *gate.Change
	err    error
}

func (it item) operation() admissionv1.Operation {
	switch {
	case it.err != nil:
		return UnknownOperation
	case it.change.Old != nil:
		return admissionv1.Update
	}
	return admissionv1.Create
}

func predict(ctx context.Context, v *view.View, manifest *object.Object) item {
	if v.Engine.Kinds.Lookup(manifest.GroupKind()) == nil {
		return item{err: fmt.Errorf("%s: the cluster has no kind %s", manifest.Key, manifest.GroupKind())}
	}
	live, unread := v.Object(ctx, manifest.Key, manifest.APIVersion)
	if unread != nil && !view.Forbidden(unread) {
		return item{err: fmt.Errorf("%s: %w", manifest.Key, unread)}
	}
	change, err := apply.Change(v.Engine.Rules.For(manifest.GroupKind()), live, manifest, v.Now)
	if err != nil {
		return item{err: fmt.Errorf("%s: %w", manifest.Key, err)}
	}
	return item{change, unread}
}

func decide(ctx context.Context, engine *gate.Engine, it item, source graph.Source, access gate.Access) Result {
	reads := &watchedSource{Source: source}
	result := Result{Key: it.change.Object.Key, Operation: it.operation()}
	result.Decision = engine.Decide(ctx, it.change, gate.Cluster{Cached: reads, Access: access})
	if it.err != nil && result.Action() == v1alpha1.Deny {
		result.Doubt = it.err
	} else {
		result.Doubt = reads.doubt(ctx, engine, it.change, result.Decision)
	}
	return result
}
