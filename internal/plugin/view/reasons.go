package view

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

// issuance holds the kinds by which cert-manager issues a Certificate. Each owns the next.
var issuance = []schema.GroupKind{
	{Group: "cert-manager.io", Kind: "Certificate"}, {Group: "cert-manager.io", Kind: "CertificateRequest"},
	{Group: "acme.cert-manager.io", Kind: "Order"}, {Group: "acme.cert-manager.io", Kind: "Challenge"},
}

// Reasons goes on from an unhealthy object to what it owns, which the webhook does not read: a workload's
// pod, or a Certificate's request, Order and Challenge. The last is the root. What the user may not list is left out.
func (v *View) Reasons(ctx context.Context, record *graph.Record) []graph.Assessment {
	if record == nil || record.PodLabels == "" && record.GroupKind() != issuance[0] {
		return nil
	}
	obj := record.Object
	if obj == nil {
		obj, _ = v.Object(ctx, record.Key, "")
	}
	switch {
	case obj == nil:
		return nil
	case obj.GroupKind() == issuance[0]:
		return v.issuanceReasons(ctx, obj)
	}
	return v.podReasons(ctx, obj)
}

// newestFirst lists a kind in a namespace, without the objects that are being deleted.
func (v *View) newestFirst(ctx context.Context, kind schema.GroupKind, namespace string, selector labels.Selector) []*object.Object {
	info := v.Engine.Kinds.Lookup(kind)
	if info == nil {
		return nil
	}
	objects, _ := v.Objects(ctx, info, namespace, selector)
	objects = slices.DeleteFunc(objects, (*object.Object).Deleting)
	slices.SortFunc(objects, func(a, b *object.Object) int { return cmp.Or(b.Created().Compare(a.Created()), a.Compare(b.Key)) })
	return objects
}

func (v *View) issuanceReasons(ctx context.Context, owner *object.Object) (chain []graph.Assessment) {
	for _, kind := range issuance[1:] {
		owned := slices.DeleteFunc(v.newestFirst(ctx, kind, owner.Namespace, labels.Everything()), func(obj *object.Object) bool { return !obj.OwnedBy(owner) })
		if kind != issuance[len(issuance)-1] {
			// Earlier attempts are over, whereas an Order has a Challenge for each name.
			owned = owned[:min(len(owned), 1)]
		}
		var worst graph.Assessment
		for _, obj := range owned {
			if state := issuanceState(obj); state.Severity() > worst.Severity() || worst.Status == "" {
				worst, owner = graph.Assessment{Target: obj.Key, State: state}, obj
			}
		}
		if worst.Fine() {
			break
		}
		chain = append(chain, worst)
	}
	return chain
}

func issuanceState(obj *object.Object) health.State {
	status := obj.Member("status")
	ready := status.Get(`conditions.#(type=="Ready")`)
	phase := cmp.Or(status.Get("state").Str, ready.Get("reason").Str)
	state := health.State{Status: health.Progressing, Message: cmp.Or(status.Get("reason").Str, ready.Get("message").Str, phase)}
	switch phase {
	case "valid", "Issued":
		state.Status = health.Healthy
	case "invalid", "errored", "expired", "Failed", "Denied":
		state.Status = health.Degraded
	}
	return state
}
