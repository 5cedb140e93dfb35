package exceptions

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/pkg/checks"
)

// The field manager and the service account of Argo CD's controller.
const (
	argoManager = "argocd-controller"
	argoAccount = "argocd-application-controller"
)

// The field managers of Flux's and Argo CD's controllers.
var (
	fluxManagers   = []string{"kustomize-controller", "helm-controller"}
	gitOpsManagers = append([]string{argoManager}, fluxManagers...)
)

// gitOpsDryRun covers the dry run of a whole batch, which Flux and Argo CD give up on one denial,
// the repair included.
var gitOpsDryRun = Exception{
	ID: "GitOpsDryRun", AppliesTo: checks.AnyClass,
	Holds: func(_ context.Context, d Denial) (Ruling, error) {
		return holdsIf(d.DryRun && slices.Contains(gitOpsManagers, d.FieldManager), "a refused dry run would stop the whole sync")
	},
}
