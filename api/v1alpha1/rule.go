package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// HealthRule teaches healthgate a kind: how to tell its health, and what it relies on.
// It overrides the built-in rule field by field, and references by name.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=hrule,categories=healthgate
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Group",type=string,JSONPath=".spec.target.group"
// +kubebuilder:printcolumn:name="Kind",type=string,JSONPath=".spec.target.kind"
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=".status.conditions[?(@.type=='Ready')].status"
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=".status.conditions[?(@.type=='Ready')].message"
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type HealthRule struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the rule knows of its kind.
	Spec RuleSpec `json:"spec"`

	// Status says whether the rule is in effect.
	// +optional
	// +kubebuilder:default={observedGeneration:-1}
	Status Status `json:"status,omitzero"`
}

// RuleSpec is what is known of one kind. A path is field names joined by dots, with [] for each
// item of a list and ["a.b/c"] for a name that holds dots: spec.rules[].backendRefs[].
type RuleSpec struct {
	// Target is the kind. In the group and the kind, "*" stands for any text.
	Target GroupKind `json:"target"`

	// Health tells how an object of the kind is doing.
	// +optional
	Health *Health `json:"health,omitempty"`

	// References lists what an object of the kind relies on. Several entries may share a name;
	// together they replace the built-in entries of that name.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	References []Reference `json:"references,omitempty"`

	// Controller says how to find the workloads that reconcile the kind. A change draws a warning
	// while some are found and none has a ready pod. An empty value turns the built-in one off.
	// +optional
	Controller *Controller `json:"controller,omitempty"`

	// IgnoreChanges lists the paths whose change alone is never gated, such as spec.replicas.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=512
	IgnoreChanges []string `json:"ignoreChanges,omitzero"`

	// Provides names the object that borrows this one's health, such as a Certificate's Secret.
	// +optional
	Provides *Provides `json:"provides,omitempty"`

	// PodTemplate is the path of a workload's pod template. It gives the images for sameImages,
	// and tells rollbacks and restarts from rollouts.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	PodTemplate string `json:"podTemplate,omitempty"`

	// PodTemplateFrom is the path of a value with apiVersion, kind and name. Where it is set, the
	// workload runs the pod template of that object in its namespace, and a change is judged on that.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	PodTemplateFrom string `json:"podTemplateFrom,omitempty"`

	// Revisions says where a workload keeps its past pod templates. A change back to one is a rollback.
	// +optional
	Revisions *Revisions `json:"revisions,omitempty"`

	// PodSelector is the path of the selector of the pods whose health is the object's own, as for a
	// Service. It holds a label selector, or a plain map of labels.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	PodSelector string `json:"podSelector,omitempty"`
}

// Revisions names the kind whose objects each keep a past pod template of the workload that owns them.
type Revisions struct {
	GroupKind `json:",inline"`

	// PodTemplate is the path of the template in a revision.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	PodTemplate string `json:"podTemplate"`

	// Selector is the path, in the workload, of a label selector that all of its revisions match.
	// Without it, every object of the kind in the namespace is read.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	Selector string `json:"selector,omitempty"`

	// Ignore lists the paths in a template that the controller writes, such as a label with its hash.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MaxLength=512
	Ignore []string `json:"ignore,omitempty"`
}

// Health tells how an object is doing.
//
// +kubebuilder:validation:XValidation:rule="has(self.lua) != has(self.cel)",message="give exactly one of lua and cel"
type Health struct {
	// Lua is a script as Argo CD takes it: it reads the global obj, and returns a table with
	// status and message.
	// +optional
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=65536
	Lua string `json:"lua,omitempty"`

	// CEL holds expressions as Flux's healthCheckExprs takes them.
	// +optional
	CEL *HealthExpressions `json:"cel,omitempty"`
}

// HealthExpressions are tried in the order inProgress, failed, current. Where none is true, the
// object is Progressing. They see apiVersion, kind, metadata, spec, status, data and object.
type HealthExpressions struct {
	// Current is true of a Healthy object.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	Current string `json:"current"`

	// InProgress is true of a Progressing object.
	// +optional
	// +kubebuilder:validation:MaxLength=4096
	InProgress string `json:"inProgress,omitempty"`

	// Failed is true of a Degraded object.
	// +optional
	// +kubebuilder:validation:MaxLength=4096
	Failed string `json:"failed,omitempty"`
}

// Role says how an object relies on a prerequisite, and so which changes can be denied.
// +kubebuilder:validation:Enum=Parent;Backend;Advisory
type Role string

// The roles.
const (
	Parent   Role = "Parent"
	Backend  Role = "Backend"
	Advisory Role = "Advisory"
)

