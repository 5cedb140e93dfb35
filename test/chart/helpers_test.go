// Package chart tests the Helm chart, with the real Helm and a real API server.
package chart

import (
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/healthgate/healthgate/test/harness"
)

var chartDir = harness.Path("charts/healthgate")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func values(variant string) string { return "--values=testdata/values/" + variant + ".yaml" }

// forEachVariant runs a subtest with Helm's arguments for the defaults, and one for each file of values.
func forEachVariant(t *testing.T, test func(t *testing.T, variant string, args ...string)) {
	t.Helper()
	t.Run("default", func(t *testing.T) { test(t, "default") })
	files, err := filepath.Glob("testdata/values/*.yaml")
	must(t, err)
	for _, file := range files {
		variant := strings.TrimSuffix(filepath.Base(file), ".yaml")
		t.Run(variant, func(t *testing.T) { test(t, variant, values(variant)) })
	}
}

func render(t *testing.T, args ...string) []*unstructured.Unstructured {
	t.Helper()
	manifests, err := harness.Render(t.Context(), args...)
	must(t, err)
	objects, err := harness.Decode(manifests)
	must(t, err)
	return objects
}

// all returns the objects of a kind by name, and fails on a field that T does not have.
func all[T any](t *testing.T, objects []*unstructured.Unstructured, kind string) map[string]*T {
	t.Helper()
	found := map[string]*T{}
	for _, object := range objects {
		if object.GetKind() == kind {
			found[object.GetName()] = new(T)
			must(t, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(object.Object, found[object.GetName()], true))
		}
	}
	return found
}

func only[T any](t *testing.T, objects []*unstructured.Unstructured, kind string) *T {
	t.Helper()
	found := all[T](t, objects, kind)
	for _, object := range found {
		if len(found) == 1 {
			return object
		}
	}
	t.Fatalf("got %d of kind %s, want 1", len(found), kind)
	return nil
}

func startCluster(t *testing.T) *harness.Cluster {
	t.Helper()
	cluster, err := harness.Start(t.Context())
	must(t, err)
	t.Cleanup(func() { must(t, cluster.Stop()) })
	return cluster
}
