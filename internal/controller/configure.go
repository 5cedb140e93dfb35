package controller

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/credentials"
)

// settleTime lets the API servers take up a changed configuration before a gate is called Ready.
const settleTime = 250 * time.Millisecond

// isRace says whether a write failed only because a cache was behind, so that a retry will do.
func isRace(err error) bool {
	return apierrors.IsConflict(err) || errors.Is(err, credentials.ErrNotLoaded)
}

// configure writes the fields of the webhook configuration that the chart leaves out. It never
// creates the object, so deleting that always takes healthgate out of the path.
func (l *Leader) configure(ctx context.Context, current *snapshot) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	stored, err := l.Credentials.Configuration()
	if err != nil {
		return err
	}
	wanted := stored.DeepCopy()
	if err := l.Credentials.Provide(ctx, l.API.CoreV1(), wanted); err != nil {
		return err
	}
	for i := range wanted.Webhooks {
		switch webhook := &wanted.Webhooks[i]; webhook.Name {
		case credentials.GatesWebhook:
			webhook.Rules = current.gateRules()
		case credentials.DeletesWebhook:
			webhook.Rules = current.deleteRules()
		case credentials.ReleasesWebhook:
			webhook.Rules = current.releaseRules()
		case credentials.ConfigWebhook:
			webhook.Rules = configRules()
		}
	}
	if equality.Semantic.DeepEqual(stored.Webhooks, wanted.Webhooks) {
		return nil
	}
	_, err = l.API.AdmissionregistrationV1().ValidatingWebhookConfigurations().Update(ctx, wanted, metav1.UpdateOptions{FieldManager: fieldManager})
	if err != nil {
		return fmt.Errorf("updating the ValidatingWebhookConfiguration: %w", err)
	}
	slog.InfoContext(ctx, "updated the webhook configuration")
	cluster.Sleep(ctx, settleTime)
	return nil
}
