package serving

import (
	"context"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/admission"
	"github.com/healthgate/healthgate/pkg/decision"
)

// answerDelete warns when a Parent that is in use is deleted.
func (r *replica) answerDelete(ctx context.Context, review *admission.Review) admission.Response {
	engine := r.loader.Engine()
	if engine == nil {
		return admission.Allow()
	}
	requester := &cluster.Requester{Authorizer: r.authorizer, UserJSON: review.UserJSON, Arrived: review.Now, Deadline: review.Deadline}
	decided := decision.DecideDeletion(ctx, engine, &review.Change, decision.Cluster{Cached: r.loader.Index, Access: requester, Dependents: r.loader.Index})
	return admission.Respond(review.Object.Key, decided)
}
