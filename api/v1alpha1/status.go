package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ConditionReady is the one condition that gates and rules report.
const ConditionReady = "Ready"

// Reasons of the Ready condition.
const (
	ReasonActive           = "Active"
	ReasonInvalid          = "Invalid"
	ReasonKindNotInstalled = "KindNotInstalled"
	ReasonKindNotSent      = "KindNotSent"
	ReasonForbidden        = "Forbidden"
	ReasonOverBudget       = "OverBudget"
	ReasonSuperseded       = "Superseded"
)

// Status says whether a gate or rule is in effect.
type Status struct {
	// ObservedGeneration is the generation that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions holds Ready, with the reason when it is False.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// UnreadableResources are those that healthgate needs and may not read, as RBAC names them.
	// +optional
	// +listType=atomic
	UnreadableResources []string `json:"unreadableResources,omitempty"`
}

// GateStatus says whether a gate is in effect, and on what.
type GateStatus struct {
	Status `json:",inline"`

	// Kinds are the gate's kinds that the API server sends to the webhook, as Kind.group.
	// +optional
	// +listType=atomic
	Kinds []string `json:"kinds,omitempty"`

	// Freeze is the present freeze, or else the next.
	// +optional
	Freeze *FreezeStatus `json:"freeze,omitempty"`

	// HeldUp counts the stored objects whose next change the gate would deny or warn about.
	// +optional
	HeldUp int64 `json:"heldUp,omitempty"`

	// Installation repeats the settings that hold for every gate, so that whoever may
	// read a gate can predict its answers.
	// +optional
	Installation *Installation `json:"installation,omitempty"`
}

// Installation holds the settings of the webhook that apply to every gate.
type Installation struct {
	// Namespace is where healthgate runs. Nothing in it is gated.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// WarnOnly turns every denial into a warning.
	// +optional
	WarnOnly bool `json:"warnOnly,omitempty"`

	// Exempt names the requesters that no gate applies to.
	// +optional
	Exempt Exempt `json:"exempt,omitzero"`
}
