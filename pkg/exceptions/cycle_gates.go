package exceptions

import (
	"context"
	"errors"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/expression"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
)

// maxChangedGates bounds the gates that one change reads whole because the cache has not seen them yet.
const maxChangedGates = 16

var errTooManyGates = errors.New("too many gates have just changed")

type selectionIn struct {
	requirement *checks.Requirement
	namespace   string
}

// currentGates is the engine with the gates that the API server has now, as far as they were listed.
type currentGates struct {
	engine *gate.Engine
	// listed holds, for each namespace and for "", why its gates could not be brought up to date.
	listed  map[string]error
	changed int
}

// currentEngine returns an engine whose cluster gates, and gates in a namespace, do not rest on the cache.
func (c *cycleSearch) currentEngine(ctx context.Context, namespace string) *gate.Engine {
	if c.gates.engine == nil {
		c.gates = currentGates{engine: c.Engine, listed: map[string]error{}}
	}
	for _, scope := range []string{"", namespace} {
		if _, listed := c.gates.listed[scope]; !listed {
			c.gates.listed[scope] = c.gates.refresh(ctx, c.reader.Source, scope)
		}
		c.note(c.gates.listed[scope])
	}
	return c.gates.engine
}

// refresh adds the gates that are new or changed. One that is gone stays, which errs toward a warning.
func (g *currentGates) refresh(ctx context.Context, live graph.Source, namespace string) error {
	stored, err := live.List(ctx, gate.Versions(namespace))
	if err != nil {
		return err
	}
	for _, listed := range stored {
		if g.engine.Knows(listed) {
			continue
		}
		g.changed++
		if g.changed > maxChangedGates {
			return errTooManyGates
		}
		g.engine, err = g.engine.Reread(ctx, live, listed.Key)
		if err != nil {
			return err
		}
	}
	return nil
}

// followGates follows what the gates would require of a change to the record's object.
func (c *cycleSearch) followGates(ctx context.Context, record *graph.Record) {
	if c.Engine.NeverGates(record.Key) {
		return
	}
	engine := c.Engine
	if c.live {
		engine = c.currentEngine(ctx, record.Namespace)
	}
	if !engine.Gates.HasRequirements(record.Namespace) {
		return
	}
	namespace, err := graph.ReadNamespace(ctx, c.reader.Source, record.Namespace)
	c.note(err)
	rule := c.Engine.Rules.For(record.GroupKind())
	for _, g := range engine.Gates.AppendMatching(nil, gate.Candidate{Key: record.Key, Labels: record.Labels, NamespaceLabels: namespace.Labels}) {
		requirements := requirementsAmong(engine.Checks(g, rule))
		// Only a gate that could deny the repair of an existing object closes a cycle.
		if len(requirements) == 0 || !g.CanDeny() || g.Spec.OnUpdate == v1alpha1.NewReferences {
			continue
		}
		obj := &object.Object{Key: record.Key}
		if len(g.Spec.Match.Conditions) > 0 || slices.ContainsFunc(requirements, (*checks.Requirement).ReadsObject) {
			obj = c.wholeObject(ctx, record)
		}
		if obj != nil {
			c.followRequirements(ctx, g, requirements, &checks.Subject{Change: c.Suppose(checks.Change{Object: obj, Old: obj}), Rule: rule, Kinds: c.Kinds})
		}
	}
}

func requirementsAmong(all []checks.Check) (requirements []*checks.Requirement) {
	for _, check := range all {
		if requirement, isRequirement := check.(*checks.Requirement); isRequirement {
			requirements = append(requirements, requirement)
		}
	}
	return requirements
}

func (c *cycleSearch) followRequirements(ctx context.Context, g *gate.Gate, requirements []*checks.Requirement, repair *checks.Subject) {
	// A condition that fails here may only lack the request, so it is taken as met. A HealthGate
	// with too costly a condition denies nothing.
	if meets, err := g.MeetsConditions(repair.Change); !meets || g.Namespace != "" && errors.Is(err, expression.ErrTooCostly) {
		return
	}
	for _, requirement := range requirements {
		target, err := requirement.Target(repair)
		selection := selectionIn{requirement, target.Namespace}
		switch {
		case err != nil || c.selected[selection]:
		case target.Name != "":
			c.visit(ctx, target)
		default:
			c.selected[selection] = true
			members, counted, _, err := requirement.Select(ctx, c.reader, target.Namespace)
			c.note(err)
			// A member that counts holds nothing up.
			c.enqueue(members[counted:]...)
		}
	}
}

// wholeObject returns the object of a record, which it reads if need be, or nil.
func (c *cycleSearch) wholeObject(ctx context.Context, record *graph.Record) *object.Object {
	if record.Object != nil {
		return record.Object
	}
	current, err := c.Readers.Live.Source.Get(ctx, record.Key)
	c.note(err)
	if current == nil {
		return nil
	}
	return current.Object
}
