package exceptions

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// maxCycleSteps bounds the links that are followed for one change.
const maxCycleSteps = 5000

var errTooManySteps = errors.New("there are too many prerequisites to follow")

// cycle covers a prerequisite that itself depends on the changed object, so that neither could be repaired.
var cycle = Exception{
	ID: "Cycle", AppliesTo: checks.AnyClass, Reads: true, Scope: PerResult,
	Holds: func(ctx context.Context, d Denial) (Ruling, error) {
		search := cycleSearch{Case: d.Case, reader: d.Readers.Layered, visited: map[object.Key]bool{}, selected: map[selectionIn]bool{}}
		search.run(ctx, d.Result)
		if !search.found && search.err != nil {
			return Ruling{}, fmt.Errorf("it could not be checked for a cycle: %w", search.err)
		}
		return holdsIf(search.found, "it depends on this object in turn")
	},
}

// cycleSearch walks from a prerequisite through all that it depends on, breadth first.
type cycleSearch struct {
	*Case
	reader   graph.Graph
	queue    []*graph.Record
	visited  map[object.Key]bool
	selected map[selectionIn]bool
	found    bool
	err      error
}

type selectionIn struct {
	requirement *checks.Requirement
	namespace   string
}

func (c *cycleSearch) run(ctx context.Context, from *checks.Result) {
	c.enqueue(from.Records()...)
	if from.Record != nil && from.Record.Provisional {
		c.visitProviders(ctx, from.Target)
	}
	for len(c.queue) > 0 && !c.found && c.cycleSteps <= maxCycleSteps {
		record := c.queue[0]
		c.queue = c.queue[1:]
		c.expand(ctx, record)
	}
	if c.cycleSteps > maxCycleSteps {
		c.note(errTooManySteps)
	}
}

// note keeps an error that may hide a cycle. What may never be read is no edge: otherwise one such
// reference would switch its gate off for good.
func (c *cycleSearch) note(err error) {
	if err != nil && !errors.Is(err, graph.ErrForbidden) {
		c.err = err
	}
}

func (c *cycleSearch) enqueue(records ...*graph.Record) {
	for _, record := range records {
		c.found = c.found || record.Key == c.Object.Key
		if !c.visited[record.Key] {
			c.visited[record.Key], c.queue = true, append(c.queue, record)
		}
	}
}

func (c *cycleSearch) visit(ctx context.Context, key object.Key) {
	c.cycleSteps++
	key = c.Kinds.Scope(key)
	provided, provides := c.Rule.Provided(c.Object)
	c.found = c.found || key == c.Object.Key || provides && key == provided
	if c.found || c.visited[key] {
		return
	}
	if info := c.Kinds.Lookup(key.GroupKind()); info != nil && key.GroupKind() != kinds.Secret && info.Namespaced == (key.Namespace != "") {
		record, err := c.reader.Source.Get(ctx, key)
		c.note(err)
		if record != nil {
			c.enqueue(record)
		}
	}
	c.visited[key] = true
	c.visitProviders(ctx, key)
}

func (c *cycleSearch) visitProviders(ctx context.Context, key object.Key) {
	providers, err := c.reader.Providers(ctx, key)
	c.note(err)
	c.enqueue(providers...)
}

func (c *cycleSearch) expand(ctx context.Context, record *graph.Record) {
	for link := range c.reader.RecordLinks(record) {
		// A CRD relies on nothing, so it matters only if it is the changed object.
		if link.Err == nil && (link.Via != graph.ViaCRD || c.Rule.Kind == kinds.CRD) {
			c.visit(ctx, link.Target)
		}
	}
	// A Service or a budget may have the health of the changed workload's own pods.
	c.found = c.found || record.Namespace == c.Object.Namespace && record.SelectsPods(c.Rule.PodLabels(c.Object))
	c.followGates(ctx, record)
}

// followGates follows what the gates would require of a change to the record's object.
func (c *cycleSearch) followGates(ctx context.Context, record *graph.Record) {
	if c.Engine.NeverGates(record.Key) {
		return
	}
	namespace, err := graph.ReadNamespace(ctx, c.reader.Source, record.Namespace)
	c.note(err)
	rule := c.Engine.Rules.For(record.GroupKind())
	for _, g := range c.Engine.Gates.AppendMatching(nil, gate.Candidate{Key: record.Key, Labels: record.Labels, NamespaceLabels: namespace.Labels}) {
		requirements := requirementsAmong(c.Engine.Checks(g, rule))
		// Only a gate that could deny the repair of an existing object closes a cycle.
		if len(requirements) == 0 || !g.CanDeny() || g.Spec.OnUpdate == v1alpha1.NewReferences {
			continue
		}
		obj := &object.Object{Key: record.Key}
		if len(g.Spec.Match.Conditions) > 0 || slices.ContainsFunc(requirements, (*checks.Requirement).ReadsObject) {
			obj = c.wholeObject(ctx, record)
		}
		if obj != nil {
			c.followRequirements(ctx, g, requirements, &checks.Subject{Change: &checks.Change{Object: obj, Old: obj}, Rule: rule, Kinds: c.Kinds})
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
	// A condition that fails here may only lack the request, so it is taken as met.
	if meets, _ := g.MeetsConditions(repair.Change); !meets {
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
