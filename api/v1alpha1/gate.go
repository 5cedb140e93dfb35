package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// ClusterHealthGate warns about or denies changes to objects whose prerequisites are unhealthy.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=chg,categories=healthgate
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Degraded",type=string,JSONPath=".spec.actions.degraded"
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=".status.conditions[?(@.type=='Ready')].status"
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=".status.conditions[?(@.type=='Ready')].message"
// +kubebuilder:printcolumn:name="Held up",type=integer,JSONPath=".status.heldUp",priority=1
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type ClusterHealthGate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says which changes are gated, and how. Every field is optional.
	// +optional
	// +kubebuilder:default={}
	Spec GateSpec `json:"spec"`

	// Status says whether the gate is in effect.
	// +optional
	// +kubebuilder:default={observedGeneration:-1}
	Status GateStatus `json:"status,omitzero"`
}

// HealthGate is a gate for one namespace. It matches and requires only objects there, and only
// kinds that a ClusterHealthGate already has the API server send.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=hg,categories=healthgate
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Degraded",type=string,JSONPath=".spec.actions.degraded"
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=".status.conditions[?(@.type=='Ready')].status"
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=".status.conditions[?(@.type=='Ready')].message"
// +kubebuilder:printcolumn:name="Held up",type=integer,JSONPath=".status.heldUp",priority=1
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type HealthGate struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says which changes are gated, and how. Every field is optional.
	// +optional
	// +kubebuilder:default={}
	Spec GateSpec `json:"spec"`

	// Status says whether the gate is in effect.
	// +optional
	// +kubebuilder:default={observedGeneration:-1}
	Status GateStatus `json:"status,omitzero"`
}

// GateSpec says which changes are gated, and how.
type GateSpec struct {
	// Match selects the objects whose changes are gated.
	// +optional
	Match Match `json:"match,omitzero"`

	// Exempt names the requesters that this gate lets pass.
	// +optional
	Exempt Exempt `json:"exempt,omitzero"`

	// References names the object's own references to judge, such as parent, backend, crd or
	// depends-on; "*" is all of them. The default is all without requires and freezes, and none with either.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=63
	References []string `json:"references,omitzero"`

	// Requires lists further prerequisites of every matched object.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=32
	Requires []Requirement `json:"requires,omitempty"`

	// Freezes are times in which every matched change takes the degraded action.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=32
	Freezes []Freeze `json:"freezes,omitempty"`

	// Actions says what to do about a prerequisite in each state.
	// +optional
	// +kubebuilder:default={}
	Actions Actions `json:"actions,omitzero"`

	// DegradedFor is how old a failure must be to count; a younger one is treated as Progressing.
	// +optional
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]+([.][0-9]+)?(ms|s|m|h))+$')",message="must be a duration such as 90s, 5m or 1h30m"
	DegradedFor metav1.Duration `json:"degradedFor,omitzero"`

	// OnUpdate says which updates can be denied: AnyChange, or NewReferences, under which what
	// the old object already relied on only warns.
	// +optional
	// +kubebuilder:default=AnyChange
	OnUpdate UpdatePolicy `json:"onUpdate,omitempty"`

	// Message is added to each warning and denial: a runbook's address, or whom to call.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	Message string `json:"message,omitempty"`
}

// UpdatePolicy says which updates can be denied.
// +kubebuilder:validation:Enum=AnyChange;NewReferences
type UpdatePolicy string

// The update policies.
const (
	AnyChange     UpdatePolicy = "AnyChange"
	NewReferences UpdatePolicy = "NewReferences"
)

