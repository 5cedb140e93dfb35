// Package gitops reads what Argo CD and Flux write on their own objects and on those that they apply.
package gitops

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/object"
)

// ApplicationKind is the kind of Argo CD's Applications.
var ApplicationKind = schema.GroupKind{Group: "argoproj.io", Kind: "Application"}

// Argo CD marks what it applies with the annotation or, if it is set to, with the label.
const (
	trackingAnnotation = "argocd.argoproj.io/tracking-id"
	trackingLabel      = "app.kubernetes.io/instance"
)

// Application is an Argo CD Application.
type Application struct{ *object.Object }

// ApplicationOf returns the Application that tracks an object. The mark leaves out the namespace of
// one that is in Argo CD's own.
func ApplicationOf(obj *object.Object, argoNamespace string) (key object.Key, tracked bool) {
	name, _, _ := strings.Cut(obj.Annotations.Get(trackingAnnotation), ":")
	if name == "" {
		name = obj.Labels.Get(trackingLabel)
	}
	if namespace, own, qualified := strings.Cut(name, "_"); qualified {
		return object.NewKey(ApplicationKind, namespace, own), true
	}
	return object.NewKey(ApplicationKind, argoNamespace, name), name != ""
}

// Sync returns the sync that is asked for or under way, if there is one.
func (a Application) Sync() gjson.Result { return a.Member("operation").Get("sync") }

// Policy returns spec.syncPolicy.
func (a Application) Policy() gjson.Result { return a.Member("spec").Get("syncPolicy") }

// PrunesFirst says whether a sync deletes what has left git before it applies the rest.
func (a Application) PrunesFirst() bool {
	if sync := a.Sync(); sync.Exists() {
		return prunesFirst(sync.Get("prune"), sync.Get("syncOptions"))
	}
	return a.PolicyPrunesFirst()
}

// PolicyPrunesFirst says the same of automatic syncs, whatever sync is under way.
func (a Application) PolicyPrunesFirst() bool {
	return prunesFirst(a.Policy().Get("automated.prune"), a.Policy().Get("syncOptions"))
}

// SyncsByItself says whether auto-sync is on.
func (a Application) SyncsByItself() bool {
	automated := a.Policy().Get("automated")
	return automated.IsObject() && automated.Get("enabled").Type != gjson.False
}

func prunesFirst(prunes, options gjson.Result) bool {
	return prunes.Bool() && !slices.ContainsFunc(options.Array(), func(option gjson.Result) bool { return option.Str == "PruneLast=true" })
}

// Resources returns the objects that the Application manages, and those that its last sync touched or pruned.
func (a Application) Resources() (keys []object.Key) {
	status := a.Member("status")
	for _, r := range slices.Concat(status.Get("resources").Array(), status.Get("operationState.syncResult.resources").Array()) {
		keys = append(keys, object.Key{Group: r.Get("group").Str, Kind: r.Get("kind").Str, Namespace: r.Get("namespace").Str, Name: r.Get("name").Str})
	}
	return keys
}

// HasDeployed says whether status.history holds the revisions that a sync asks for.
func (a Application) HasDeployed(sync gjson.Result) bool {
	asked := revisions(sync)
	return len(asked) > 0 && slices.ContainsFunc(a.Member("status").Get("history").Array(), func(entry gjson.Result) bool {
		return slices.Equal(revisions(entry), asked)
	})
}

// revisions returns one revision for each source.
func revisions(of gjson.Result) (all []string) {
	for _, revision := range of.Get("revisions").Array() {
		all = append(all, revision.Str)
	}
	if only := of.Get("revision").Str; len(all) == 0 && only != "" {
		return []string{only}
	}
	return all
}
