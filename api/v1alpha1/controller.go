package v1alpha1

// Controller says how to find the workloads that reconcile a kind.
type Controller struct {
	// Workloads select Deployments, StatefulSets and DaemonSets, in any namespace.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=32
	Workloads []ControllerWorkloads `json:"workloads,omitempty"`

	// NamePath is the path at which an object names its controller, such as spec.controllerName.
	// Only the entries of workloads with that name then count.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	NamePath string `json:"namePath,omitempty"`

	// Through is the name of a reference. The object has the controllers of that reference's targets.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	Through string `json:"through,omitempty"`
}

// ControllerWorkloads selects workloads by their own labels.
type ControllerWorkloads struct {
	// Name is what an object holds at namePath to choose this entry.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name,omitempty"`

	// Selector is a label selector as kubectl takes it, such as "app=shop,tier in (operator)".
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	Selector string `json:"selector"`
}
