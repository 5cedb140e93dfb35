// Package freeze sets and lifts the freeze of "kubectl healthgate freeze".
package freeze

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// GateName is fixed, so that a second freeze replaces the first.
const GateName = "kubectl-freeze"

const (
	readyTimeout  = 15 * time.Second
	readyInterval = 200 * time.Millisecond
)

// Gate holds the freeze of a namespace, or of the cluster for "".
type Gate struct {
	Client    *cluster.Client
	Namespace string
}

func (g Gate) kind() *kinds.Info {
	if g.Namespace == "" {
		return cluster.ClusterHealthGates
	}
	return cluster.HealthGates
}

// Key names the gate.
func (g Gate) Key() object.Key { return object.NewKey(g.kind().GroupKind, g.Namespace, GateName) }

// Set writes the freeze. It has no start, so it holds at once even if this machine's clock is ahead.
func (g Gate) Set(ctx context.Context, until time.Time, reason string) error {
	freeze, err := json.Marshal(v1alpha1.Freeze{Until: &metav1.Time{Time: until}, Reason: reason})
	if err != nil {
		return err
	}
	body := fmt.Appendf(nil, `{"apiVersion":%q,"kind":%q,"metadata":{"name":%q},"spec":{"freezes":[%s]}}`,
		v1alpha1.GroupVersion, g.kind().Kind, GateName, freeze)
	err = g.Client.Request(http.MethodPatch, g.kind(), g.Namespace).Name(GateName).SetHeader("Content-Type", string(types.ApplyPatchType)).
		Param("fieldManager", "kubectl-healthgate").Param("force", "true").Body(body).Do(ctx).Error()
	if err != nil {
		return fmt.Errorf("writing %s: %w", g.Key(), err)
	}
	return nil
}

// Remove deletes the gate.
func (g Gate) Remove(ctx context.Context) (existed bool, err error) {
	err = g.Client.Request(http.MethodDelete, g.kind(), g.Namespace).Name(GateName).Do(ctx).Error()
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	return err == nil, err
}

// AwaitReady returns "" once the gate is Ready, or after a short while why it is not.
func (g Gate) AwaitReady(ctx context.Context) (whyNot string, err error) {
	for deadline := time.Now().Add(readyTimeout); ; cluster.Sleep(ctx, readyInterval) {
		whyNot, err = g.whyNotReady(ctx)
		if err != nil || whyNot == "" || time.Now().After(deadline) {
			return whyNot, err
		}
	}
}

func (g Gate) whyNotReady(ctx context.Context) (string, error) {
	obj, err := g.Client.Get(ctx, g.kind(), g.Namespace, GateName)
	if err != nil {
		return "", err
	}
	if obj == nil {
		return "", errors.New("it has been deleted")
	}
	var stored struct {
		Status v1alpha1.GateStatus `json:"status"`
	}
	if err := obj.Decode(&stored); err != nil {
		return "", err
	}
	switch ready := meta.FindStatusCondition(stored.Status.Conditions, "Ready"); {
	case ready == nil || ready.ObservedGeneration != obj.Generation:
		return `healthgate has not reported on it; try "kubectl healthgate doctor"`, nil
	case ready.Status != metav1.ConditionTrue:
		return ready.Reason + ": " + ready.Message, nil
	}
	return "", nil
}
