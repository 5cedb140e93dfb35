package view

import (
	"context"
	"sync"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/kinds"
)

// MarkAbsentSecret makes a result Missing if it is about a Secret that nothing provides or whose provider
// is Healthy, and that a live cluster does not have. The webhook may not know that, but a user may. Only
// the Secret's metadata is asked for.
func (v *View) MarkAbsentSecret(ctx context.Context, result checks.Result) (_ checks.Result, absent bool) {
	l, isLive := v.Cluster.(*live)
	key := result.Target
	if !isLive || key.GroupKind() != kinds.Secret || !result.Met() || !l.serves(kinds.Secret) {
		return result, false
	}
	isAbsent, _ := l.absentSecrets.LoadOrStore(key, sync.OnceValue(func() bool {
		secret, err := l.client.GetNamed(ctx, cluster.Collection{Kind: l.session.Kinds.Lookup(kinds.Secret), Namespace: key.Namespace, Name: key.Name, Metadata: true})
		return secret == nil && err == nil
	}))
	if !isAbsent.(func() bool)() {
		return result, false
	}
	return result.With(graph.Assessment{Target: key, State: health.State{Status: health.Missing}}, nil), true
}
