package apply

import (
	"maps"
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/healthgate/healthgate/pkg/workload"
)

func isBuiltIn(kind schema.GroupKind) bool { return scheme.Scheme.IsGroupRegistered(kind.Group) }

// normalize passes an object through its Go type, as the server does: quantities become canonical,
// and zero values that mean "unset" go. It returns nil if there is no type that fits.
func normalize(content fields) fields {
	typed, err := scheme.Scheme.New((&unstructured.Unstructured{Object: content}).GroupVersionKind())
	if err != nil || runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(content, typed, true) != nil {
		return nil
	}
	normal, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(typed)
	return normal
}

// sameQuantity covers the pod templates of custom resources, which their own webhooks normalize.
func sameQuantity(parent string, a, b any) bool {
	return (parent == "limits" || parent == "requests") && workload.SameQuantity(a, b)
}

// sameSpec compares two objects outside apiVersion, metadata and status.
func sameSpec(a, b fields) bool {
	a, b = maps.Clone(a), maps.Clone(b)
	for _, name := range []string{"apiVersion", "metadata", "status"} {
		a[name], b[name] = nil, nil
	}
	return reflect.DeepEqual(a, b)
}
