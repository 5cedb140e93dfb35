package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-logr/logr"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// Cluster is a kube-apiserver with its etcd. Its own client is a cluster administrator.
type Cluster struct {
	*Client
	// Dir holds kubeconfigs and logs, and is removed by Stop.
	Dir string

	plane    envtest.ControlPlane
	log      *os.File
	webhooks []*Webhook
}

// Start starts an empty cluster. Flags, each as "--name=value", go to the API server.
func Start(ctx context.Context, flags ...string) (*Cluster, error) {
	log.SetLogger(logr.Discard())
	dir, err := os.MkdirTemp("", "healthgate-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{Dir: dir}
	if err := c.start(ctx, flags); err != nil {
		return nil, errors.Join(fmt.Errorf("starting the cluster: %w", err), c.Stop())
	}
	return c, nil
}

func (c *Cluster) start(ctx context.Context, flags []string) error {
	assets, err := Tool(ctx, "kubernetes", "")
	if err != nil {
		return err
	}
	if c.log, err = os.Create(filepath.Join(c.Dir, "kube-apiserver.log")); err != nil {
		return err
	}
	c.plane.Etcd = &envtest.Etcd{Path: filepath.Join(assets, "etcd"), StartTimeout: patience}
	// A directory of ours keeps certificates and tokens valid through a restart.
	c.plane.APIServer = &envtest.APIServer{
		Path: filepath.Join(assets, "kube-apiserver"), CertDir: c.Dir, StartTimeout: patience, Err: c.log,
	}
	args := c.plane.APIServer.Configure()
	// Open watches would otherwise hold up a stop for a minute.
	args.Set("shutdown-watch-termination-grace-period", "1s")
	// With these it also starts on a machine that has no network.
	args.Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	for _, flag := range flags {
		name, value, _ := strings.Cut(strings.TrimPrefix(flag, "--"), "=")
		args.Set(name, value)
	}
	if err := c.plane.Start(); err != nil {
		return fmt.Errorf("%w\n%s", err, tail(c.log.Name()))
	}
	if c.Client, err = c.User("admin", "system:masters"); err != nil {
		return err
	}
	return c.awaitReady(ctx)
}

func (c *Cluster) awaitReady(ctx context.Context) error {
	return Await(ctx, func() error { return c.Clientset.RESTClient().Get().AbsPath("/readyz").Do(ctx).Error() })
}

// User returns a client that authenticates with the given name and groups. RBAC grants it nothing yet.
func (c *Cluster) User(name string, groups ...string) (*Client, error) {
	user, err := c.plane.AddUser(envtest.User{Name: name, Groups: groups}, nil)
	if err != nil {
		return nil, err
	}
	kubeconfig, err := user.KubeConfig()
	if err != nil {
		return nil, err
	}
	return c.connect(kubeconfig)
}

func (c *Cluster) connect(kubeconfig []byte) (*Client, error) {
	dir, err := os.MkdirTemp(c.Dir, "user-")
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, "kubeconfig")
	if err := os.WriteFile(path, kubeconfig, 0o600); err != nil {
		return nil, err
	}
	return Connect(path, dir)
}

// StopAPIServer stops the API server and leaves etcd and the webhook running.
func (c *Cluster) StopAPIServer() error {
	return c.plane.APIServer.Stop()
}

// StartAPIServer starts a stopped API server again, with the same port, data and credentials.
func (c *Cluster) StartAPIServer(ctx context.Context) error {
	if err := c.plane.APIServer.Start(); err != nil {
		return err
	}
	return c.awaitReady(ctx)
}

// Stop ends every process and removes Dir. It reports a webhook that crashed or raced.
func (c *Cluster) Stop() error {
	var errs []error
	for _, webhook := range c.webhooks {
		errs = append(errs, webhook.Stop())
	}
	errs = append(errs, c.plane.Stop())
	if c.log != nil {
		errs = append(errs, c.log.Close())
	}
	return errors.Join(append(errs, os.RemoveAll(c.Dir))...)
}

// tail returns the end of a log, for an error message.
func tail(path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		return err.Error()
	}
	return string(content[max(0, len(content)-8000):])
}
