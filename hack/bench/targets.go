package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"

	"k8s.io/client-go/util/cert"

	"github.com/healthgate/healthgate/test/harness"
)

// target is a running webhook.
type target struct {
	name string
	url  *url.URL
	pid  int
}

func newTarget(name, address string, pid int) (target, error) {
	parsed, err := url.Parse(address)
	if err == nil && !net.ParseIP(parsed.Hostname()).IsLoopback() {
		err = fmt.Errorf("%s is not on a loopback address", name)
	}
	return target{name, parsed, pid}, err
}

func (b *bench) launch(name string, cmd *exec.Cmd) error {
	err := cmd.Start()
	if err == nil {
		b.children[name] = cmd
	}
	return err
}

func (b *bench) kill(name string) {
	if cmd := b.children[name]; cmd != nil {
		_, _ = cmd.Process.Kill(), cmd.Wait()
		delete(b.children, name)
	}
}

func (b *bench) startBaselines(ctx context.Context) error {
	program := filepath.Join(b.Dir, "baseline")
	chain, key, err := cert.GenerateSelfSignedCertKey("localhost", nil, nil)
	address, addressErr := harness.FreeAddress()
	err = errors.Join(err, addressErr, os.WriteFile(filepath.Join(b.Dir, "tls.crt"), chain, 0o600), os.WriteFile(filepath.Join(b.Dir, "tls.key"), key, 0o600),
		harness.Run(exec.CommandContext(ctx, "go", "build", "-o", program, harness.Path("hack/bench/baseline"))).Err)
	if err != nil {
		return err
	}
	_, port, _ := net.SplitHostPort(address)
	cmd := exec.CommandContext(ctx, program, "-port", port, "-certificates", b.Dir)
	if err := b.launch("baseline", cmd); err != nil {
		return err
	}
	if b.empty, err = newTarget("empty", "https://"+address+"/empty", cmd.Process.Pid); err == nil {
		b.bare, err = newTarget("bare", "https://"+address+"/bare", cmd.Process.Pid)
	}
	return err
}

func (b *bench) startPeer(ctx context.Context) (err error) {
	// With exec, the shell's process is the peer's.
	cmd := b.Command(ctx, "sh", "-c", "exec "+*peerCommand)
	if err = b.launch("peer", cmd); err == nil {
		b.peer, err = newTarget("peer", *peerURL, cmd.Process.Pid)
	}
	return err
}

func (b *bench) startOurs(ctx context.Context) error {
	if err := b.webhook.Start(ctx); err != nil {
		return err
	}
	endpoint, _, err := b.webhook.Endpoint(ctx)
	if err == nil {
		b.ours, err = newTarget("healthgate", endpoint, b.webhook.PID())
	}
	return err
}

// deciders returns the webhooks that look at what they are sent.
func (b *bench) deciders() []target {
	if b.peer.url == nil {
		return []target{b.ours}
	}
	return []target{b.ours, b.peer}
}
