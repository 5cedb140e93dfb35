package harness

import (
	"context"
	"fmt"
	"os/exec"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	authenticationv1 "k8s.io/api/authentication/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

const (
	// Name is that of the release, and so of its webhook configuration, Deployment, Lease and ServiceAccount.
	Name = "healthgate"
	// Namespace is the release's.
	Namespace = "healthgate-system"
)

// Release says how to install healthgate.
type Release struct {
	// Set holds Helm's --set values, such as "webhook.failurePolicy=Fail".
	Set []string
	// Args follow the chart's arguments, and so override them.
	Args []string
	// NoRace runs the ordinary build even under the race detector, to measure memory or time.
	NoRace bool
}

// Render returns what "helm template" makes of the chart with the given arguments.
func Render(ctx context.Context, args ...string) (string, error) {
	helm, err := Tool(ctx, "helm", "helm")
	if err != nil {
		return "", err
	}
	dependOn("charts")
	args = append([]string{"template", Name, Path("charts/healthgate"), "--namespace", Namespace}, args...)
	result := Run(exec.CommandContext(ctx, helm, args...))
	return result.Stdout, result.Err
}

// Install applies the chart, starts the webhook, and waits until it and its gates are ready.
func (c *Cluster) Install(ctx context.Context, release Release) (*Webhook, error) {
	webhook, err := c.Prepare(ctx, release)
	if err != nil {
		return nil, err
	}
	if err := webhook.Start(ctx); err != nil {
		return nil, err
	}
	if err := c.AwaitReady(ctx); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, tail(webhook.LogPath))
	}
	return webhook, nil
}

// Prepare applies the chart, with a loopback URL in place of the Service, and starts nothing.
func (c *Cluster) Prepare(ctx context.Context, release Release) (*Webhook, error) {
	webhook, err := newWebhook(c, release.NoRace)
	if err != nil {
		return nil, err
	}
	args := []string{"--include-crds", "--no-hooks"}
	for _, value := range release.Set {
		args = append(args, "--set", value)
	}
	manifests, err := Render(ctx, args...)
	if err != nil {
		return nil, err
	}

	var deployment appsv1.Deployment
	namespace := "{apiVersion: v1, kind: Namespace, metadata: {name: " + Namespace + "}}"
	err = each("---\n"+namespace+"\n---\n"+manifests, func(object *unstructured.Unstructured) error {
		switch object.GetKind() {
		case "Deployment":
			if err := runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &deployment); err != nil {
				return err
			}
		case "ValidatingWebhookConfiguration":
			for _, entry := range object.Object["webhooks"].([]any) {
				entry.(map[string]any)["clientConfig"] = map[string]any{"url": "https://" + webhook.Address}
			}
		}
		return c.ApplyObject(ctx, object)
	})
	if err != nil {
		return nil, fmt.Errorf("installing the chart: %w", err)
	}

	pod := deployment.Spec.Template.Spec
	if webhook.Account, err = c.ServiceAccount(ctx, Namespace, pod.ServiceAccountName); err != nil {
		return nil, err
	}
	webhook.MemoryLimit = pod.Containers[0].Resources.Limits.Memory().Value()
	webhook.Args = append(append(pod.Containers[0].Args, webhook.loopbackArgs()...), release.Args...)
	c.webhooks = append(c.webhooks, webhook)
	return webhook, nil
}

// ServiceAccount returns a client with a real token of an existing ServiceAccount.
func (c *Cluster) ServiceAccount(ctx context.Context, namespace, name string) (*Client, error) {
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(7 * 24 * 3600))}}
	token, err := c.Clientset.CoreV1().ServiceAccounts(namespace).CreateToken(ctx, name, request, metav1.CreateOptions{})
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.LoadFromFile(c.Kubeconfig)
	if err != nil {
		return nil, err
	}
	config.AuthInfos[config.Contexts[config.CurrentContext].AuthInfo] = &clientcmdapi.AuthInfo{Token: token.Status.Token}
	kubeconfig, err := clientcmd.Write(*config)
	if err != nil {
		return nil, err
	}
	return c.connect(kubeconfig)
}

// AllowReading lets the webhook get, list and watch more resources of an API group, through a
// ClusterRole and a binding named "read-" and the group. It stands in for role aggregation.
func (w *Webhook) AllowReading(ctx context.Context, group string, resources ...string) error {
	return w.cluster.Apply(ctx, fmt.Sprintf(`
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: read-%[1]s}
rules: [{apiGroups: [%[1]q], resources: ["%[2]s"], verbs: [get, list, watch]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: read-%[1]s}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: read-%[1]s}
subjects: [{kind: ServiceAccount, namespace: %[3]s, name: %[4]s}]
`, group, strings.Join(resources, `", "`), Namespace, Name))
}
