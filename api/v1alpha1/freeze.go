package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Freeze is a time in which the gate takes its degraded action on every change: once, or on a schedule.
//
// +kubebuilder:validation:XValidation:rule="has(self.schedule) ? has(self.duration) && !has(self.from) && !has(self.until) : has(self.until) && !has(self.duration) && !has(self.timeZone)",message="give either schedule and duration, with timeZone if need be, or until, with from if need be"
type Freeze struct {
	// Schedule says when the freeze begins, in the five fields of a CronJob.
	// +optional
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=128
	Schedule string `json:"schedule,omitempty"`

	// Duration is how long a scheduled freeze lasts.
	// +optional
	// +kubebuilder:validation:Type=string
	// +kubebuilder:validation:MaxLength=32
	// +kubebuilder:validation:XValidation:rule="self.matches('^([0-9]+([.][0-9]+)?(ms|s|m|h))+$')",message="must be a duration such as 30m or 63h"
	Duration *metav1.Duration `json:"duration,omitempty"`

	// TimeZone is that of the schedule, such as Europe/Berlin. The default is UTC.
	// +optional
	// +kubebuilder:validation:MaxLength=64
	TimeZone string `json:"timeZone,omitempty"`

	// From is when a single freeze begins. Without it, it has begun.
	// +optional
	From *metav1.Time `json:"from,omitempty"`

	// Until is when a single freeze ends.
	// +optional
	Until *metav1.Time `json:"until,omitempty"`

	// Reason is shown to whoever is held.
	// +optional
	// +kubebuilder:validation:MaxLength=256
	Reason string `json:"reason,omitempty"`
}

// FreezeStatus is the present freeze, or else the next. Freezes that overlap or touch count as one.
type FreezeStatus struct {
	// Active says that it has begun.
	Active bool `json:"active"`
	// From is when it begins, unless it has.
	// +optional
	From *metav1.Time `json:"from,omitempty"`
	// Until is when it ends. It is left out if the schedules leave no gap that healthgate could find.
	// +optional
	Until *metav1.Time `json:"until,omitempty"`
	// +optional
	Reason string `json:"reason,omitempty"`
}
