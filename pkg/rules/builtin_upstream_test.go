package rules_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	certmanager "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	apiextensions "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"
	gateway "sigs.k8s.io/gateway-api/apis/v1"
	"sigs.k8s.io/yaml"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// shape says whether a path exists in a kind.
type shape func(path object.Path) bool

func typeShape(root reflect.Type) shape {
	return func(path object.Path) bool {
		at := root
		for _, step := range path {
			if at = stepInto(at, step); at == nil {
				return false
			}
		}
		return true
	}
}

func stepInto(t reflect.Type, step string) reflect.Type {
	switch kind := t.Kind(); {
	case kind == reflect.Pointer:
		return stepInto(t.Elem(), step)
	case kind == reflect.Map, kind == reflect.Slice && step == "":
		return t.Elem()
	case kind != reflect.Struct || step == "":
		return nil
	}
	for _, field := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == step {
			return field.Type
		}
	}
	return nil
}

func schemaShape(root apiextensions.JSONSchemaProps) shape {
	return func(path object.Path) bool {
		at := root
		for _, step := range path {
			// A CRD's schema leaves out the fields of metadata.
			if step == "metadata" && path[0] == step {
				return typeShape(reflect.TypeFor[metav1.ObjectMeta]())(path[1:])
			}
			next, found := at.Properties[step]
			if step == "" && at.Items != nil {
				next, found = *at.Items.Schema, true
			}
			if !found {
				return false
			}
			at = next
		}
		return true
	}
}

func readCRDs(t *testing.T, module, pattern string) (crds []apiextensions.CustomResourceDefinition) {
	t.Helper()
	folder, err := exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", module).Output()
	files, _ := filepath.Glob(filepath.Join(strings.TrimSpace(string(folder)), pattern))
	if err != nil || len(files) == 0 {
		t.Fatalf("no CRDs in %s: %v", module, err)
	}
	crds = make([]apiextensions.CustomResourceDefinition, len(files))
	for i, file := range files {
		if err := yaml.Unmarshal([]byte(readFile(t, file)), &crds[i]); err != nil {
			t.Fatal(err)
		}
	}
	return crds
}

func readFile(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// upstreamShapes returns the kinds whose definition is among this module's dependencies.
func upstreamShapes(t *testing.T) map[schema.GroupKind]shape {
	t.Helper()
	shapes := map[schema.GroupKind]shape{
		apiextensions.Kind("CustomResourceDefinition"): typeShape(reflect.TypeFor[apiextensions.CustomResourceDefinition]()),
	}
	for _, version := range []string{"v1", "v2"} {
		for kind, goType := range scheme.Scheme.AllKnownTypes() {
			if kind.Version == version {
				shapes[kind.GroupKind()] = typeShape(goType)
			}
		}
	}
	for _, crd := range slices.Concat(
		readCRDs(t, "sigs.k8s.io/gateway-api", "config/crd/experimental/gateway.networking.k8s.io_*.yaml"),
		readCRDs(t, "github.com/cert-manager/cert-manager", "deploy/crds/cert-manager.io_*.yaml"),
	) {
		for _, version := range crd.Spec.Versions {
			if version.Storage {
				shapes[schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}] = schemaShape(*version.Schema.OpenAPIV3Schema)
			}
		}
	}
	return shapes
}

func pathsOf(spec v1alpha1.RuleSpec) []string {
	paths := slices.Concat(spec.IgnoreChanges, []string{spec.PodTemplate})
	if spec.Provides != nil {
		paths = append(paths, spec.Provides.NamePaths...)
	}
	for _, reference := range spec.References {
		paths = append(paths, reference.Path, reference.HostnamesPath)
		for _, field := range []string{reference.NameField, reference.WeightField} {
			if field != "" {
				paths = append(paths, reference.Path+"."+field)
			}
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

func TestBuiltinPathsExistUpstream(t *testing.T) {
	shapes := upstreamShapes(t)
	for _, document := range rules.Builtin() {
		kind := document.Spec.Target.Schema()
		has := shapes[kind]
		if has == nil {
			// The aggregator's types are not among the dependencies.
			if !strings.Contains(kind.Group, ".") || strings.HasSuffix(kind.Group, ".k8s.io") && kind.Kind != "APIService" || kind.Group == "cert-manager.io" {
				t.Errorf("%s is no kind of its group", kind)
			}
			continue
		}
		for _, text := range pathsOf(document.Spec) {
			if path, err := object.ParsePath(text); err != nil || !has(path) {
				t.Errorf("%s has no %s", kind, text)
			}
		}
	}
}

// A field misspelt in both a script and its cases would pass every other test.
func TestBuiltinCasesUseOnlyUpstreamFields(t *testing.T) {
	shapes := upstreamShapes(t)
	eachVariation(t, func(t *testing.T, v variation) {
		has := shapes[v.rule.Kind]
		if has == nil {
			return
		}
		var check func(path object.Path, value any)
		check = func(path object.Path, value any) {
			if !has(path) {
				t.Errorf("%s has no %s", v.rule.Kind, strings.Join(path, "."))
			}
			switch value := value.(type) {
			case []any:
				for _, item := range value {
					check(append(path, ""), item)
				}
			case map[string]any:
				for name, field := range value {
					check(append(path, name), field)
				}
			}
		}
		delete(v.tree, "metadata")
		check(nil, v.tree)
	})
}

func TestBuiltinScriptsUseUpstreamNames(t *testing.T) {
	for file, names := range map[string][]any{
		"cert-manager.io/Certificate/health.lua":   {certmanager.CertificateConditionReady, certmanager.CertificateConditionIssuing},
		"cert-manager.io/Issuer/health.lua":        {certmanager.IssuerConditionReady},
		"cert-manager.io/ClusterIssuer/health.lua": {certmanager.IssuerConditionReady},
		"cert-manager.io/Certificate/rule.yaml":    {certmanager.IssuerKind, certmanager.ClusterIssuerKind, certmanager.SchemeGroupVersion.Group},
		"lib/gatewayapi.lua":                       {gateway.GatewayReasonPending, gateway.GatewayReasonNotReconciled}, //nolint:staticcheck // Controllers still write it.
		"lib/route.lua":                            {gateway.RouteConditionAccepted, gateway.RouteConditionResolvedRefs, gateway.RouteConditionPartiallyInvalid},
		"lib/gateway.lua": {
			gateway.GatewayConditionProgrammed, gateway.GatewayReasonInvalid, gateway.GatewayReasonAddressNotUsable,
			gateway.GatewayReasonAddressNotAssigned, gateway.GatewayReasonNoResources, gateway.GatewayReasonListenersNotResolved,
			gateway.ListenerConditionConflicted, gateway.ListenerConditionResolvedRefs, gateway.ListenerReasonInvalidRouteKinds,
			gateway.GatewayConditionAccepted, gateway.GatewayReasonInvalidParameters, gateway.GatewayReasonListenersNotValid,
			gateway.ListenerReasonInvalidCertificateRef, gateway.ListenerReasonRefNotPermitted,
			certmanager.IngressIssuerNameAnnotationKey, certmanager.IngressClusterIssuerNameAnnotationKey, certmanager.CertificateIgnoreTLSListeners,
		},
	} {
		words := strings.FieldsFunc(readFile(t, "builtin/"+file), func(r rune) bool { return strings.ContainsRune(" \n\",(){}", r) })
		for _, name := range names {
			text := fmt.Sprint(name)
			if !slices.ContainsFunc(words, func(word string) bool { return word == text || strings.Contains(word, "."+text) }) {
				t.Errorf("%s never mentions %s", file, text)
			}
		}
	}
}