// Match selects objects. All of its fields must hold.
type Match struct {
	// Kinds to gate. The default is every kind that has references.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=128
	// +kubebuilder:validation:XValidation:rule="self.all(k, !k.kind.contains('*') && !(has(k.group) && k.group.contains('*')))",message="a gate names its kinds without wildcards"
	Kinds []GroupKind `json:"kinds,omitempty"`

	// NamespaceSelector selects by the labels of the object's namespace. A gate that has one
	// never matches a cluster-scoped object.
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`

	// ObjectSelector selects by the labels of the old or the new object.
	// +optional
	ObjectSelector *metav1.LabelSelector `json:"objectSelector,omitempty"`

	// Conditions are CEL expressions that must all be true.
	// +optional
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=16
	Conditions []MatchCondition `json:"conditions,omitempty"`
}

// GroupKind names a kind in all of its versions.
type GroupKind struct {
	// Group is the API group, without a version. Leave it out for core kinds such as Node.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:Pattern=`^[-a-z0-9.*]*$`
	Group string `json:"group,omitempty"`

	// Kind is spelled as in a manifest, such as Deployment.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Kind string `json:"kind"`
}

// Schema returns the kind as apimachinery spells it.
func (k GroupKind) Schema() schema.GroupKind {
	return schema.GroupKind{Group: k.Group, Kind: k.Kind}
}

// MatchCondition is a named CEL expression.
type MatchCondition struct {
	// Name identifies the condition in messages.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=63
	Name string `json:"name"`

	// Expression sees object, oldObject (null on create) and request, and gives a bool.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	Expression string `json:"expression"`
}

// Exempt names requesters that pass unchecked.
type Exempt struct {
	// Users are user names, such as system:serviceaccount:velero:velero.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=128
	Users []string `json:"users,omitempty"`

	// Groups are group names.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=128
	Groups []string `json:"groups,omitempty"`
}

// Requirement names one prerequisite, or a set of them. With healthyFor, minHealthy or sameImages
// it is strict: whatever falls short of it takes the degraded action.
//
// +kubebuilder:validation:XValidation:rule="[has(self.name), has(self.nameExpression), has(self.selector)].exists_one(given, given)",message="give exactly one of name, nameExpression and selector"
type Requirement struct {
	GroupKind `json:",inline"`

	// Namespace of the prerequisite. The default is the changed object's.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	Namespace string `json:"namespace,omitempty"`

	// NamespaceExpression is CEL that gives the namespace. It sees object, oldObject and request.
	// A HealthGate has none.
	// +optional
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	NamespaceExpression string `json:"namespaceExpression,omitempty"`

	// Name of the prerequisite.
	// +optional
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name,omitempty"`

	// NameExpression is CEL that gives the name. It sees object, oldObject and request.
	// +optional
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	NameExpression string `json:"nameExpression,omitempty"`

	// PartExpression is CEL that names the one part of the prerequisite that counts. A HealthGate has none.
	// +optional
	// +kubebuilder:validation:MaxLength=4096
	PartExpression string `json:"partExpression,omitempty"`

	// Selector selects the prerequisites by label.
	// +optional
	Selector *metav1.LabelSelector `json:"selector,omitempty"`

	// MinHealthy is how many of the selected objects must be Healthy: a count, or a percentage,
	// which is rounded up. The default is all of them.
	// +optional
	// +kubebuilder:validation:XIntOrString
	// +kubebuilder:validation:Pattern=`^(100|[0-9]{1,2})%$`
	MinHealthy *intstr.IntOrString `json:"minHealthy,omitempty"`

	// HealthyFor is how long the prerequisite must have been Healthy. With sameImages, it is the images that must have run for that long.
	// +optional
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]+([.][0-9]+)?(ms|s|m|h))+$')",message="must be a duration such as 90s, 30m or 1h30m"
	HealthyFor *metav1.Duration `json:"healthyFor,omitempty"`

	// SameImages demands that the prerequisite runs the images being rolled out.
	// +optional
	SameImages bool `json:"sameImages,omitempty"`
}

// Action is what a gate does about a finding. Audit records it without telling the requester.
// +kubebuilder:validation:Enum=Deny;Warn;Audit;Allow
type Action string

// The actions, strictest first.
const (
	Deny  Action = "Deny"
	Warn  Action = "Warn"
	Audit Action = "Audit"
	Allow Action = "Allow"
)

// Actions says what to do about a prerequisite in each state.
type Actions struct {
	// Degraded is for a prerequisite that has failed.
	// +optional
	// +kubebuilder:default=Deny
	Degraded Action `json:"degraded,omitempty"`

	// Impaired is for a prerequisite that is Degraded but still does its job.
	// +optional
	// +kubebuilder:default=Warn
	Impaired Action `json:"impaired,omitempty"`

	// Progressing is for a prerequisite that is on its way.
	// +optional
	// +kubebuilder:default=Warn
	Progressing Action `json:"progressing,omitempty"`

	// Suspended is for a prerequisite that someone has paused.
	// +optional
	// +kubebuilder:default=Warn
	Suspended Action `json:"suspended,omitempty"`

	// Missing is for a prerequisite that does not exist.
	// +optional
	// +kubebuilder:default=Warn
	Missing Action `json:"missing,omitempty"`

	// Unknown is for a prerequisite whose script fails, or that may not be read.
	// +optional
	// +kubebuilder:default=Warn
	Unknown Action `json:"unknown,omitempty"`
}

// ClusterHealthGateList is a list of ClusterHealthGates.
// +kubebuilder:object:root=true
type ClusterHealthGateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ClusterHealthGate `json:"items"`
}

// HealthGateList is a list of HealthGates.
// +kubebuilder:object:root=true
type HealthGateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HealthGate `json:"items"`
}
