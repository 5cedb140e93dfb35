package graph

import (
	"context"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// selectedNode is written on a claim by the scheduler, once a pod needs it.
const selectedNode = "volume.kubernetes.io/selected-node"

func awaitsConsumer(obj *object.Object) bool {
	if obj.GroupKind() == kinds.StorageClass {
		return obj.Member("volumeBindingMode").Str == "WaitForFirstConsumer"
	}
	return obj.Member("status").Get("phase").Str == "Pending" && obj.Annotations.Get(selectedNode) == "" && !obj.Member("metadata").Get("deletionTimestamp").Exists()
}

// acceptWaitingClaim calls a claim Healthy that its class will bind only when a pod uses it.
func (g Graph) acceptWaitingClaim(ctx context.Context, a *Assessment) {
	if !a.Record.AwaitsConsumer || a.Status != health.Progressing {
		return
	}
	for _, link := range a.Record.Links {
		if link.Target.GroupKind() != kinds.StorageClass {
			continue
		}
		// A class that cannot be read leaves the claim as it reports itself.
		class, _ := g.Source.Get(ctx, g.Kinds.Scope(link.Target))
		if class != nil && class.AwaitsConsumer {
			a.State = health.State{Status: health.Healthy, Message: "it waits for its first consumer", Since: a.Since}
		}
	}
}
