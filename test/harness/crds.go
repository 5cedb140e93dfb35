package harness

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
	_ "sigs.k8s.io/gateway-api/pkg/consts" // keeps the module, whose CRDs are read below, in go.mod
)

// InstallGatewayAPI installs Gateway API's real CRDs for gateway classes, gateways, HTTP routes and
// reference grants, and for any more resources of its standard channel, such as "grpcroutes".
func (c *Client) InstallGatewayAPI(ctx context.Context, more ...string) error {
	return c.InstallCRDs(ctx, "sigs.k8s.io/gateway-api", "config/crd/standard/gateway.networking.k8s.io_%s.yaml",
		append([]string{"gatewayclasses", "gateways", "httproutes", "referencegrants"}, more...)...)
}

// InstallCertManager installs cert-manager's real CRDs for certificates and both kinds of issuer.
func (c *Client) InstallCertManager(ctx context.Context) error {
	return c.InstallCRDs(ctx, "github.com/cert-manager/cert-manager", "deploy/crds/cert-manager.io_%s.yaml",
		"certificates", "clusterissuers", "issuers")
}

// InstallCRDs installs a Go module's CRDs, from the files that a format names for each resource.
func (c *Client) InstallCRDs(ctx context.Context, module, pathFormat string, resources ...string) error {
	dir, err := ModuleDir(ctx, module)
	if err != nil {
		return err
	}
	for _, resource := range resources {
		manifest, err := os.ReadFile(filepath.Join(dir, fmt.Sprintf(pathFormat, resource)))
		if err != nil {
			return err
		}
		err = each(string(manifest), func(crd *unstructured.Unstructured) error {
			for _, version := range crd.Object["spec"].(map[string]any)["versions"].([]any) {
				delete(version.(map[string]any), "selectableFields") // unknown to Kubernetes 1.29
			}
			return c.ApplyObject(ctx, crd)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// ModuleDir returns the directory of a Go module, and downloads it if need be. A module that is not
// in go.mod needs "@version".
func ModuleDir(ctx context.Context, module string) (string, error) {
	cmd := exec.CommandContext(ctx, "go", "mod", "download", "-json", module)
	cmd.Dir = root()
	result := Run(cmd)
	if result.Err != nil {
		return "", fmt.Errorf("%w%s", result.Err, result.Stdout)
	}
	var download struct{ Dir string }
	err := json.Unmarshal([]byte(result.Stdout), &download)
	return download.Dir, err
}

func (c *Client) awaitCRD(ctx context.Context, name string) error {
	return Await(ctx, func() error {
		var crd apiextensionsv1.CustomResourceDefinition
		if err := c.API.Get(ctx, client.ObjectKey{Name: name}, &crd); err != nil {
			return err
		}
		if apihelpers.IsCRDConditionFalse(&crd, apiextensionsv1.NamesAccepted) {
			return nil
		}
		if !apihelpers.IsCRDConditionTrue(&crd, apiextensionsv1.Established) {
			return fmt.Errorf("not established: %v", crd.Status.Conditions)
		}
		version, err := apihelpers.GetCRDStorageVersion(&crd)
		if err != nil {
			return err
		}
		_, err = c.API.RESTMapper().RESTMapping(schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}, version)
		return err
	})
}
