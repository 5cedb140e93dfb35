package exceptions

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/gitops"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// prunedSecret is goneReference for a Secret, which healthgate may not read. That an Application
// prunes first and swaps a Secret of its own stands in for the read.
var prunedSecret = Exception{
	ID: "PrunedSecret", AppliesTo: checks.AnyClass, Reads: true, Scope: PerChange,
	Holds: func(ctx context.Context, d Denial) (Ruling, error) {
		if d.Old == nil || d.FieldManager != argoManager && !strings.HasSuffix(d.User.Name, ":"+argoAccount) {
			return Ruling{}, nil
		}
		argoNamespace, _, _ := strings.Cut(strings.TrimPrefix(d.User.Name, "system:serviceaccount:"), ":")
		key, tracked := gitops.ApplicationOf(d.Object, argoNamespace)
		dropped := d.secretsOnlyOf(d.Old, d.Object)
		if !tracked || len(dropped) == 0 {
			return Ruling{}, nil
		}
		note := "Argo CD may have pruned " + dropped[0].String() + ", which the change moves it off"
		// An Argo CD in another cluster keeps its Applications there.
		if !d.User.IsServiceAccount() || d.Kinds.Lookup(gitops.ApplicationKind) == nil {
			return holdsIf(true, note)
		}
		record, err := d.Readers.Live.Source.Get(ctx, key)
		if err != nil {
			return Ruling{}, fmt.Errorf("it could not be checked whether Argo CD has pruned %s: %w", dropped[0], err)
		}
		if record == nil || record.Object == nil {
			return holdsIf(true, note)
		}
		// A pruned Secret soon leaves the status, so the one that takes its place counts too.
		app, swapped := gitops.Application{Object: record.Object}, slices.Concat(dropped, d.secretsOnlyOf(d.Object, d.Old))
		resources := app.Resources()
		own := len(resources) == 0 || slices.ContainsFunc(swapped, func(secret object.Key) bool { return slices.Contains(resources, secret) })
		return holdsIf(own && app.PrunesFirst(), note)
	},
}

func (c *Case) secretsOnlyOf(obj, other *object.Object) (secrets []object.Key) {
	for _, link := range c.linksOnlyOf(obj, other) {
		if link.Target.GroupKind() == kinds.Secret {
			secrets = append(secrets, link.Target)
		}
	}
	return secrets
}
