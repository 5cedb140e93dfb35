package view

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	admissionv1 "k8s.io/api/admission/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/internal/plugin/apply"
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

// Operation says whether a change is a create or an update.
func Operation(change *checks.Change) admissionv1.Operation {
	if change.Old == nil {
		return admissionv1.Create
	}
	return admissionv1.Update
}

// Sign fills in who asks for a change, and the request that a gate's CEL may read.
func (v *View) Sign(change *checks.Change, user authenticationv1.UserInfo) {
	obj := change.Object
	kind := metav1.GroupVersionKind(schema.FromAPIVersionAndKind(obj.APIVersion, obj.Kind))
	resource := metav1.GroupVersionResource{Group: kind.Group, Version: kind.Version, Resource: v.Engine.Kinds.Lookup(obj.GroupKind()).Plural}
	// Nothing in it can fail to marshal.
	request, _ := json.Marshal(admissionv1.AdmissionRequest{
		Kind: kind, RequestKind: &kind, Resource: resource, RequestResource: &resource,
		Namespace: obj.Namespace, Name: obj.Name, Operation: Operation(change), UserInfo: user, DryRun: new(false),
	})
	change.User, change.Request = checks.User{Name: user.Username, Groups: user.Groups}, string(request)
}

// Prerequisites lists what an object relies on, as the gates see it for a requester who is not exempt.
// The error is why some gates may be left out.
func (v *View) Prerequisites(ctx context.Context, obj *object.Object, surveyor decision.Surveyor) ([]decision.Prerequisite, error) {
	return v.ManifestPrerequisites(ctx, obj, obj, surveyor)
}

// ManifestPrerequisites is the same for an object that would take the place of live, which may be nil.
func (v *View) ManifestPrerequisites(ctx context.Context, obj, live *object.Object, surveyor decision.Surveyor) ([]decision.Prerequisite, error) {
	change := &checks.Change{Object: obj, Live: live, Now: v.Now}
	v.Sign(change, authenticationv1.UserInfo{})
	v.Prefetch(ctx, obj)
	prerequisites, err := surveyor.Survey(ctx, v.Engine, change, v.Cluster)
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
