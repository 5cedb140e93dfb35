// Package observe tells operators what healthgate does, through metrics and Events.
package observe

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
)

// teamGates is the one label of all HealthGates, whose number is up to tenants.
const teamGates = "(HealthGate)"

// Metrics counts what happens on the request path. No label takes its value from a request.
type Metrics struct {
	Registry *prometheus.Registry

	decisions                    map[v1alpha1.Action]prometheus.Counter
	duration                     prometheus.Histogram
	findings, reasons            *prometheus.CounterVec
	refusals, liveReads          *prometheus.CounterVec
	unchecked, overrides, panics prometheus.Counter
}

// NewMetrics returns the metrics in a registry of their own.
func NewMetrics() *Metrics {
	m := &Metrics{Registry: prometheus.NewRegistry(), decisions: map[v1alpha1.Action]prometheus.Counter{}}
	m.Registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(m.Registry)
	counters := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	decisions := counters("healthgate_decisions_total", "Answers given.", "decision")
	for _, action := range []v1alpha1.Action{v1alpha1.Allow, v1alpha1.Warn, v1alpha1.Deny} {
		m.decisions[action] = decisions.WithLabelValues(string(action))
	}
	m.duration = factory.NewHistogram(prometheus.HistogramOpts{
		Name: "healthgate_admission_duration_seconds", Help: "Time to answer.",
		Buckets: []float64{.0001, .00025, .001, .0025, .01, .025, .1, .25, .5, 1, 2.5, 10},
	})
	m.findings = counters("healthgate_findings_total", "Unhealthy prerequisites that gates acted on.", "gate", "action", "status")
	m.reasons = counters("healthgate_finding_reasons_total", "Findings, by their reason and by the exception that lifted a denial.", "reason", "action", "exception")
	m.refusals = counters("healthgate_bad_requests_total", "Calls refused before any gate saw them.", "reason")
	m.liveReads = counters("healthgate_live_reads_total", "Reads of the API server while a request waited.", "result")
	m.unchecked = counters("healthgate_unchecked_total", "Requests that could not be fully checked.").WithLabelValues()
	m.overrides = counters("healthgate_overrides_total", "Denials that an override let through.").WithLabelValues()
	m.panics = counters("healthgate_internal_errors_total", "Requests on which healthgate itself failed.").WithLabelValues()
	return m
}

// Decided counts a decision.
func (m *Metrics) Decided(change *checks.Change, decided decision.Decision) {
	m.decisions[decided.Action()].Inc()
	m.duration.Observe(time.Since(change.Now).Seconds())
	for _, finding := range decided.Findings {
		m.reasons.WithLabelValues(string(finding.Reason), string(finding.Action), string(finding.Exception)).Inc()
		for _, g := range finding.Gates {
			name := g.Name
			if g.Namespace != "" {
				name = teamGates
			}
			m.findings.WithLabelValues(name, string(finding.Action), string(finding.Status)).Inc()
		}
	}
	if decided.Unchecked() {
		m.unchecked.Inc()
	}
	if decided.Override != nil && !change.DryRun {
		m.overrides.Inc()
	}
}

// Refused implements admission.Observer.
func (m *Metrics) Refused(reason string) { m.refusals.WithLabelValues(reason).Inc() }

// Failed implements admission.Observer.
func (m *Metrics) Failed() { m.panics.Inc() }

// Read counts a live read.
func (m *Metrics) Read(err error) {
	result := "error"
	switch {
	case err == nil:
		result = "ok"
	case apierrors.IsForbidden(err):
		result = "forbidden"
	case errors.Is(err, context.DeadlineExceeded):
		result = "timeout"
	}
	m.liveReads.WithLabelValues(result).Inc()
}
