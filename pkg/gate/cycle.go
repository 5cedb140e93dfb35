package gate

import (
	"context"
	"errors"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// maxCycleSteps bounds the links that one review follows in search of cycles.
const maxCycleSteps = 5000

var errTooManySteps = errors.New("there are too many prerequisites to follow")

// cycleExcuse covers a prerequisite that itself depends on the changed object.
func (r *review) cycleExcuse(ctx context.Context, o outcome) string {
	search := cycleSearch{review: r, visited: map[object.Key]bool{}}
	for _, record := range o.records() {
		search.enqueue(record)
	}
	if o.Record != nil && o.Record.Provisional {
		search.visitProviders(ctx, o.Target)
	}
	for len(search.queue) > 0 && !search.found && r.memo.cycleSteps <= maxCycleSteps {
		record := search.queue[0]
		search.queue = search.queue[1:]
		search.expand(ctx, record)
	}
	if r.memo.cycleSteps > maxCycleSteps {
		search.note(errTooManySteps)
	}
	switch {
	case search.found:
		return "it depends on this object in turn"
	case search.err != nil:
		return "it could not be checked for a cycle: " + search.err.Error()
	}
	return ""
}

type cycleSearch struct {
	*review
	queue   []*graph.Record
	visited map[object.Key]bool
	found   bool
	err     error
}

// note keeps an error that may hide a cycle. What may never be read is no edge: otherwise one such
// reference would switch its gate off for good.
func (c *cycleSearch) note(err error) {
	if err != nil && !errors.Is(err, graph.ErrForbidden) {
		c.err = err
	}
}

func (c *cycleSearch) enqueue(record *graph.Record) {
	c.found = c.found || record.Key == c.Object.Key
	if !c.visited[record.Key] {
		c.visited[record.Key], c.queue = true, append(c.queue, record)
	}
}

func (c *cycleSearch) visit(ctx context.Context, key object.Key) {
	c.memo.cycleSteps++
	key = c.Kinds.Scope(key)
	provided, provides := c.rule.Provided(c.Object)
	if c.found = c.found || key == c.Object.Key || provides && key == provided; c.found || c.visited[key] {
		return
	}
	if info := c.Kinds.Lookup(key.GroupKind()); info != nil && key.GroupKind() != kinds.Secret && info.Namespaced == (key.Namespace != "") {
		record, err := c.layered.Source.Get(ctx, key)
		if c.note(err); record != nil {
			c.enqueue(record)
		}
	}
	c.visited[key] = true
	c.visitProviders(ctx, key)
}

func (c *cycleSearch) visitProviders(ctx context.Context, key object.Key) {
	for _, kind := range c.Rules.Providers(key.GroupKind()) {
		if c.Kinds.Lookup(kind) != nil {
			providers, err := c.layered.Source.List(ctx, graph.Query{Kind: kind, Namespace: key.Namespace, Provides: key.Name})
			c.note(err)
			for _, provider := range providers {
				c.enqueue(provider)
			}
		}
	}
}

func (c *cycleSearch) expand(ctx context.Context, record *graph.Record) {
	for link := range c.layered.RecordLinks(record) {
		// A CRD relies on nothing, so it matters only if it is the changed object.
		if link.Err == nil && (link.Via != graph.ViaCRD || c.rule.Kind == kinds.CRD) {
			c.visit(ctx, link.Target)
		}
	}
	c.followPods(ctx, record)
	c.followGates(ctx, record)
}

// followPods finds a Service or a budget whose health is that of the changed workload's own pods.
func (c *cycleSearch) followPods(ctx context.Context, record *graph.Record) {
	if record.Namespace != c.Object.Namespace || !slices.Contains([]string{"Service", "PodDisruptionBudget"}, record.Kind) {
		return
	}
	podLabels := object.StringMap(gjson.Get(c.rule.PodTemplate(c.Object), "metadata.labels").Raw)
	if podLabels == "" {
		return
	}
	if obj := c.whole(ctx, record); obj != nil {
		selector := podSelector(obj)
		c.found = c.found || selector != nil && selector.Matches(podLabels)
	}
}

// followGates follows what the gates would require of a change to the record's object.
func (c *cycleSearch) followGates(ctx context.Context, record *graph.Record) {
	if c.exemptNamespace(record.Namespace) {
		return
	}
	namespace, err := readNamespace(ctx, c.layered.Source, record.Namespace)
	c.note(err)
	for _, g := range c.Gates.appendMatching(nil, subject{key: record.Key, labels: record.Labels, namespace: namespace.Labels}) {
		if len(g.requirements) == 0 || c.reach(g, c.Rules.For(record.GroupKind())) != everything {
			continue
		}
		change := &Change{}
		if len(g.conditions) > 0 || slices.ContainsFunc(g.requirements, func(q *requirement) bool { return q.name != nil }) {
			if change.Object = c.whole(ctx, record); change.Object == nil {
				continue
			}
			change.Old = change.Object
		}
		if meets, _ := g.meetsConditions(change); !meets {
			continue
		}
		for _, q := range g.requirements {
			if target, err := c.target(q, record.Key, change); err == nil && q.selector == nil {
				c.visit(ctx, target)
			} else if err == nil {
				c.followSelection(ctx, q, target)
			}
		}
	}
}

// followSelection follows the members that fall short: a healthy one holds nothing up.
func (c *cycleSearch) followSelection(ctx context.Context, q *requirement, target object.Key) {
	// Selections have no name, so this marks the requirement as seen in that namespace.
	if target.Name = "\x00" + q.selector.String(); c.visited[target] {
		return
	}
	c.visited[target] = true
	members, _, err := c.layered.Select(ctx, graph.Query{Kind: q.Schema(), Namespace: target.Namespace, Selector: q.selector})
	c.note(err)
	for _, member := range members[members.Healthy(q.healthyFor(), c.Now):] {
		c.enqueue(member)
	}
}

// whole returns the object of a record, reading it if need be.
func (c *cycleSearch) whole(ctx context.Context, record *graph.Record) *object.Object {
	if record.Object == nil {
		var err error
		if record, err = c.live.Source.Get(ctx, record.Key); record == nil {
			c.note(err)
			return nil
		}
	}
	return record.Object
}
