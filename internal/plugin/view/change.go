package view

import (
	"context"
	"fmt"
	"slices"

	authenticationv1 "k8s.io/api/authentication/v1"

	"github.com/healthgate/healthgate/internal/apply"
	"github.com/healthgate/healthgate/pkg/batch"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/object"
)

// Predict returns the change that applying a manifest would be. Where the user may not read the
// live object, it returns a create together with the error.
func (v *View) Predict(ctx context.Context, manifest *object.Object) (*checks.Change, error) {
	if v.Engine.Kinds.Lookup(manifest.GroupKind()) == nil {
		return nil, fmt.Errorf("the cluster has no kind %s", manifest.GroupKind())
	}
	live, unread := v.Object(ctx, manifest.Key, manifest.APIVersion)
	if unread != nil && !Forbidden(unread) {
		return nil, unread
	}
	change, err := apply.Change(v.Engine.Rules.For(manifest.GroupKind()), live, manifest, v.Now)
	if err != nil {
		return nil, err
	}
	return change, unread
}

// Prerequisites lists what an object relies on, as the gates see it for a requester who is not exempt.
// The error is why some gates may be left out.
func (v *View) Prerequisites(ctx context.Context, obj *object.Object, surveyor decision.Surveyor) ([]decision.Prerequisite, error) {
	return v.ManifestPrerequisites(ctx, obj, obj, surveyor)
}

// ManifestPrerequisites is the same for an object that would take the place of live, which may be nil.
func (v *View) ManifestPrerequisites(ctx context.Context, obj, live *object.Object, surveyor decision.Surveyor) ([]decision.Prerequisite, error) {
	change := &checks.Change{Object: obj, Live: live, Now: v.Now}
	batch.Sign(v.Engine.Kinds, change, authenticationv1.UserInfo{})
	v.Prefetch(ctx, obj)
	prerequisites, err := surveyor.Survey(ctx, v.Engine, change, v.Cluster)
	for i := range prerequisites {
		prerequisites[i].Result, _ = v.MarkAbsentSecret(ctx, prerequisites[i].Result)
	}
	if err != nil {
		err = fmt.Errorf("cannot read the namespace %s, so gates that select by it are left out: %w", obj.Namespace, err)
	}
	return prerequisites, err
}

// manyLinks is where reading an object's prerequisites one after another begins to be felt.
const manyLinks = 8

// Prefetch reads the prerequisites of an object that has many all at once. The engine reads in turn.
func (v *View) Prefetch(ctx context.Context, obj *object.Object) {
	if _, isLive := v.Cluster.(*live); !isLive {
		return
	}
	g := v.Graph()
	if links := slices.Collect(g.Links(obj)); len(links) >= manyLinks {
		// The session keeps each answer, and each error.
		Each(len(links), func(i int) { _, _ = g.Assess(ctx, obj.Key, links[i]) })
	}
}
