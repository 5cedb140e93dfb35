package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// CredentialsLabel must be "true" on a Secret before healthgate sends its content anywhere.
const CredentialsLabel = Group + "/credentials"

// ReasonPollFailed is the reason of a HealthSignal that is not Ready.
const ReasonPollFailed = "PollFailed"

// HealthSignal gives a health to something outside the cluster, so that a gate can require it.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Series",type=integer,JSONPath=".status.count"
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=".status.conditions[?(@.type=='Ready')].status"
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=".status.conditions[?(@.type=='Ready')].message"
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type HealthSignal struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says what to ask, and how often.
	Spec SignalSpec `json:"spec"`

	// Status holds the last answer.
	// +optional
	Status SignalStatus `json:"status,omitzero"`
}

// SignalSpec says what to ask, and how often.
type SignalSpec struct {
	// Interval is the time between polls.
	// +optional
	// +kubebuilder:default="30s"
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="duration(self) >= duration('1s') && duration(self) <= duration('1h')",message="must be a duration from 1s to 1h"
	Interval metav1.Duration `json:"interval,omitzero"`

	// Prometheus is the server to ask, and the query.
	Prometheus PrometheusQuery `json:"prometheus"`

	// CredentialsSecret names a Secret in healthgate's namespace, labelled healthgate.dev/credentials=true,
	// with a token or a username and password, and optionally ca.crt.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	CredentialsSecret string `json:"credentialsSecret,omitempty"`
}

// PrometheusQuery is an instant query. As in an alerting rule, each series that it gives is a problem.
//
// +kubebuilder:validation:XValidation:rule="self.url.matches('^https?://[^@?#]+$')",message="url must be http or https, with no user, password or query; credentials go in credentialsSecret"
type PrometheusQuery struct {
	// URL is the server's address, without /api/v1.
	// +kubebuilder:validation:MaxLength=2048
	URL string `json:"url"`

	// Query is PromQL that gives an instant vector.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=4096
	Query string `json:"query"`

	// PartLabel splits the series into parts, one for each value of this label.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	PartLabel string `json:"partLabel,omitempty"`
}

// SignalStatus holds the last answer.
type SignalStatus struct {
	// ObservedGeneration is the generation that this status describes.
	// +optional
	ObservedGeneration int64 `json:"observedGeneration,omitempty"`

	// Conditions holds Ready, which is False if the last poll failed.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`

	// ValidUntil is three intervals after the last poll. From then on the signal is Unknown.
	// +optional
	ValidUntil metav1.Time `json:"validUntil,omitzero"`

	SeriesSummary `json:",inline"`

	// Parts holds the values of partLabel that have series.
	// +optional
	// +listType=atomic
	Parts []SignalPart `json:"parts,omitempty"`
}

// SeriesSummary describes some series.
type SeriesSummary struct {
	// Count is the number of series.
	// +optional
	Count int64 `json:"count"`

	// Series holds the first few of their distinct names.
	// +optional
	// +listType=atomic
	Series []string `json:"series,omitempty"`

	// Since is when the count last became zero, or last ceased to be.
	// +optional
	Since metav1.Time `json:"since,omitzero"`
}

// SignalPart holds the series that share a value of partLabel.
type SignalPart struct {
	// Name is the label's value. It is empty for series that lack the label.
	Name string `json:"name"`

	SeriesSummary `json:",inline"`
}

// HealthSignalList is a list of HealthSignals.
// +kubebuilder:object:root=true
type HealthSignalList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HealthSignal `json:"items"`
}
