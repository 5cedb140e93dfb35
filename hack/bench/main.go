// Command bench measures the webhook beside an empty controller-runtime webhook and a bare TLS
// handler, on a real API server. It needs Linux. docs/performance.md explains the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"syscall"
	"time"

	"github.com/healthgate/healthgate/test/harness"
)

var (
	gateways   = flag.Int("gateways", 10_000, "Gateways in the cluster")
	objects    = flag.Int("objects", 100_000, "Gateways in the section on scale")
	rounds     = flag.Int("rounds", 5, "rounds of each measurement; the median counts")
	length     = flag.Duration("length", time.Second, "length of a round")
	idleLength = flag.Duration("idle", 6*time.Minute, "how long to count idle requests; the longest watch takes 6 minutes")
	only       = flag.String("only", "", "run only the sections that match this expression")

	peerCommand   = flag.String("peer-command", "", "shell command that runs another webhook against the cluster in $KUBECONFIG")
	peerManifests = flag.String("peer-manifests", "", "file of what that webhook needs in the cluster")
	peerURL       = flag.String("peer-url", "", "where that webhook answers, on loopback. It should deny a route whose Gateway is not accepted")
)

// bench is a cluster, and the webhooks that run beside it.
type bench struct {
	*harness.Cluster
	webhook                 *harness.Webhook
	ours, empty, bare, peer target
	// children holds the processes of the baselines and the peer.
	children map[string]*exec.Cmd
}

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) (err error) {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	b := &bench{children: map[string]*exec.Cmd{}}
	if b.Cluster, err = harness.Start(ctx); err != nil {
		return err
	}
	defer func() {
		for name := range b.children {
			b.kill(name)
		}
		err = errors.Join(err, b.Stop())
	}()
	if err := b.setUp(ctx); err != nil {
		return err
	}
	for _, section := range []struct {
		name string
		run  func(context.Context) error
	}{
		{"start", b.start}, {"routes", b.routes}, {"kinds", b.kinds}, {"freshness", b.freshness}, {"memory", b.memory},
		{"api-server", b.throughAPIServer}, {"gates", b.manyGates}, {"quorum", b.quorum},
		{"team-budgets", b.teamGates}, {"scale", b.scale},
		// These come last, because they leave thousands of objects behind.
		{"denial", b.deniedQuorum}, {"history", b.history}, {"idle", b.idle},
	} {
		if section.name == "start" || wanted.MatchString(section.name) {
			fmt.Printf("\n== %s\n", section.name)
			if err := section.run(ctx); err != nil {
				return fmt.Errorf("%s: %w", section.name, err)
			}
		}
	}
	return nil
}
