package serving

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/helm"
	"github.com/healthgate/healthgate/pkg/admission"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/release"
)

// maxConcurrentReleases bounds the memory of unpacked releases.
const maxConcurrentReleases = 4

var errBusy = errors.New("too many releases are being judged")

// answerRelease is the webhook that sees Helm create a release's Secret.
func (r *replica) answerRelease(ctx context.Context, review *admission.Review) admission.Response {
	engine := r.loader.Engine()
	if engine == nil || review.Old != nil || !release.IsPending(review.Object) || engine.Exempts(&review.Change) {
		return admission.Allow()
	}
	// The last fifth of the time is for storing the pass.
	request := helm.Request{Now: review.Now, Deadline: review.Deadline.Add(-time.Until(review.Deadline) / 5)}
	judging, cancel := context.WithDeadline(ctx, request.Deadline)
	defer cancel()
	if r.releases.Acquire(judging, 1) != nil {
		return helm.NotJudged(errBusy)
	}
	defer r.releases.Release(1)
	var err error
	request.Release, err = release.Unpack(review.Object)
	if err := errors.Join(err, json.Unmarshal([]byte(review.UserJSON), &request.User)); err != nil {
		return helm.NotJudged(err)
	}
	// A release has more objects than one request may read, so this session is bounded by time alone.
	session := &cluster.Session{Reader: r.reader, Rules: engine.Rules, Kinds: engine.Kinds, MetadataOnly: engine.MetadataOnly}
	requester := &cluster.Requester{Authorizer: r.authorizer, UserJSON: review.UserJSON, Arrived: review.Now, Deadline: request.Deadline}
	judged := helm.Judge(judging, engine, request, session, decision.Cluster{Cached: r.loader.Index, Live: session, History: r.pastOf, Access: requester})
	if judged.Refuses() {
		for _, denied := range judged.Denied {
			denied.Change.DryRun = review.DryRun
			r.metrics.Decided(denied.Change, denied.Decision)
			r.events.Decided(denied.Change, denied.Decision)
		}
	}
	response := judged.Respond(request.Name)
	if response.Allowed && !review.DryRun && len(judged.Pass.Writes) > 0 {
		storing, cancel := context.WithDeadline(ctx, review.Deadline)
		defer cancel()
		if err := r.passes.Store(storing, request, review.Object.Namespace, judged.Pass); err != nil {
			r.metrics.Failed()
			response.Warnings = append(response.Warnings, "the objects of this release may still be denied one by one: "+err.Error())
		}
	}
	return response
}
