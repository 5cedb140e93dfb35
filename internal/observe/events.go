package observe

import (
	"cmp"
	"context"
	"crypto/rand"
	"hash/maphash"
	"log/slog"
	"maps"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

const (
	// A controller that retries repeats its finding, which is recorded again only after this long.
	repeatAfter = time.Minute
	// The rate and the burst of all findings together, and the most of one request.
	eventsPerSecond, eventBurst, eventsPerRequest = 5, 200, 10
	// The queue has room past the burst for overrides, which are never rate-limited.
	queueLength  = 1024
	eventTimeout = 10 * time.Second
	// maxMessageBytes is the API's limit on the note of an Event.
	maxMessageBytes = 1024
)

var reasons = map[v1alpha1.Action]string{v1alpha1.Deny: "HealthGateDenied", v1alpha1.Warn: "HealthGateWarned", v1alpha1.Audit: "HealthGateAudited"}

// Events records findings on the changed object, for those who never see a warning.
type Events struct {
	api     coreclient.EventsGetter
	queue   chan *corev1.Event
	limiter *rate.Limiter
	seed    maphash.Seed

	lock sync.Mutex
	// recent holds hashes, so that it keeps no request alive.
	recent map[uint64]time.Time
}

type occurrence struct {
	changed, target object.Key
	action          v1alpha1.Action
	status          health.Status
}

// NewEvents returns a recorder. Run does its writing.
func NewEvents(api coreclient.EventsGetter) *Events {
	return &Events{
		api: api, queue: make(chan *corev1.Event, queueLength), limiter: rate.NewLimiter(eventsPerSecond, eventBurst),
		seed: maphash.MakeSeed(), recent: map[uint64]time.Time{},
	}
}

// Decided queues the Events of a decision. It never waits.
func (e *Events) Decided(change *gate.Change, decision gate.Decision) {
	if change.DryRun {
		return
	}
	if override := decision.Override; override != nil {
		gates := make([]string, len(decision.Overridden))
		for i, g := range decision.Overridden {
			gates[i] = g.Label()
		}
		message := gate.Clean(change.User.Name + " overrode " + strings.Join(gates, ", ") + " until " + override.String())
		slog.Info("a denial was overridden", "object", change.Object.String(), "user", change.User.Name, "gates", gates, "override", override.String())
		e.enqueue(change, "HealthGateOverridden", message)
	}
	for _, finding := range decision.Findings[:min(len(decision.Findings), eventsPerRequest)] {
		if e.admit(occurrence{change.Object.Key, finding.Target, finding.Action, finding.Status}, change.Now) {
			e.enqueue(change, reasons[finding.Action], finding.PublicMessage())
		}
	}
}

func (e *Events) admit(what occurrence, now time.Time) bool {
	hash := maphash.Comparable(e.seed, what)
	e.lock.Lock()
	defer e.lock.Unlock()
	if now.Sub(e.recent[hash]) < repeatAfter || !e.limiter.Allow() {
		return false
	}
	if len(e.recent) >= queueLength {
		maps.DeleteFunc(e.recent, func(_ uint64, at time.Time) bool { return now.Sub(at) >= repeatAfter })
	}
	e.recent[hash] = now
	return true
}

func (e *Events) enqueue(change *gate.Change, reason, message string) {
	key, at := change.Object.Clone(), metav1.NewTime(change.Now)
	event := &corev1.Event{
		ObjectMeta: metav1.ObjectMeta{Namespace: cmp.Or(key.Namespace, metav1.NamespaceDefault), Name: "healthgate." + strings.ToLower(rand.Text())},
		InvolvedObject: corev1.ObjectReference{
			APIVersion: strings.Clone(change.Object.APIVersion), Kind: key.Kind, Namespace: key.Namespace, Name: key.Name,
			UID: types.UID(strings.Clone(change.Object.UID)),
		},
		Type: corev1.EventTypeWarning, Reason: reason, Message: strings.Clone(strings.ToValidUTF8(message[:min(len(message), maxMessageBytes)], "")),
		Source: corev1.EventSource{Component: "healthgate"}, Count: 1, FirstTimestamp: at, LastTimestamp: at,
	}
	select {
	case e.queue <- event:
	default:
	}
}

// Run writes Events until ctx ends and the queue is empty, or a write then fails.
func (e *Events) Run(ctx context.Context) {
	for ctx.Err() == nil || len(e.queue) > 0 {
		select {
		case event := <-e.queue:
			if !e.write(ctx, event) && ctx.Err() != nil {
				return
			}
		case <-ctx.Done():
		}
	}
}

func (e *Events) write(ctx context.Context, event *corev1.Event) bool {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), eventTimeout)
	defer cancel()
	_, err := e.api.Events(event.Namespace).Create(ctx, event, metav1.CreateOptions{})
	if err != nil {
		slog.WarnContext(ctx, "an Event was not recorded", "reason", event.Reason, "cause", err)
	}
	return err == nil
}
