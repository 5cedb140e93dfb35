package check

import (
	"encoding/json"

	admissionv1 "k8s.io/api/admission/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/kinds"
)

// request returns the JSON that a gate's CEL reads as "request".
func request(table *kinds.Table, it item, user authenticationv1.UserInfo) string {
	obj := it.change.Object
	kind := metav1.GroupVersionKind(schema.FromAPIVersionAndKind(obj.APIVersion, obj.Kind))
	resource := metav1.GroupVersionResource{Group: kind.Group, Version: kind.Version, Resource: table.Lookup(obj.GroupKind()).Plural}
	operation := admissionv1.Create
	if it.change.Old != nil {
		operation = admissionv1.Update
	}
	// Nothing in it can fail to marshal.
	text, _ := json.Marshal(admissionv1.AdmissionRequest{
		Kind: kind, RequestKind: &kind, Resource: resource, RequestResource: &resource,
		Namespace: obj.Namespace, Name: obj.Name, Operation: operation, UserInfo: user, DryRun: new(false),
	})
	return string(text)
}
