// Package signal polls for each HealthSignal and writes the answer to its status, so that no
// admission request waits on a server outside the cluster.
package signal

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/object"
)

const maxPollTime = 10 * time.Second

// Poller keeps the statuses of HealthSignals up to date. Only the leader runs it.
type Poller struct {
	Client *cluster.Client
	// Secrets are those of healthgate's namespace.
	Secrets corev1client.SecretInterface
}

// Run returns when ctx ends. Each signal has a goroutine, so one that hangs holds up no other.
func (p Poller) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	wake := make(cluster.Signal, 1)
	signals := cluster.NewMirror(wake.Raise)
	running.Go(func() { p.Client.Follow(ctx, cluster.Collection{Kind: cluster.HealthSignals}, signals) })

	type version struct {
		uid        types.UID
		generation int64
	}
	stops := map[version]context.CancelFunc{}
	wake.Loop(ctx, func() time.Duration {
		objects, _ := signals.Objects()
		wanted := map[version]bool{}
		for _, obj := range objects {
			key := version{types.UID(obj.UID), obj.Generation}
			wanted[key] = true
			if stops[key] == nil {
				polling, stop := context.WithCancel(ctx)
				stops[key] = stop
				running.Go(func() { p.keepPolling(polling, obj) })
			}
		}
		for key, stop := range stops {
			if !wanted[key] {
				stop()
				delete(stops, key)
			}
		}
		return time.Minute
	})
}

func (p Poller) keepPolling(ctx context.Context, obj *object.Object) {
	var signal v1alpha1.HealthSignal
	if err := obj.Decode(&signal); err != nil {
		slog.ErrorContext(ctx, "a HealthSignal cannot be read", "name", obj.Name, "cause", err)
		return
	}
	logged := ""
	wait.NonSlidingUntilWithContext(ctx, func(ctx context.Context) {
		series, err := p.poll(ctx, signal.Spec)
		if ctx.Err() != nil {
			return
		}
		signal.Status = nextStatus(&signal, series, err, time.Now())
		err = p.write(ctx, &signal)
		if err != nil && err.Error() != logged && ctx.Err() == nil {
			slog.WarnContext(ctx, "the status of a HealthSignal was not written", "name", signal.Name, "cause", err)
		}
		logged = fmt.Sprint(err)
	}, max(signal.Spec.Interval.Duration, time.Second))
}

func (p Poller) poll(ctx context.Context, spec v1alpha1.SignalSpec) ([]series, error) {
	ctx, cancel := context.WithTimeout(ctx, min(spec.Interval.Duration, maxPollTime))
	defer cancel()
	login, err := readCredentials(ctx, p.Secrets, spec.CredentialsSecret)
	if err != nil {
		return nil, err
	}
	return query(ctx, spec.Prometheus, login)
}

// write replaces the status, unless the signal has been changed or created anew since the poll began.
func (p Poller) write(ctx context.Context, signal *v1alpha1.HealthSignal) error {
	patch, err := json.Marshal([]map[string]any{
		{"op": "test", "path": "/metadata/uid", "value": signal.UID},
		{"op": "test", "path": "/metadata/generation", "value": signal.Generation},
		{"op": "add", "path": "/status", "value": signal.Status},
	})
	if err != nil {
		return err
	}
	return p.Client.PatchStatus(ctx, cluster.HealthSignals, "", signal.Name, patch)
}
