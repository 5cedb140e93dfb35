package harness

import (
	"context"
	"os"
	"os/exec"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

// Client is one user's access to a cluster.
type Client struct {
	// Kubeconfig is the path of the user's kubeconfig file.
	Kubeconfig string
	// Config has no client-side rate limit.
	Config *rest.Config
	// API knows the types of Kubernetes, CRDs and healthgate, and reads live.
	API       client.WithWatch
	Clientset *kubernetes.Clientset

	cacheDir string
}

// Connect returns a client for a kubeconfig file. kubectl keeps its discovery cache in cacheDir.
func Connect(kubeconfig, cacheDir string) (*Client, error) {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	config.WarningHandlerWithContext = warningCollector{}

	types := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(scheme.AddToScheme, apiextensionsv1.AddToScheme, v1alpha1.AddToScheme)
	if err := builder.AddToScheme(types); err != nil {
		return nil, err
	}
	c := &Client{Kubeconfig: kubeconfig, Config: config, cacheDir: cacheDir}
	if c.API, err = client.NewWithWatch(config, client.Options{Scheme: types}); err != nil {
		return nil, err
	}
	if c.Clientset, err = kubernetes.NewForConfig(config); err != nil {
		return nil, err
	}
	return c, nil
}

// Command prepares a program, such as [Plugin], to run as this user.
func (c *Client) Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = append(os.Environ(), "KUBECONFIG="+c.Kubeconfig, "KUBECACHEDIR="+c.cacheDir)
	return cmd
}

// Kubectl runs the real kubectl as this user, with stdin as its standard input.
func (c *Client) Kubectl(ctx context.Context, stdin string, args ...string) Result {
	kubectl, err := Tool(ctx, "kubernetes", "kubectl")
	if err != nil {
		return Result{Code: -1, Err: err}
	}
	cmd := c.Command(ctx, kubectl, args...)
	cmd.Stdin = strings.NewReader(stdin)
	return Run(cmd)
}
