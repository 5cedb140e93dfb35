// Package state lets a set of manifests stand in for a cluster.
package state

import (
	"cmp"
	"fmt"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// State is a cluster made of files.
type State struct {
	Engine *gate.Engine
	Source graph.Files
}

// New takes the live objects, gates and rules among them, and the manifests that will be checked
// against them. It sets the namespace in the keys of both, as the API server would.
func New(live, manifests []*object.Object, defaultNamespace string) (*State, error) {
	table := Kinds(live, manifests)
	for _, objects := range [][]*object.Object{live, manifests} {
		for _, obj := range objects {
			obj.Namespace = cmp.Or(obj.Namespace, defaultNamespace)
			obj.Key = table.Scope(obj.Key)
			if obj.GroupKind() == kinds.Namespace {
				obj.Labels = obj.Labels.With(object.NamespaceNameLabel, obj.Name)
			}
		}
	}
	engine, err := NewEngine(table, live, false)
	if err != nil {
		return nil, err
	}
	return &State{engine, graph.NewFiles(engine.Rules, live, nil)}, nil
}

// NewEngine builds the plugin's engine from the gates and rules among objects. The settings of the
// installation come from a gate's status. Where there is no gate, it assumes one with an empty spec,
// unless there may be gates that could not be read.
func NewEngine(table *kinds.Table, objects []*object.Object, gatesUnread bool) (*gate.Engine, error) {
	var installation v1alpha1.Installation
	for _, obj := range objects {
		if kind := obj.GroupKind(); kind != v1alpha1.ClusterHealthGateKind && kind != v1alpha1.HealthGateKind {
			continue
		}
		var document v1alpha1.ClusterHealthGate
		if err := obj.Decode(&document); err != nil {
			return nil, fmt.Errorf("%s: %w", obj.Key, err)
		}
		if document.Status.Installation != nil && obj.Namespace == "" {
			installation = *document.Status.Installation
		}
	}
	engine, err := gate.NewEngine(table, installation, objects, nil)
	if len(engine.Gates.All()) == 0 && !gatesUnread {
		assumed := gate.Default()
		engine = engine.WithGate(assumed.Key, assumed)
	}
	return engine, err
}
