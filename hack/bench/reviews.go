package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/healthgate/healthgate/test/harness"
)

// review returns the creation of an object, or an update that changes its spec.
func (b *bench) review(ctx context.Context, obj *unstructured.Unstructured, operation admissionv1.Operation) (string, error) {
	obj, err := b.asSent(ctx, obj)
	if err != nil {
		return "", err
	}
	mapping, err := b.API.RESTMapper().RESTMapping(obj.GroupVersionKind().GroupKind())
	if err != nil {
		return "", err
	}
	kind, resource := metav1.GroupVersionKind(obj.GroupVersionKind()), metav1.GroupVersionResource(mapping.Resource)
	request := &admissionv1.AdmissionRequest{
		UID: obj.GetUID(), Kind: kind, Resource: resource, RequestKind: &kind, RequestResource: &resource,
		Name: obj.GetName(), Namespace: obj.GetNamespace(), Operation: operation, DryRun: new(false),
		UserInfo: authenticationv1.UserInfo{Username: "developer", Groups: []string{"developers", "system:authenticated"}},
		Object:   runtime.RawExtension{Object: obj},
		Options:  runtime.RawExtension{Raw: []byte(`{"kind":"CreateOptions","apiVersion":"meta.k8s.io/v1","fieldManager":"kubectl-create","fieldValidation":"Strict"}`)},
	}
	if operation == admissionv1.Update {
		old := obj.DeepCopy()
		obj.SetGeneration(2)
		request.OldObject.Object, err = old, unstructured.SetNestedField(old.Object, "before", "spec", "zone")
	}
	text, marshalErr := json.Marshal(admissionv1.AdmissionReview{TypeMeta: metav1.TypeMeta{APIVersion: "admission.k8s.io/v1", Kind: "AdmissionReview"}, Request: request})
	return string(text), errors.Join(err, marshalErr)
}

// routeReviews returns the reviews of a thousand routes, on healthy or on broken Gateways.
func (b *bench) routeReviews(ctx context.Context, namespace string, healthy bool, operation admissionv1.Operation) (reviews [][]byte, err error) {
	routes, err := harness.Decode(manifest("route"))
	if err != nil {
		return nil, err
	}
	review, err := b.review(ctx, routes[0], operation)
	for i := range 1000 {
		gateway := i * 100 % *gateways
		if healthy {
			gateway += 1 + i%99
		}
		reviews = append(reviews, []byte(strings.NewReplacer(`"edge-1"`, fmt.Sprintf(`"edge-%d"`, gateway), `"prod"`, `"`+namespace+`"`,
			`"infra"`, `"`+gatewayNamespace(gateway)+`"`,
			`"storefront"`, fmt.Sprintf(`"storefront-%d"`, i)).Replace(review)))
	}
	return reviews, err
}

// enlarge gives a Deployment variables until, with their managedFields, it has 200 KB.
func enlarge(deployment *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	deployment = deployment.DeepCopy()
	containers, _, _ := unstructured.NestedSlice(deployment.Object, "spec", "template", "spec", "containers")
	container := containers[0].(map[string]any)
	for i := range 1400 {
		variable := map[string]any{"name": fmt.Sprint("FEATURE_FLAG_", i), "value": fmt.Sprint("https://flags.example.com/", i)}
		container["env"] = append(container["env"].([]any), variable)
	}
	return deployment, unstructured.SetNestedSlice(deployment.Object, containers, "spec", "template", "spec", "containers")
}
