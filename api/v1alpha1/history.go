package v1alpha1

import (
	"encoding/json"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// HistoryFormat is the format of the histories that this version reads and writes.
const HistoryFormat = 1

// HealthHistory is what healthgate remembers of the objects of one kind in one namespace. Only
// healthgate writes it. One that is deleted or changed is written again.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=hh
// +kubebuilder:printcolumn:name="Kind",type=string,JSONPath=".target.kind"
// +kubebuilder:printcolumn:name="Objects",type=integer,JSONPath=".count"
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type HealthHistory struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Format is the version of the content. A history in an unknown format is ignored.
	Format int32 `json:"format"`
	// Checksum covers the objects. A history that does not match it is ignored.
	Checksum string `json:"checksum"`
	// Target is the kind of the objects.
	Target GroupKind `json:"target"`
	// ClusterScoped says that the objects have no namespace. Their history is in healthgate's own.
	// +optional
	ClusterScoped bool `json:"clusterScoped,omitempty"`
	// Count is the number of objects.
	Count int32 `json:"count"`
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=2000
	Objects []ObjectHistory `json:"objects"`
}

// HealthHistoryList is a list of histories.
//
// +kubebuilder:object:root=true
type HealthHistoryList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []HealthHistory `json:"items"`
}

// ObjectHistory is the past of one object, and of those that had its name before.
type ObjectHistory struct {
	Name string `json:"name"`
	// UID is a digest of the object's UID.
	UID Digest `json:"uid,omitempty"`
	// Spec is a digest of the present spec, which has not changed after SpecSince.
	Spec      Digest `json:"spec,omitempty"`
	SpecSince Moment `json:"specSince,omitempty"`
	// Generation is not stored, so that scaling causes no write.
	Generation int64 `json:"-"`
	// Adjusting is when a Healthy object began to catch up with a change outside its spec, such as scaling.
	Adjusting Moment `json:"adjusting,omitempty"`
	// WasHealthy says that the object has served under its present spec.
	WasHealthy bool `json:"wasHealthy,omitempty"`
	// Deleted is set once the object is gone.
	Deleted Moment `json:"deleted,omitempty"`
	Clock   `json:",inline"`
	// Parts holds the clocks that differ from the object's own.
	// +listType=atomic
	Parts []PartClock `json:"parts,omitempty"`
	// Changes are the last phases before the present one, oldest first.
	// +listType=atomic
	Changes []PhaseChange `json:"changes,omitempty"`
	// Versions are the specs that the object has had, the present one last.
	// +listType=atomic
	Versions []Version `json:"versions,omitempty"`
	// +listType=atomic
	Soaks []Soak `json:"soaks,omitempty"`
}

// Phase is a status, except that a failure is Failing, or Impaired where the object still serves,
// both before and after its deadline.
type Phase string

// The phases that are no status.
const (
	Failing  Phase = "Failing"
	Impaired Phase = "Impaired"
)

// Clock tells since when an object, or a part of one, is in a phase.
type Clock struct {
	Phase Phase  `json:"phase,omitempty"`
	Since Moment `json:"since,omitempty"`
	// FailedSince is when the last failure began, while a relapse would continue it.
	FailedSince Moment `json:"failedSince,omitempty"`
	// DegradedAt is when the present failure counts.
	DegradedAt Moment `json:"degradedAt,omitempty"`
}

// PartClock is the clock of a named part.
type PartClock struct {
	Name  string `json:"name"`
	Clock `json:",inline"`
}

// PhaseChange is the beginning of a phase.
type PhaseChange struct {
	Phase Phase  `json:"phase"`
	At    Moment `json:"at,omitempty"`
}

// Version is one spec of an object.
type Version struct {
	Spec Digest `json:"spec,omitempty"`
	// Template and Pods are digests of a workload's pod template, and of the pod spec in it.
	Template  Digest `json:"template,omitempty"`
	Pods      Digest `json:"pods,omitempty"`
	FirstSeen Moment `json:"firstSeen,omitempty"`
	// Healthy says that the object has been Healthy under this spec. HealthyUntil is set once that has ended.
	Healthy      bool   `json:"healthy,omitempty"`
	HealthyUntil Moment `json:"healthyUntil,omitempty"`
}

// Soak tells how long an image has run Healthy in a workload.
type Soak struct {
	Image     string `json:"image"`
	FirstSeen Moment `json:"firstSeen,omitempty"`
	// Current says that the pod template has the image.
	Current bool `json:"current,omitempty"`
	// Since is when the present run began, if there is one.
	Since Moment `json:"since,omitempty"`
	// Seconds is the length of the longest run that has ended, and Until is when the last one ended.
	Seconds int64  `json:"seconds,omitempty"`
	Until   Moment `json:"until,omitempty"`
}

// Digest is a short hash.
type Digest string

// Moment is a time in Unix seconds, or zero where none is known. It is stored as RFC 3339 text.
//
// +kubebuilder:validation:Type=string
// +kubebuilder:validation:Format=date-time
type Moment int64

// MomentOf rounds a time down to the second.
func MomentOf(t time.Time) Moment { return Moment(max(t.Unix(), 0)) }

// Time returns the zero time for the zero moment.
func (m Moment) Time() time.Time {
	if m == 0 {
		return time.Time{}
	}
	return time.Unix(int64(m), 0).UTC()
}

// Sub returns the time from an earlier moment to this one.
func (m Moment) Sub(earlier Moment) time.Duration { return time.Duration(m-earlier) * time.Second }

// MarshalJSON implements json.Marshaler.
func (m Moment) MarshalJSON() ([]byte, error) { return json.Marshal(m.Time()) }

// UnmarshalJSON implements json.Unmarshaler.
func (m *Moment) UnmarshalJSON(text []byte) error {
	var t time.Time
	err := t.UnmarshalJSON(text)
	*m = MomentOf(t)
	return err
}
