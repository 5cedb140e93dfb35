package observe

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/index"
	"github.com/healthgate/healthgate/internal/standing"
	"github.com/healthgate/healthgate/pkg/health"
)

var (
	prerequisites = prometheus.NewDesc("healthgate_prerequisites", "Watched objects, by health.", []string{"group", "kind", "status"}, nil)
	synced        = prometheus.NewDesc("healthgate_watch_in_step", "1 while the watch of a kind can be trusted.", []string{"group", "kind"}, nil)
	unindexed     = prometheus.NewDesc("healthgate_unindexed_objects", "Watched objects that are read live, since their script lags or they are too large.", []string{"group", "kind"}, nil)
	lastEvent     = prometheus.NewDesc("healthgate_watch_last_event_timestamp_seconds", "When a watch last reported.", []string{"group", "kind"}, nil)
	scriptErrors  = prometheus.NewDesc("healthgate_script_errors_total", "Failures of a kind's health script.", []string{"group", "kind"}, nil)
	heldUp        = prometheus.NewDesc("healthgate_held_up_objects", "Objects that are held up, for the root causes that hold up the most. Only on the leading pod.", []string{"group", "kind", "namespace", "name", "status"}, nil)
	signalUnknown = prometheus.NewDesc("healthgate_signal_unknown", "1 while a required HealthSignal is Unknown.", []string{"name"}, nil)
	notReady      = prometheus.NewDesc("healthgate_not_ready", "Gates and rules that are not Ready.", []string{"kind"}, nil)
	expiry        = prometheus.NewDesc("healthgate_certificate_expiry_timestamp_seconds", "When the served certificate expires.", nil, nil)
	leader        = prometheus.NewDesc("healthgate_leader", "1 on the leading pod.", nil, nil)
)

// maxCauses bounds the series of healthgate_held_up_objects.
const maxCauses = 20

// State is a collector of the metrics that are worked out when they are scraped.
type State struct {
	Index    *index.Index
	NotReady func() map[string]int
	Expiry   func() time.Time
	Leading  func() bool
	// Survey returns nil unless the replica leads.
	Survey func() *standing.Survey
}

// Describe implements prometheus.Collector.
func (State) Describe(descriptions chan<- *prometheus.Desc) {
	for _, description := range []*prometheus.Desc{prerequisites, synced, unindexed, lastEvent, scriptErrors, heldUp, notReady, signalUnknown, expiry, leader} {
		descriptions <- description
	}
}

// Collect implements prometheus.Collector.
func (s State) Collect(metrics chan<- prometheus.Metric) {
	gauge := func(description *prometheus.Desc, value int64, labels ...string) {
		metrics <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, float64(value), labels...)
	}
	now := time.Now()
	for _, watch := range s.Index.Watches() {
		group, kind, store := watch.Kind.Group, watch.Kind.Kind, watch.Store()
		if store == nil && watch.Optional.Load() {
			continue
		}
		gauge(synced, oneIf(store != nil), group, kind)
		gauge(lastEvent, watch.LastEvent.Load(), group, kind)
		metrics <- prometheus.MustNewConstMetric(scriptErrors, prometheus.CounterValue, float64(watch.ScriptErrors.Load()), group, kind)
		if store == nil {
			continue
		}
		gauge(unindexed, int64(store.Omitted()), group, kind)
		counts := map[health.Status]int64{}
		for record := range store.All {
			counts[record.At(now).Status]++
			if watch.Kind.GroupKind == v1alpha1.HealthSignalKind {
				gauge(signalUnknown, oneIf(record.At(now).Status == health.Unknown), record.Name)
			}
		}
		for _, status := range health.Statuses {
			gauge(prerequisites, counts[status], group, kind, string(status))
		}
	}
	for kind, count := range s.NotReady() {
		gauge(notReady, int64(count), kind)
	}
	if survey := s.Survey(); survey != nil {
		causes := slices.SortedFunc(maps.Keys(survey.ByCause), func(a, b standing.Cause) int {
			return cmp.Or(cmp.Compare(survey.ByCause[b], survey.ByCause[a]), a.Compare(b.Key))
		})
		for _, cause := range causes[:min(len(causes), maxCauses)] {
			gauge(heldUp, int64(survey.ByCause[cause]), cause.Group, cause.Kind, cause.Namespace, cause.Name, string(cause.Status))
		}
	}
	gauge(expiry, max(s.Expiry().Unix(), 0))
	gauge(leader, oneIf(s.Leading()))
}

func oneIf(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}
