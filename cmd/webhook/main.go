// Command webhook is healthgate's admission webhook. Its program is named healthgate.
package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/healthgate/healthgate/internal/probe"
	"github.com/healthgate/healthgate/internal/serving"
	"github.com/healthgate/healthgate/internal/version"
	"github.com/healthgate/healthgate/pkg/rules"
)

func main() {
	rules.ServeSandbox()
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	err := newCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func newCommand() *cobra.Command {
	var f flags
	command := &cobra.Command{
		Use: "healthgate", Short: "Warn about or deny changes whose prerequisites are unhealthy", Version: version.String(),
		Args: cobra.NoArgs, SilenceUsage: true, CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE: func(command *cobra.Command, _ []string) error { return serve(command.Context(), &f) },
	}
	f.register(command)
	command.AddCommand(&cobra.Command{
		Use: "probe", Short: "Prove, by a dry run in --namespace, that the API server calls the webhook", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return runProbe(command.Context(), &f) },
	})
	return command
}

func connect(kubeconfig string) (*rest.Config, error) {
	if kubeconfig == "" {
		return rest.InClusterConfig()
	}
	return clientcmd.BuildConfigFromFlags("", kubeconfig)
}

func serve(ctx context.Context, f *flags) error {
	if err := f.complete(); err != nil {
		return err
	}
	handler := slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: f.logLevel})
	slog.SetDefault(slog.New(handler))
	klog.SetSlogLogger(slog.Default())
	log.SetLogger(logr.FromSlogHandler(handler))
	defer tuneMemory()()

	config, err := connect(f.kubeconfig)
	if err != nil {
		return err
	}
	slog.Info("starting", "version", version.String())
	return serving.Run(ctx, config, f.Options)
}

func runProbe(ctx context.Context, f *flags) error {
	config, err := connect(f.kubeconfig)
	if err != nil {
		return err
	}
	answer, err := probe.Run(ctx, config, f.Installation.Namespace)
	if err == nil {
		fmt.Println(answer)
	}
	return err
}
