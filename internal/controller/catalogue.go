package controller

import (
	"context"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/index"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/rules"
)

// rediscoverEvery is how soon an aggregated API is noticed. CRDs are watched, and noticed at once.
const rediscoverEvery = time.Minute

// catalogue knows the cluster's kinds.
type catalogue struct {
	discovered atomic.Pointer[[]kinds.Info]
	// crds is what the watch held when it was last synced.
	crds []*graph.Record
	// custom holds the kinds that have had a CRD. Discovery goes on listing one after it is gone.
	custom map[schema.GroupKind]bool
}

func (c *catalogue) discover(ctx context.Context, client *cluster.Client, changed func()) {
	for ctx.Err() == nil {
		limited, cancel := context.WithTimeout(ctx, rediscoverEvery)
		infos, err := client.Discover(limited)
		cancel()
		if err != nil {
			slog.WarnContext(ctx, "discovery failed", "cause", err)
			cluster.Sleep(ctx, retryAfter)
			continue
		}
		c.discovered.Store(&infos)
		changed()
		cluster.Sleep(ctx, rediscoverEvery)
	}
}

// table returns nil until discovery and the first list of CRDs have been tried.
func (c *catalogue) table(crds *index.Watch) (table *kinds.Table, unhealthy []schema.GroupKind) {
	discovered := c.discovered.Load()
	if discovered == nil || c.custom == nil && starting(crds) {
		return nil, nil
	}
	if c.custom == nil {
		c.custom = map[schema.GroupKind]bool{}
	}
	if store := crds.Store(); store != nil {
		c.crds = slices.Collect(store.All)
	}
	var defined []kinds.Info
	served := map[schema.GroupKind]bool{}
	for _, crd := range c.crds {
		if info := crd.Defines; info != nil && !info.Unserved {
			defined, served[info.GroupKind], c.custom[info.GroupKind] = append(defined, *info), true, true
			if crd.Status != health.Healthy {
				unhealthy = append(unhealthy, info.GroupKind)
			}
		}
	}
	slices.SortFunc(defined, func(a, b kinds.Info) int { return rules.CompareKinds(a.GroupKind, b.GroupKind) })
	present := slices.DeleteFunc(slices.Clone(*discovered), func(info kinds.Info) bool { return c.custom[info.GroupKind] && !served[info.GroupKind] })
	return kinds.NewTable(append(present, defined...)...), unhealthy
}
