// Package probe proves, through the API server, that the webhook is being called. A webhook that
// fails open gives no other sign of being dead.
package probe

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"k8s.io/client-go/rest"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/checks"
)

// namePrefix begins the name of the HealthGate whose dry-run creation the webhook answers.
const namePrefix = "healthgate-probe-"

const answerFormat = "healthgate %s is answering; its certificate expires %s"

// ErrNotCalled says that the API server accepted the probe without an answer from the webhook.
var ErrNotCalled = errors.New("the API server got no answer from the webhook, so nothing is being gated")

// Answer is what the webhook says of itself.
type Answer struct {
	Version           string
	CertificateExpiry time.Time
}

// String gives the warning in which the answer travels.
func (a Answer) String() string {
	return fmt.Sprintf(answerFormat, a.Version, a.CertificateExpiry.UTC().Format(time.RFC3339))
}

// Is says whether a change is a probe.
func Is(change *checks.Change) bool {
	return change.DryRun && change.Object.GroupKind() == v1alpha1.HealthGateKind && strings.HasPrefix(change.Object.Name, namePrefix)
}

// Run sends a probe, which stores nothing. It needs the right to create HealthGates in a namespace
// that healthgate does not exempt.
func Run(ctx context.Context, config *rest.Config, namespace string) (answer Answer, err error) {
	client, err := cluster.NewClient(config)
	if err != nil {
		return answer, err
	}
	body := fmt.Sprintf(`{"apiVersion":%q,"kind":%q,"metadata":{"generateName":%q}}`, v1alpha1.GroupVersion, v1alpha1.HealthGateKind.Kind, namePrefix)
	result := client.Request("POST", cluster.HealthGates, namespace).Param("dryRun", "All").
		WarningHandler(rest.NoWarnings{}).Body([]byte(body)).Do(ctx)
	if err := result.Error(); err != nil {
		return answer, err
	}
	for _, warning := range result.Warnings() {
		var expiry string
		_, err := fmt.Sscanf(warning.Text, answerFormat, &answer.Version, &expiry)
		if err == nil {
			answer.CertificateExpiry, err = time.Parse(time.RFC3339, expiry)
			return answer, err
		}
	}
	return Answer{}, ErrNotCalled
}