// Reference finds prerequisites in an object. Each value found is a name, or an object with name
// and any of group (or apiGroup, or apiVersion), kind, namespace, sectionName (or part), port,
// hostnames and weight. A value with "optional: true" is skipped.
//
// +kubebuilder:validation:XValidation:rule="has(self.path) != has(self.cel)",message="give exactly one of path and cel"
type Reference struct {
	// Name is what gates select the reference by.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9][-A-Za-z0-9_.]*$`
	Name string `json:"name"`

	// Role is Parent if the object cannot work without the target, Backend if it sends traffic
	// to it, and Advisory, which never denies, if the target may be waiting for this object.
	// +optional
	// +kubebuilder:default=Parent
	Role Role `json:"role,omitempty"`

	// Path leads to the values, such as spec.lines[].factoryRef.
	// +optional
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=512
	Path string `json:"path,omitempty"`

	// CEL sees object, and gives one value or a list of them.
	// +optional
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	CEL string `json:"cel,omitempty"`

	// Unless is CEL that sees object and the value as self. Where it is true, the value is skipped.
	// +optional
	// +kubebuilder:validation:MaxLength=4096
	Unless string `json:"unless,omitempty"`

	// UnlessField skips a value that has a given text in one of its fields. It costs less than unless.
	// +optional
	UnlessField *FieldTest `json:"unlessField,omitempty"`

	// Except lists the names that are skipped, such as those of objects that always exist.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:MaxLength=253
	Except []string `json:"except,omitempty"`

	// MayBeAbsent judges a target only if it exists.
	// +optional
	MayBeAbsent bool `json:"mayBeAbsent,omitempty"`

	// Defaults fill in what a value leaves out.
	// +optional
	Defaults ReferenceDefaults `json:"defaults,omitzero"`

	// Kinds lists the kinds that the reference is meant to name besides the default; "*" stands
	// for any text. Those without one are watched. Outside the object's namespace, a target of any
	// other kind is judged only for a requester who may get it.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=32
	Kinds []GroupKind `json:"kinds,omitempty"`

	// NameField is the value's field that holds the name, if that is not "name".
	// +optional
	// +kubebuilder:validation:MaxLength=63
	NameField string `json:"nameField,omitempty"`

	// WeightField is the value's field that holds its weight among the items of its list, if
	// that is not "weight".
	// +optional
	// +kubebuilder:validation:MaxLength=63
	WeightField string `json:"weightField,omitempty"`

	// CountZeroWeight keeps a backend of weight 0, which is otherwise skipped. A weight that is
	// left out is then 0, not 1.
	// +optional
	CountZeroWeight bool `json:"countZeroWeight,omitempty"`

	// HostnamesPath leads to the host names by which the object selects the target's parts.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	HostnamesPath string `json:"hostnamesPath,omitempty"`

	// NeedsGrant leaves a target in another namespace unread unless a ReferenceGrant there allows it.
	// A grant that is lacking warns at most, unless a gate's references name "grant".
	// +optional
	NeedsGrant bool `json:"needsGrant,omitempty"`

	// GrantOptionalIf keeps a lacking grant from being reported where a path in the object, such as
	// spec.parentRefs[].kind, leads to a given text.
	// +optional
	GrantOptionalIf *FieldTest `json:"grantOptionalIf,omitempty"`

	// NeedsPort reports a value whose port is not among the ports that the target's script returns.
	// That warns at most, unless a gate's references name "port".
	// +optional
	NeedsPort bool `json:"needsPort,omitempty"`

	// NeedsAttachment reports a value of whose selected parts none admits the object. That warns at
	// most, unless a gate's references name "attachment".
	// +optional
	NeedsAttachment bool `json:"needsAttachment,omitempty"`

	// CauseOnly keeps gates from judging the reference. It is followed only to explain the object's
	// own state, and does not make the kind one that is gated by default.
	// +optional
	CauseOnly bool `json:"causeOnly,omitempty"`

	// OptIn makes the reference warn at most, unless a gate's references name it. Where all of a kind's
	// references are such, requires and freezes reach it only if a gate's match.kinds names it.
	// +optional
	OptIn bool `json:"optIn,omitempty"`

	// PerPart says that the first list in the path holds this object's own named parts, so that
	// a target explains the failure of its part only.
	// +optional
	PerPart bool `json:"perPart,omitempty"`
}

// ReferenceDefaults fill in what a reference's value leaves out.
type ReferenceDefaults struct {
	// Group of the target.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Group string `json:"group,omitempty"`

	// Kind of the target.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	Kind string `json:"kind,omitempty"`

	// Namespace of the target. The default is the object's.
	// +optional
	// +kubebuilder:validation:MaxLength=63
	Namespace string `json:"namespace,omitempty"`

	// Part of the target that the object relies on.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Part string `json:"part,omitempty"`

	// EmptyGroup makes the default group also replace a group of "", which otherwise means the
	// core group.
	// +optional
	EmptyGroup bool `json:"emptyGroup,omitempty"`
}

// Provides names the object, in the same namespace, that borrows this one's health.
//
// +kubebuilder:validation:XValidation:rule="has(self.namePaths) != has(self.nameLabel)",message="give exactly one of namePaths and nameLabel"
type Provides struct {
	GroupKind `json:",inline"`

	// NamePaths lead to its name. The first that holds one counts.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=8
	// +kubebuilder:validation:items:MaxLength=512
	NamePaths []string `json:"namePaths,omitempty"`

	// NameLabel is the label that holds its name.
	// +optional
	// +kubebuilder:validation:MaxLength=317
	NameLabel string `json:"nameLabel,omitempty"`
}

// HealthRuleList is a list of HealthRules.
// +kubebuilder:object:root=true
type HealthRuleList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HealthRule `json:"items"`
}

// FieldTest compares a field of a value with a text.
type FieldTest struct {
	// Path is the field's name, with dots between those of nested fields.
	// +kubebuilder:validation:MaxLength=256
	Path string `json:"path"`

	// Equals is the text.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	Equals string `json:"equals"`
}
