package view

import (
	"context"
	"sync"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/access"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// Files returns the view of a cluster that holds the live objects. It sets the namespace in the
// keys of these and of the manifests.
func Files(live, manifests []*object.Object, namespace string, user authenticationv1.UserInfo) (*View, error) {
	cluster, err := state.New(live, manifests, namespace)
	if err != nil {
		return nil, err
	}
	f := files{Source: cluster.Source, all: live, byKey: make(map[object.Key]*object.Object, len(live)), user: user}
	for _, obj := range live {
		f.byKey[obj.Key] = obj
	}
	f.owned = sync.OnceValue(f.indexByOwner)
	return &View{Cluster: f, Engine: cluster.Engine, Now: time.Now()}, nil
}

type files struct {
	graph.Source
	all   []*object.Object
	byKey map[object.Key]*object.Object
	user  authenticationv1.UserInfo
	// owned holds objects under their own kind and namespace, and the name of an owner.
	owned func() map[object.Key]graph.Selection
}

func (f files) indexByOwner() map[object.Key]graph.Selection {
	owned := map[object.Key]graph.Selection{}
	for _, obj := range f.all {
		for _, owner := range obj.Member("metadata").Get("ownerReferences.#.name").Array() {
			key := object.NewKey(obj.GroupKind(), obj.Namespace, owner.Str)
			owned[key] = append(owned[key], &graph.Record{Key: obj.Key, Object: obj})
		}
	}
	return owned
}

// History spares each workload a walk over the revisions of all the others.
func (f files) History(_ context.Context, query graph.Query, owner string) (graph.Selection, error) {
	return f.owned()[object.NewKey(query.Kind, query.Namespace, owner)], nil
}

func (f files) Object(_ context.Context, key object.Key, _ string) (*object.Object, error) {
	return f.byKey[key], nil
}

func (f files) Objects(_ context.Context, kind *kinds.Info, namespace string, selector labels.Selector) (objects []*object.Object, _ error) {
	for _, obj := range f.all {
		inScope := namespace == "" || !kind.Namespaced || obj.Namespace == namespace
		if obj.GroupKind() == kind.GroupKind && inScope && f.byKey[obj.Key] == obj && selector.Matches(obj.Labels) {
			objects = append(objects, obj)
		}
	}
	return objects, nil
}

func (f files) Requester(context.Context) (authenticationv1.UserInfo, access.Reviewer, error) {
	return f.user, nil, nil
}
