// Command kubectl-healthgate is healthgate's kubectl plugin.
package main

import (
	"context"
	"os"

	_ "k8s.io/client-go/plugin/pkg/client/auth" // Kubeconfigs may name an auth provider.

	"github.com/healthgate/healthgate/internal/plugin"
	"github.com/healthgate/healthgate/pkg/rules"
)

func main() {
	rules.ServeSandbox()
	os.Exit(plugin.Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
}
