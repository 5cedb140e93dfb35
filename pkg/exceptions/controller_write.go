package exceptions

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/healthgate/healthgate/pkg/checks"
)

// gitOpsAccounts end the names of the service accounts of Flux and Argo CD, which may write anything.
var gitOpsAccounts = append([]string{argoAccount, "argocd-server", "argocd-manager"}, fluxManagers...)

// controllerWrite covers a controller that writes what it owns: a denial would reach only its log.
// Anyone can type an owner reference, so the proof is the right to update the owner's status, or
// its finalizers, which is all that cert-manager may do to a Gateway or an Ingress.
var controllerWrite = Exception{
	ID: "ControllerWrite", AppliesTo: checks.AnyClass, Reads: true, Scope: PerChange,
	Holds: func(ctx context.Context, d Denial) (Ruling, error) {
		owner, owned := d.Object.Controller()
		byGitOps := slices.Contains(gitOpsManagers, d.FieldManager) ||
			slices.ContainsFunc(gitOpsAccounts, func(name string) bool { return strings.HasSuffix(d.User.Name, name) })
		if !owned || !d.User.IsServiceAccount() || byGitOps {
			return Ruling{}, nil
		}
		for _, subresource := range []string{"status", "finalizers"} {
			allowed, err := d.May(ctx, "update", subresource, owner.Key)
			if err != nil {
				return Ruling{}, fmt.Errorf("it could not be checked whether the requester controls the object: %w", err)
			} else if allowed {
				return holdsIf(true, "the controller of its "+owner.Kind+" is writing it")
			}
		}
		return Ruling{}, nil
	},
}
