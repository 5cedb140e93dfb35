package controller

import (
	"context"
	"crypto/rand"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/credentials"
	"github.com/healthgate/healthgate/internal/signal"
	"github.com/healthgate/healthgate/internal/standing"
)

const (
	// fieldManager owns what healthgate writes.
	fieldManager = "healthgate"
	retryAfter   = time.Second
	// recheckEvery bounds how late the leader notices what no watch reports.
	recheckEvery = 10 * time.Second
	writeTimeout = 15 * time.Second
	// leaseRetry costs each replica a request. No answer waits for a leader.
	leaseRetry = 5 * time.Second
)

// Leader writes the webhook configuration, the statuses and the history while this replica holds the lease.
// A replica that loses the lease goes on answering requests.
type Leader struct {
	API         kubernetes.Interface
	Client      *cluster.Client
	Loader      *Loader
	Credentials *credentials.Manager
	Lease       metav1.ObjectMeta
	// Wake is raised when the engine or the credentials change.
	Wake cluster.Signal

	leading atomic.Bool
	survey  atomic.Pointer[standing.Survey]
	// term keeps a new term from starting before the last has ended.
	term sync.Mutex
}

// Leading says whether this replica holds the lease.
func (l *Leader) Leading() bool { return l.leading.Load() }

// Run takes part in leader election until ctx ends, and then releases the lease.
func (l *Leader) Run(ctx context.Context) {
	host, _ := os.Hostname()
	lock := &resourcelock.LeaseLock{
		LeaseMeta: l.Lease, Client: l.API.CoordinationV1(), LockConfig: resourcelock.ResourceLockConfig{Identity: host + "_" + rand.Text()[:8]},
	}
	for ctx.Err() == nil {
		leaderelection.RunOrDie(ctx, leaderelection.LeaderElectionConfig{
			Lock: lock, LeaseDuration: 30 * time.Second, RenewDeadline: 20 * time.Second, RetryPeriod: leaseRetry, ReleaseOnCancel: true,
			Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: l.lead, OnStoppedLeading: func() {}},
		})
	}
}

func (l *Leader) lead(ctx context.Context) {
	l.term.Lock()
	defer l.term.Unlock()
	l.leading.Store(true)
	defer l.leading.Store(false)

	// Statuses have a loop of their own, so that writing many does not hold up the configuration.
	reporter := newReporter(l)
	var reporting sync.WaitGroup
	defer reporting.Wait()
	reporting.Go(func() { reporter.run(ctx) })
	reporting.Go(func() { l.keepSurveying(ctx, reporter.noteSurvey) })
	reporting.Go(func() { l.Loader.Memory.Write(ctx, l.Client, l.Loader.historyUses) })
	reporting.Go(func() { signal.Poller{Client: l.Client, Secrets: l.API.CoreV1().Secrets(l.Lease.Namespace)}.Run(ctx) })

	logged := ""
	l.Wake.Loop(ctx, func() time.Duration {
		current := l.Loader.current.Load()
		if current == nil {
			return recheckEvery
		}
		err := l.configure(ctx, current)
		if isRace(err) || ctx.Err() != nil {
			return retryAfter
		}
		reporter.report(current, err)
		if err == nil {
			logged = ""
			return min(recheckEvery, l.Credentials.NextCheck())
		}
		if err.Error() != logged {
			logged = err.Error()
			slog.ErrorContext(ctx, "the webhook is not configured", "cause", err)
		}
		return retryAfter
	})
}
