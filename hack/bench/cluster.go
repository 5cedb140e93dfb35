package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/test/harness"
)

//go:embed manifests/*.yaml
var manifests embed.FS

func manifest(name string) string {
	content, _ := manifests.ReadFile("manifests/" + name + ".yaml")
	return strings.ReplaceAll(string(content), "NOW", time.Now().UTC().Format(time.RFC3339))
}

// template returns a manifest as JSON, in which to replace words.
func template(name string) string {
	content, _ := yaml.YAMLToJSON([]byte(manifest(name)))
	return string(content)
}

func (b *bench) setUp(ctx context.Context) (err error) {
	fmt.Printf("Starting an API server with %d Gateways.\n", *gateways)
	if err := b.defineKinds(ctx); err != nil {
		return err
	}
	if err := b.Apply(ctx, manifest("prerequisites")); err != nil {
		return err
	}
	if err := b.addGateways(ctx, 0, *gateways); err != nil {
		return err
	}
	if b.webhook, err = b.Install(ctx, harness.Release{}); err != nil {
		return err
	}
	if *peerManifests != "" {
		content, err := os.ReadFile(*peerManifests)
		if err = errors.Join(err, b.Apply(ctx, string(content))); err != nil {
			return err
		}
	}
	return b.startBaselines(ctx)
}

// defineKinds installs every kind that has a built-in rule. HTTPRoute has its real CRD. The others
// take any content, status included, so that an object costs one quick write.
func (b *bench) defineKinds(ctx context.Context) error {
	err := b.InstallCRDs(ctx, "sigs.k8s.io/gateway-api", "config/crd/standard/gateway.networking.k8s.io_%s.yaml", "httproutes", "referencegrants")
	known := state.Kinds(nil, nil)
	for _, rule := range rules.Builtin() {
		// The chart defines healthgate's own kinds.
		if rules.IsWildcard(rule.Spec.Target) || rule.Spec.Target.Group == v1alpha1.Group {
			continue
		}
		kind := known.Lookup(rule.Spec.Target.Schema())
		if _, absent := b.API.RESTMapper().RESTMapping(kind.GroupKind); absent != nil && err == nil {
			scope := map[bool]string{true: "Namespaced", false: "Cluster"}[kind.Namespaced]
			err = b.Apply(ctx, strings.NewReplacer("GROUP", kind.Group, "KIND", kind.Kind, "PLURAL", kind.Plural, "SCOPE", scope).Replace(manifest("crd")))
		}
	}
	return err
}

const gatewaysPath = "/apis/gateway.networking.k8s.io/v1/namespaces/infra/gateways"

// gatewayJSON returns a Gateway that is accepted, or not.
func gatewayJSON(gateway, name string, accepted bool) string {
	status, reason := "False", "InvalidParameters"
	if accepted {
		status, reason = "True", "Accepted"
	}
	return strings.NewReplacer("NAME", name, "STATUS", status, "REASON", reason).Replace(gateway)
}

// gatewaysPerNamespace keeps each namespace within its share of the index, so that every Gateway has a record.
const gatewaysPerNamespace = 5000

func gatewayNamespace(gateway int) string {
	if gateway < gatewaysPerNamespace {
		return "infra"
	}
	return fmt.Sprint("infra-", gateway/gatewaysPerNamespace)
}

// addGateways adds edge-FROM and those after it. Every hundredth is broken.
func (b *bench) addGateways(ctx context.Context, from, to int) error {
	for from < to {
		namespace, batch := gatewayNamespace(from), from/gatewaysPerNamespace
		if err := b.Apply(ctx, "apiVersion: v1\nkind: Namespace\nmetadata: {name: "+namespace+"}"); err != nil {
			return err
		}
		gateway, end := strings.ReplaceAll(template("gateway"), "infra", namespace), min(to, (batch+1)*gatewaysPerNamespace)
		body := func(i int) string { return gatewayJSON(gateway, fmt.Sprint("edge-", i), i%100 != 0) }
		if err := b.createMany(ctx, strings.Replace(gatewaysPath, "infra", namespace, 1), from, end, body); err != nil {
			return err
		}
		from = end
	}
	return nil
}

func (b *bench) createMany(ctx context.Context, path string, from, to int, body func(i int) string) error {
	writers, ctx := errgroup.WithContext(ctx)
	writers.SetLimit(16)
	for i := from; i < to && ctx.Err() == nil; i++ {
		writers.Go(func() error { _, err := b.post(ctx, path, body(i), false); return err })
	}
	return writers.Wait()
}

func (b *bench) post(ctx context.Context, path, body string, dryRun bool) ([]byte, error) {
	request := b.Clientset.RESTClient().Verb(http.MethodPost).AbsPath(path).SetHeader("Content-Type", "application/json")
	if dryRun {
		request.Param("dryRun", "All")
	}
	result := request.Body([]byte(body)).Do(ctx)
	stored, _ := result.Raw()
	return stored, result.Error()
}

// asSent returns an object as the API server sends it to a webhook: with defaults and managedFields.
func (b *bench) asSent(ctx context.Context, obj *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	obj = obj.DeepCopy()
	return obj, b.API.Create(ctx, obj, client.DryRunAll, client.FieldOwner("kubectl-create"))
}
