package harness

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Webhook is one healthgate process. Its addresses stay the same through restarts.
type Webhook struct {
	// Address, MetricsAddress and ProbeAddress are each a "127.0.0.1:port".
	Address, MetricsAddress, ProbeAddress string
	// Args are those of the next Start.
	Args []string
	// MemoryLimit is the chart's, in bytes. The process is told of it, but nothing enforces it.
	MemoryLimit int64
	// Account is the chart's ServiceAccount.
	Account *Client
	// LogPath is the file to which every run appends its output.
	LogPath string

	cluster *Cluster
	program string
	cmd     *exec.Cmd
	exited  chan struct{}
}

func newWebhook(cluster *Cluster, noRace bool) (*Webhook, error) {
	build := buildWebhook
	if raceDetector && !noRace {
		build = buildRaceWebhook
	}
	program, err := build()
	if err != nil {
		return nil, err
	}
	w := &Webhook{cluster: cluster, program: program, LogPath: fmt.Sprintf("%s/healthgate-%d.log", cluster.Dir, len(cluster.webhooks))}
	for _, address := range []*string{&w.Address, &w.MetricsAddress, &w.ProbeAddress} {
		if *address, err = FreeAddress(); err != nil {
			return nil, err
		}
	}
	return w, nil
}

func (w *Webhook) loopbackArgs() []string {
	host, port, _ := strings.Cut(w.Address, ":")
	return []string{
		"--kubeconfig=" + w.Account.Kubeconfig, "--host=" + host, "--port=" + port,
		"--metrics-address=" + w.MetricsAddress, "--probe-address=" + w.ProbeAddress, "--shutdown-delay=0s",
	}
}

// Replica returns a second process of the same installation, not yet started. The API server does not call it.
func (w *Webhook) Replica() (*Webhook, error) {
	replica, err := newWebhook(w.cluster, false)
	if err != nil {
		return nil, err
	}
	replica.Account, replica.MemoryLimit = w.Account, w.MemoryLimit
	replica.Args = slices.Concat(w.Args, replica.loopbackArgs())
	w.cluster.webhooks = append(w.cluster.webhooks, replica)
	return replica, nil
}

// Start starts the process and waits until it says that it is ready.
func (w *Webhook) Start(ctx context.Context) error {
	if w.cmd != nil {
		return errors.New("the webhook is already started")
	}
	log, err := os.OpenFile(w.LogPath, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()

	// The process outlives this call, and leaves Ctrl-C to whoever will stop it.
	cmd := exec.CommandContext(context.WithoutCancel(ctx), w.program, w.Args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Env = append(os.Environ(), fmt.Sprint("MEMORY_LIMIT=", w.MemoryLimit), "GORACE=atexit_sleep_ms=0")
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return err
	}
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	exited := make(chan struct{})
	w.cmd, w.exited = cmd, exited
	go func() {
		_ = cmd.Wait() // Stop reads the outcome from ProcessState
		close(exited)
		cancel()
	}()

	if err := Await(running, func() error { return w.Ready(running) }); err != nil {
		return fmt.Errorf("the webhook is not ready: %w\n%s", err, tail(w.LogPath))
	}
	return nil
}

// Stop ends the process as the kubelet does, and reports an unclean exit or a data race.
func (w *Webhook) Stop() error {
	state := w.end(syscall.SIGTERM)
	if _, race, found := strings.Cut(w.Log(), "WARNING: DATA RACE"); found {
		return fmt.Errorf("the webhook has a data race:%.8000s", race)
	}
	if state != nil && !state.Success() {
		return fmt.Errorf("the webhook ended with %s\n%s", state, tail(w.LogPath))
	}
	return nil
}

// Kill ends the process at once.
func (w *Webhook) Kill() { w.end(syscall.SIGKILL) }

func (w *Webhook) end(signal os.Signal) *os.ProcessState {
	cmd := w.cmd
	if cmd == nil {
		return nil
	}
	w.cmd = nil
	_ = cmd.Process.Signal(signal) // fails only if it has already ended
	stuck := time.AfterFunc(30*time.Second, func() { _ = cmd.Process.Kill() })
	defer stuck.Stop()
	<-w.exited
	return cmd.ProcessState
}

// PID returns the ID of the started process.
func (w *Webhook) PID() int { return w.cmd.Process.Pid }

// Log returns all that the webhook has printed.
func (w *Webhook) Log() string {
	content, _ := os.ReadFile(w.LogPath) // absent before the first start
	return string(content)
}

// Ready asks the readiness probe once.
func (w *Webhook) Ready(ctx context.Context) error {
	_, err := get(ctx, "http://"+w.ProbeAddress+"/readyz")
	return err
}

// MetricsURL returns where the metrics are served.
func (w *Webhook) MetricsURL() string { return "http://" + w.MetricsAddress + "/metrics" }

// Metrics returns the metrics in Prometheus's text format.
func (w *Webhook) Metrics(ctx context.Context) (string, error) { return get(ctx, w.MetricsURL()) }

// Endpoint returns the URL, secret path included, at which the API server calls the gates,
// and the PEM certificates that it trusts there.
func (w *Webhook) Endpoint(ctx context.Context) (url string, ca []byte, err error) {
	configuration, err := w.cluster.Clientset.AdmissionregistrationV1().ValidatingWebhookConfigurations().Get(ctx, Name, metav1.GetOptions{})
	if err != nil {
		return "", nil, err
	}
	gates := configuration.Webhooks[0].ClientConfig
	return *gates.URL, gates.CABundle, nil
}

func get(ctx context.Context, url string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s: %s", url, response.Status, body)
	}
	return string(body), err
}
