// Package serving runs one replica of the webhook.
package serving

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/controller"
	"github.com/healthgate/healthgate/internal/credentials"
	"github.com/healthgate/healthgate/internal/helm"
	"github.com/healthgate/healthgate/internal/observe"
	"github.com/healthgate/healthgate/internal/version"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
)

// readTimeout ends a live read that every request has long given up on.
const readTimeout = 10 * time.Second

// Options configure a replica.
type Options struct {
	Installation v1alpha1.Installation
	Credentials  credentials.Options
	Lease        string

	Host                         string
	Port                         int
	ClientCAFile                 string
	MetricsAddress, ProbeAddress string
	// ShutdownDelay is how long the replica serves after it is told to stop.
	ShutdownDelay time.Duration
}

type replica struct {
	Options
	client      *cluster.Client
	reader      *cluster.Reader
	authorizer  *cluster.Authorizer
	loader      *controller.Loader
	leader      *controller.Leader
	crds        *controller.CRDInstaller
	credentials *credentials.Manager
	pastOf      history.Source
	passes      *helm.Passes
	releases    *semaphore.Weighted
	metrics     *observe.Metrics
	events      *observe.Events

	triedCRDs, wasReady, stopping atomic.Bool
	// unready holds the cause that was last logged.
	unready atomic.Value
}

func newReplica(config *rest.Config, options Options) (*replica, error) {
	config = rest.CopyConfig(config)
	// Live reads have caps of their own, and compressing a list costs more than it saves.
	config.QPS, config.DisableCompression, config.WarningHandler = -1, true, rest.NoWarnings{}
	api, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	crds, err := controller.EmbeddedCRDs()
	if err != nil {
		return nil, err
	}
	r := &replica{Options: options, metrics: observe.NewMetrics(), events: observe.NewEvents(api.CoreV1())}
	r.client, err = cluster.NewClient(config)
	if err != nil {
		return nil, err
	}
	wakeLeader, wakeCRDs := cluster.NewSignal(), cluster.NewSignal()
	r.loader = controller.NewLoader(r.client, options.Installation, func() {
		wakeLeader.Raise()
		wakeCRDs.Raise()
	})
	r.crds = &controller.CRDInstaller{Client: r.client, CRDs: crds, Index: r.loader.Index, Wake: wakeCRDs, Version: version.String()}
	r.credentials = credentials.NewManager(options.Credentials, wakeLeader.Raise)
	r.leader = &controller.Leader{
		API: api, Client: r.client, Loader: r.loader, Credentials: r.credentials, Wake: wakeLeader,
		Lease: metav1.ObjectMeta{Namespace: options.Installation.Namespace, Name: options.Lease},
	}
	r.passes, r.releases = helm.NewPasses(r.client, options.Installation.Namespace), semaphore.NewWeighted(maxConcurrentReleases)
	r.pastOf = r.loader.Memory.Past
	r.reader = &cluster.Reader{Client: r.client, Timeout: readTimeout, Budget: health.NewBudget(), History: r.pastOf, Judged: r.loader.Index.Judged, Cached: r.loader.Index.Cached, Observe: r.metrics.Read}
	r.authorizer = &cluster.Authorizer{Reviews: api.AuthorizationV1().SubjectAccessReviews(), Timeout: readTimeout}
	state := observe.State{Index: r.loader.Index, NotReady: r.loader.NotReady, Expiry: r.credentials.Expiry, Leading: r.leader.Leading, Survey: r.leader.Survey}
	return r, r.metrics.Registry.Register(state)
}

// Run serves until ctx ends, and then for the shutdown delay.
func Run(ctx context.Context, config *rest.Config, options Options) error {
	r, err := newReplica(config, options)
	if err != nil {
		return err
	}
	// Watches and Events stop only after the last request is answered. The lease is released first.
	var background sync.WaitGroup
	defer background.Wait()
	watching, stopWatching := context.WithCancel(context.WithoutCancel(ctx))
	defer stopWatching()
	background.Go(func() { r.loader.Run(watching) })
	background.Go(func() { r.credentials.Run(watching, r.client) })
	background.Go(func() {
		r.client.FollowPermissions(watching, r.leader.API.AuthorizationV1().SelfSubjectRulesReviews(), options.Installation.Namespace)
	})
	background.Go(func() { r.events.Run(watching) })

	serving, stopServing := context.WithCancel(watching)
	defer stopServing()
	servers, serving := errgroup.WithContext(serving)
	servers.Go(func() error { return r.serveWebhooks(serving) })
	servers.Go(func() error { return servePlain(serving, r.MetricsAddress, r.metricsHandler()) })
	servers.Go(func() error { return servePlain(serving, r.ProbeAddress, r.probeHandler()) })

	writing, stopWriting := context.WithCancel(ctx)
	defer stopWriting()
	background.Go(func() { r.crds.Run(writing, func() { r.triedCRDs.Store(true) }) })
	background.Go(func() { r.leader.Run(writing) })
	background.Go(func() { r.passes.Sweep(writing, r.leader.Leading) })

	select {
	case <-ctx.Done():
		slog.Info("stopping", "after", r.ShutdownDelay.String())
		r.stopping.Store(true)
		cluster.Sleep(serving, r.ShutdownDelay)
	case <-serving.Done():
	}
	stopServing()
	return servers.Wait()
}

// ready never fails again once it has passed. A replica that has lost the API server still answers
// correctly, and taking every replica out at once would be an outage.
func (r *replica) ready() error {
	if r.wasReady.Load() {
		return nil
	}
	err := errors.Join(r.loader.Ready(), r.credentials.Ready())
	if err == nil && !r.triedCRDs.Load() {
		err = errors.New("the CRDs are being applied")
	}
	if err != nil {
		logged := r.unready.Swap(err.Error())
		if logged != err.Error() {
			slog.Info("not ready", "cause", err.Error())
		}
		return err
	}
	wasReady := r.wasReady.Swap(true)
	if !wasReady {
		slog.Info("ready")
	}
	return nil
}
