package view

import (
	"context"
	"sync"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/object"
)

// histories reads each HealthHistory at most once.
type histories struct {
	client *cluster.Client
	// home is healthgate's own namespace, if a gate tells it.
	home string
	// read holds a function that returns the pasts, for each history.Group.
	read sync.Map
}

// past returns what is stored of an object. Where the history is absent, damaged or not the user's to read, the
// object's own timestamps stand in.
func (h *histories) past(ctx context.Context, key object.Key) *history.Past {
	group := history.GroupOf(key)
	pasts, _ := h.read.LoadOrStore(group, sync.OnceValue(func() map[string]*history.Past {
		at := group.StoredAt(h.home)
		if at.Namespace == "" {
			return nil
		}
		obj, _ := h.client.Get(ctx, cluster.HealthHistories, at.Namespace, at.Name)
		if obj == nil {
			return nil
		}
		stored, _ := history.Decode(obj)
		return stored.Pasts
	}))
	return pasts.(func() map[string]*history.Past)()[key.Name]
}
