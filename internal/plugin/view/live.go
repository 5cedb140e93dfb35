package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// Live returns the view of a cluster through the user's own credentials. It sets the namespace in
// the keys of the manifests, and knows the kinds that CRDs among them define.
func Live(ctx context.Context, config *rest.Config, manifests []*object.Object, namespace string) (*View, error) {
	client, err := cluster.NewClient(config)
	if err != nil {
		return nil, err
	}
	served, err := client.Discover(ctx)
	if err != nil {
		return nil, fmt.Errorf("asking the cluster for its kinds: %w", err)
	}
	l := &live{client: client, config: config, session: &cluster.Session{Reader: &cluster.Reader{Client: client, ShowsCauses: true}, Kinds: kinds.NewTable(served...)}}
	known := slices.Clone(served)
	for _, obj := range manifests {
		if obj.GroupKind() == kinds.CRD && !l.serves(kinds.FromCRD(obj).GroupKind) {
			known = append(known, kinds.FromCRD(obj))
		}
	}
	table := kinds.NewTable(known...)
	var namespaces []string
	if len(manifests) == 0 {
		namespaces = []string{namespace}
	}
	for _, obj := range manifests {
		obj.Namespace = cmp.Or(obj.Namespace, namespace)
		obj.Key = table.Scope(obj.Key)
		if obj.Namespace != "" {
			namespaces = append(namespaces, obj.Namespace)
		}
	}
	slices.Sort(namespaces)
	namespaces = slices.Compact(namespaces)
	own := []*kinds.Info{cluster.ClusterHealthGates, cluster.HealthGates, cluster.HealthRules}
	lists, unread := make([][]*object.Object, len(own)), make([]error, len(own))
	Each(len(own), func(i int) { lists[i], unread[i] = l.configuration(ctx, own[i], namespaces) })
	v := &View{Cluster: l, Now: time.Now(), Configuration: slices.Concat(lists...), UnreadGates: cmp.Or(unread[0], unread[1]), UnreadRules: unread[2]}
	v.Engine, err = state.NewEngine(table, v.Configuration, v.UnreadGates != nil)
	if err != nil {
		return nil, err
	}
	stored := &histories{client: client, home: v.Engine.Installation.Namespace}
	v.Pasts = func(key object.Key) *history.Past { return stored.past(ctx, key) }
	l.session.Rules, l.session.Reader.History = v.Engine.Rules, v.Pasts
	l.session.MetadataOnly = v.Engine.MetadataOnly
	return v, nil
}

type live struct {
	client  *cluster.Client
	config  *rest.Config
	session *cluster.Session
	// absentSecrets holds a function that tells, for each key.
	absentSecrets sync.Map
}

// configuration reads all gates or rules of a kind. A tenant gets those of the given namespaces.
func (l *live) configuration(ctx context.Context, kind *kinds.Info, namespaces []string) ([]*object.Object, error) {
	objects, err := l.Objects(ctx, kind, "", labels.Everything())
	if Forbidden(err) && kind.Namespaced {
		lists, failures := make([][]*object.Object, len(namespaces)), make([]error, len(namespaces))
		Each(len(namespaces), func(i int) { lists[i], failures[i] = l.Objects(ctx, kind, namespaces[i], labels.Everything()) })
		objects, err = slices.Concat(lists...), cmp.Or(failures...)
	}
	if err != nil {
		err = fmt.Errorf("cannot read the %ss: %w", kind.Kind, err)
	}
	return objects, err
}

func (l *live) serves(kind schema.GroupKind) bool { return l.session.Kinds.Lookup(kind) != nil }

func (l *live) Get(ctx context.Context, key object.Key) (*graph.Record, error) {
	if !l.serves(key.GroupKind()) {
		return nil, nil
	}
	return l.session.Get(ctx, key)
}

func (l *live) List(ctx context.Context, query graph.Query) (graph.Selection, error) {
	if !l.serves(query.Kind) {
		return nil, nil
	}
	return l.session.List(ctx, query)
}

func (l *live) History(ctx context.Context, query graph.Query, _ string) (graph.Selection, error) {
	return l.List(ctx, query)
}

func (l *live) Object(ctx context.Context, key object.Key, apiVersion string) (*object.Object, error) {
	served := l.session.Kinds.Lookup(key.GroupKind())
	if served == nil {
		return nil, nil
	}
	version, err := schema.ParseGroupVersion(apiVersion)
	if err != nil {
		return nil, err
	}
	kind := *served
	// The session reads each kind in one version, no Secrets, and of some kinds only the metadata.
	kind.Version = cmp.Or(version.Version, kind.Version)
	if kind.Version != served.Version || kind.GroupKind == kinds.Secret || l.session.MetadataOnly(kind.GroupKind) {
		return l.client.Get(ctx, &kind, key.Namespace, key.Name)
	}
	record, err := l.session.Get(ctx, key)
	if record == nil {
		return nil, err
	}
	return record.Object, nil
}

func (l *live) Objects(ctx context.Context, kind *kinds.Info, namespace string, selector labels.Selector) (objects []*object.Object, err error) {
	if !l.serves(kind.GroupKind) {
		return nil, nil
	}
	of := cluster.Collection{Kind: kind, Namespace: namespace, LabelSelector: selector.String()}
	err = l.client.List(ctx, of, func(obj *object.Object) { objects = append(objects, obj) })
	return objects, err
}

// Forbidden says whether a read failed because the user may not make it.
func Forbidden(err error) bool {
	return errors.Is(err, graph.ErrForbidden) || apierrors.IsForbidden(err)
}
