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
	"github.com/healthgate/healthgate/pkg/rules"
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
			if obj.Key = table.Scope(obj.Key); obj.GroupKind() == kinds.Namespace {
				obj.Labels = obj.Labels.With(object.NamespaceNameLabel, obj.Name)
			}
		}
	}
	engine, err := NewEngine(table, live)
	if err != nil {
		return nil, err
	}
	return &State{engine, graph.NewFiles(engine.Rules, live)}, nil
}

// NewEngine builds the engine from the gates and rules among objects. Where there is no gate, it
// assumes one with an empty spec. The settings of the installation come from a gate's status.
func NewEngine(table *kinds.Table, objects []*object.Object) (*gate.Engine, error) {
	engine := &gate.Engine{Kinds: table}
	var gates []*gate.Gate
	var documents []v1alpha1.HealthRule
	for _, obj := range objects {
		var err error
		switch obj.GroupKind() {
		case v1alpha1.ClusterHealthGateKind, v1alpha1.HealthGateKind:
			var document v1alpha1.ClusterHealthGate
			if err = obj.Decode(&document); document.Status.Installation != nil && obj.Namespace == "" {
				engine.Installation = *document.Status.Installation
			}
			gates = append(gates, gate.Parse(obj))
		case v1alpha1.HealthRuleKind:
			documents = append(documents, v1alpha1.HealthRule{})
			err = obj.Decode(&documents[len(documents)-1])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", obj.Key, err)
		}
	}
	if len(gates) == 0 {
		gates = append(gates, gate.Default())
	}
	engine.Rules, engine.Gates = rules.NewSet(documents, nil), gate.NewSet(gates...)
	return engine, nil
}
