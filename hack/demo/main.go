// Command demo shows healthgate at work on a real API server, and fails if it answers wrongly.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/healthgate/healthgate/test/harness"
)

func main() {
	keep := flag.Bool("keep", false, "leave the cluster running until Ctrl-C")
	flag.Parse()
	if err := run(*keep); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(keep bool) (err error) {
	// With SIGPIPE caught, "make demo | head" still stops the servers.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	defer stop()

	plugin, err := harness.Plugin()
	if err != nil {
		return err
	}
	kubectl, err := harness.Tool(ctx, "kubernetes", "kubectl")
	if err != nil {
		return err
	}
	helm, err := harness.Tool(ctx, "helm", "helm")
	if err != nil {
		return err
	}
	programs := filepath.Dir(plugin) + ":" + filepath.Dir(kubectl) + ":" + filepath.Dir(helm)
	if err := os.Setenv("PATH", programs+":"+os.Getenv("PATH")); err != nil {
		return err
	}

	fmt.Println("Starting etcd, kube-apiserver and healthgate.")
	cluster, err := harness.Start(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Stop()) }()
	s := stage{cluster: cluster, dir: harness.Path("hack/demo/manifests")}
	if err := s.prepare(ctx); err != nil {
		return err
	}
	for _, scene := range story {
		if err := s.play(ctx, scene); err != nil {
			return err
		}
	}

	if !keep {
		fmt.Println("\nTo try it yourself: make demo ARGS=--keep")
		return nil
	}
	fmt.Printf("\nThe cluster runs until Ctrl-C. In another shell:\n\n  export KUBECONFIG=%q PATH=\"%s:$PATH\"\n  cd %q\n  %s\n",
		cluster.Kubeconfig, programs, s.dir, "kubectl apply --server-side --force-conflicts --subresource=status -f broken-status.yaml")
	<-ctx.Done()
	return nil
}
