// Package helm judges a Helm release as a whole, and keeps the passes of those that are admitted.
package helm

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/apply"
	"github.com/healthgate/healthgate/pkg/batch"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/release"
)

// Request is a release, and who asks for it.
type Request struct {
	*release.Release
	User          authenticationv1.UserInfo
	Now, Deadline time.Time
}

// Judged is the decision on one object of a release.
type Judged struct {
	Change *checks.Change
	decision.Decision
}

// Judgement is what the gates make of a release.
type Judgement struct {
	// Denied holds the objects that the gates would deny.
	Denied []Judged
	// Unread is why some object was left to be judged at its own write.
	Unread error
	// Pass is for the release if it is admitted.
	Pass release.Pass
}

// Judge judges the objects of a release as one batch. It reads their stored versions from stored.
func Judge(ctx context.Context, engine *gate.Engine, request Request, stored graph.Source, cluster decision.Cluster) (j Judgement) {
	j.Pass = release.Pass{Expires: request.Now.Add(release.PassLifetime), Rollback: request.Rollback}
	objects := readable(engine, request.Objects)
	if prefetcher, can := stored.(graph.Prefetcher); can {
		for _, obj := range objects {
			prefetcher.Prefetch(ctx, obj.Key)
		}
	}
	changes := make([]*checks.Change, len(objects))
	for i, obj := range objects {
		changes[i] = j.predict(ctx, engine, request, stored, obj)
	}
	whole := batch.New(engine.Rules, changes, true)
	for i, change := range changes {
		if change == nil || !engine.Sends(change.Object.GroupKind(), false) {
			continue
		}
		within := cluster
		within.Cached, within.Live, within.Batch = whole.Before(i, cluster.Cached), whole.Before(i, cluster.Live), whole
		decided := decision.Decide(ctx, engine, change, within)
		if decided.Action() == v1alpha1.Deny && mayWrite(ctx, engine, change, cluster) {
			j.Denied = append(j.Denied, Judged{change, decided})
		}
	}
	return j
}

// readable returns the objects that healthgate can have anything to say about.
func readable(engine *gate.Engine, objects []*object.Object) []*object.Object {
	return slices.DeleteFunc(slices.Clone(objects), func(obj *object.Object) bool {
		obj.Key = engine.Kinds.Scope(obj.Key)
		return obj.Name == "" || obj.GroupKind() == kinds.Secret || engine.Kinds.Lookup(obj.GroupKind()) == nil ||
			strings.HasPrefix(obj.Group, "rbac.") || gate.NeverGated(obj.Group)
	})
}

// predict returns the change that Helm will make of a manifest, or nil, and adds it to the pass.
func (j *Judgement) predict(ctx context.Context, engine *gate.Engine, request Request, stored graph.Source, manifest *object.Object) *checks.Change {
	rule, gated := engine.Rules.For(manifest.GroupKind()), engine.Sends(manifest.GroupKind(), false)
	var live *object.Object
	record, err := stored.Get(ctx, manifest.Key)
	if record != nil && !release.IsHook(manifest) {
		live = record.Object
	}
	var change *checks.Change
	if err == nil {
		change, err = apply.Change(rule, live, manifest, request.Now)
	}
	if err != nil {
		// Only these errors are sure not to quote the manifest.
		if _, failedRead := errors.AsType[*graph.ReadError](err); gated && (failedRead || errors.Is(err, context.DeadlineExceeded)) {
			j.Unread = err
		}
		return nil
	}
	change.Deadline = request.Deadline
	batch.Sign(engine.Kinds, change, request.User)
	if gated {
		j.Pass.Writes = append(j.Pass.Writes, release.WriteDigest(rule, live, change.Object))
	}
	if live == nil {
		j.Pass.Creates = append(j.Pass.Creates, release.KeyDigest(manifest.Key), release.KeyDigest(release.AnyName(manifest.Key)))
	}
	return change
}

// mayWrite keeps a made-up release from showing its author the health of another namespace.
func mayWrite(ctx context.Context, engine *gate.Engine, change *checks.Change, cluster decision.Cluster) bool {
	subject, verb := checks.Subject{Change: change, Kinds: engine.Kinds, Access: cluster.Access}, "patch"
	if change.Old == nil {
		verb = "create"
	}
	allowed, _ := subject.May(ctx, verb, "", release.AnyName(change.Object.Key))
	return allowed
}
