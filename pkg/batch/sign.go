package batch

import (
	"encoding/json"

	admissionv1 "k8s.io/api/admission/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/kinds"
)

// Operation says whether a change is a create or an update.
func Operation(change *checks.Change) admissionv1.Operation {
	if change.Old == nil {
		return admissionv1.Create
	}
	return admissionv1.Update
}

// Sign fills in who asks for a predicted change, and the request that a gate's CEL may read. The table
// must have the object's kind.
func Sign(table *kinds.Table, change *checks.Change, user authenticationv1.UserInfo) {
	obj := change.Object
	kind := metav1.GroupVersionKind(schema.FromAPIVersionAndKind(obj.APIVersion, obj.Kind))
	resource := metav1.GroupVersionResource{Group: kind.Group, Version: kind.Version, Resource: table.Lookup(obj.GroupKind()).Plural}
	// Nothing in it can fail to marshal.
	request, _ := json.Marshal(admissionv1.AdmissionRequest{
		Kind: kind, RequestKind: &kind, Resource: resource, RequestResource: &resource,
		Namespace: obj.Namespace, Name: obj.Name, Operation: Operation(change), UserInfo: user, DryRun: new(false),
	})
	change.User, change.Request = checks.User{Name: user.Username, Groups: user.Groups}, string(request)
}
