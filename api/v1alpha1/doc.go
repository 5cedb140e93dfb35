// Package v1alpha1 holds healthgate's kinds.
//
// +groupName=healthgate.dev
// +kubebuilder:object:generate=true
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Group is the API group of every kind here.
const Group = "healthgate.dev"

// Annotations that users write.
const (
	// DependsOnAnnotation lists prerequisites as "[namespace/]kind[.group]/name, ...".
	DependsOnAnnotation = Group + "/depends-on"
	// OverrideAnnotation breaks the glass: "<RFC 3339 expiry> <reason>".
	OverrideAnnotation = Group + "/override"
)

// OverrideVerb is the RBAC verb, on a gate, that lets a requester override it.
const OverrideVerb = "override"

// The version and the kinds of this package.
var (
	GroupVersion          = schema.GroupVersion{Group: Group, Version: "v1alpha1"}
	ClusterHealthGateKind = schema.GroupKind{Group: Group, Kind: "ClusterHealthGate"}
	HealthGateKind        = schema.GroupKind{Group: Group, Kind: "HealthGate"}
	HealthRuleKind        = schema.GroupKind{Group: Group, Kind: "HealthRule"}
	HealthSignalKind      = schema.GroupKind{Group: Group, Kind: "HealthSignal"}
	HealthHistoryKind     = schema.GroupKind{Group: Group, Kind: "HealthHistory"}
)

// AddToScheme registers the kinds, for programs that use typed clients.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&ClusterHealthGate{}, &ClusterHealthGateList{},
		&HealthGate{}, &HealthGateList{},
		&HealthRule{}, &HealthRuleList{},
		&HealthSignal{}, &HealthSignalList{},
		&HealthHistory{}, &HealthHistoryList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
