package observe

import (
	"context"
	"hash/maphash"
	"log/slog"
	"maps"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/record"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/quota"
)

const (
	// A controller that retries repeats its finding, which is recorded again only after this long.
	repeatAfter = time.Minute
	// The rate and the burst of all findings together, and the most of one request.
	eventsPerSecond, eventBurst, eventsPerRequest = 5, 200, 10
	// The rate and the burst of one namespace's findings, and of its overrides.
	namespaceEventsPerSecond, namespaceEventBurst       = 1, 50
	namespaceOverridesPerSecond, namespaceOverrideBurst = 5, 250
	// pruneRecentAt is the number of remembered findings at which the expired ones are forgotten.
	pruneRecentAt = 1024
	// flushTimeout bounds how long queued Events delay a shutdown.
	flushTimeout = 5 * time.Second
	// maxMessageBytes is the API's limit on the note of an Event.
	maxMessageBytes = 1024
)

var reasons = map[v1alpha1.Action]string{v1alpha1.Deny: "HealthGateDenied", v1alpha1.Warn: "HealthGateWarned", v1alpha1.Audit: "HealthGateAudited"}

// Events records findings on the changed object, for those who never see a warning.
type Events struct {
	// Overrides have their own queue, so that findings cannot crowd them out.
	findings, overrides *recorder
	limiter             *rate.Limiter
	seed                maphash.Seed
	// Each namespace has its share of both queues.
	findingShares, overrideShares *quota.Buckets

	lock sync.Mutex
	// recent holds hashes, so that it keeps no request alive.
	recent map[uint64]time.Time
}

type occurrence struct {
	changed, target object.Key
	action          v1alpha1.Action
	status          health.Status
}

// NewEvents starts writing Events in the background. Run stops it.
func NewEvents(api coreclient.EventsGetter) *Events {
	return &Events{
		findings: newRecorder(api, record.EventAggregatorByReasonFunc), overrides: newRecorder(api, byMessage),
		findingShares: quota.New(namespaceEventBurst, namespaceEventsPerSecond), overrideShares: quota.New(namespaceOverrideBurst, namespaceOverridesPerSecond),
		limiter: rate.NewLimiter(eventsPerSecond, eventBurst), seed: maphash.MakeSeed(), recent: map[uint64]time.Time{},
	}
}

// byMessage combines only equal Events, so that no override hides who made an earlier one.
func byMessage(event *corev1.Event) (aggregateKey, localKey string) {
	aggregateKey, localKey = record.EventAggregatorByReasonFunc(event)
	return aggregateKey + localKey, localKey
}

// Decided queues the Events of a decision. It never waits.
func (e *Events) Decided(change *checks.Change, decided decision.Decision) {
	if change.DryRun {
		return
	}
	if override := decided.Override; override != nil {
		gates := make([]string, len(decided.Overridden))
		for i, g := range decided.Overridden {
			gates[i] = g.Label()
		}
		message := display.Clean(change.User.Name + " overrode " + strings.Join(gates, ", ") + " until " + override.String())
		slog.Info("a denial was overridden", "object", change.Object.String(), "user", change.User.Name, "gates", gates, "override", override.String())
		if namespace := change.Object.Namespace; e.overrideShares.Left(namespace) >= 1 {
			e.overrideShares.Spend(namespace, 1)
			emit(e.overrides, reference(change, decided), "HealthGateOverridden", message)
		}
	}
	for _, finding := range decided.Findings[:min(len(decided.Findings), eventsPerRequest)] {
		if !finding.IsPublic() {
			continue
		}
		admitted := e.admit(occurrence{change.Object.Key, finding.Target, finding.Action, finding.Status}, change.Now)
		if admitted {
			emit(e.findings, reference(change, decided), reasons[finding.Action], finding.PublicMessage())
		}
	}
}

// admit applies the limits before a message is built. The recorder would drop a repeat only after
// the request had paid for it.
func (e *Events) admit(what occurrence, now time.Time) bool {
	hash := maphash.Comparable(e.seed, what)
	e.lock.Lock()
	defer e.lock.Unlock()
	if now.Sub(e.recent[hash]) < repeatAfter || e.findingShares.Left(what.changed.Namespace) < 1 {
		return false
	}
	allowed := e.limiter.Allow()
	if !allowed {
		return false
	}
	e.findingShares.Spend(what.changed.Namespace, 1)
	if len(e.recent) >= pruneRecentAt {
		maps.DeleteFunc(e.recent, func(_ uint64, at time.Time) bool { return now.Sub(at) >= repeatAfter })
	}
	e.recent[hash] = now
	return true
}

func emit(to *recorder, regarding *corev1.ObjectReference, reason, message string) {
	to.Event(regarding, corev1.EventTypeWarning, reason, strings.Clone(strings.ToValidUTF8(message[:min(len(message), maxMessageBytes)], "")))
}

// reference clones its strings, so that a queued Event keeps no request alive.
func reference(change *checks.Change, decided decision.Decision) *corev1.ObjectReference {
	key := change.Object.Clone()
	regarding := &corev1.ObjectReference{APIVersion: strings.Clone(change.Object.APIVersion), Kind: key.Kind, Namespace: key.Namespace, Name: key.Name}
	// Each retry of a denied create has a new UID, which would keep its Events from being aggregated.
	if change.Old != nil || decided.Action() != v1alpha1.Deny {
		regarding.UID = types.UID(strings.Clone(change.Object.UID))
	}
	return regarding
}

// Run returns when ctx has ended and the queued Events are written, or could not be in time.
func (e *Events) Run(ctx context.Context) {
	<-ctx.Done()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
	defer cancel()
	e.stop(ctx)
}

func (e *Events) stop(ctx context.Context) {
	e.overrides.stop(ctx)
	e.findings.stop(ctx)
}
