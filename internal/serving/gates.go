package serving

import (
	"context"
	"log/slog"
	"sync"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/probe"
	"github.com/healthgate/healthgate/internal/version"
	"github.com/healthgate/healthgate/pkg/admission"
	"github.com/healthgate/healthgate/pkg/decision"
)

// live is what one request may ask the API server. Most ask nothing.
type live struct {
	session   cluster.Session
	requester cluster.Requester
}

var lives = sync.Pool{New: func() any { return &live{} }}

// answer is the gates' webhook.
func (r *replica) answer(ctx context.Context, review *admission.Review) admission.Response {
	change, engine := &review.Change, r.loader.Engine()
	if probe.Is(change) {
		return admission.Allow(probe.Answer{Version: version.String(), CertificateExpiry: r.credentials.Expiry()}.String())
	}
	if engine == nil {
		return admission.Allow("healthgate did not check this change, because it has not yet loaded its gates")
	}
	reads := lives.Get().(*live)
	defer lives.Put(reads)
	*reads = live{
		cluster.Session{Reader: r.reader, Rules: engine.Rules, Kinds: engine.Kinds, Deadline: review.Deadline, MetadataOnly: engine.MetadataOnly},
		cluster.Requester{Authorizer: r.authorizer, UserJSON: review.UserJSON, Arrived: change.Now, Deadline: review.Deadline},
	}
	decided := decision.Decide(ctx, engine, change, decision.Cluster{
		Cached: r.loader.Index, Live: &reads.session, History: r.pastOf, Access: &reads.requester,
		Dependents: r.loader.Index, Admission: r.passes.For(engine.Rules, change),
	})
	r.metrics.Decided(change, decided)
	r.events.Decided(change, decided)
	if slog.Default().Enabled(ctx, slog.LevelDebug) {
		slog.DebugContext(ctx, "decided", "object", change.Object.String(), "user", change.User.Name, "decision", decided.Action(), "findings", len(decided.Findings))
	}
	return admission.Respond(change.Object.Key, decided)
}
