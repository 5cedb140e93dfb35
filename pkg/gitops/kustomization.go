package gitops

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/object"
)

// KustomizationKind is the kind of Flux's Kustomizations.
var KustomizationKind = schema.GroupKind{Group: "kustomize.toolkit.fluxcd.io", Kind: "Kustomization"}

// KustomizationOf returns the Kustomization that applies an object with these labels.
func KustomizationOf(labels object.StringMap) (key object.Key, applied bool) {
	name, applied := labels.Lookup("kustomize.toolkit.fluxcd.io/name")
	return object.NewKey(KustomizationKind, labels.Get("kustomize.toolkit.fluxcd.io/namespace"), name), applied
}
