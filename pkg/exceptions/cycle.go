package exceptions

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

const (
	// maxCycleSteps bounds the objects that are visited for one change.
	maxCycleSteps = 5000
	// getsBeforeList is how many objects of one kind and namespace are read singly before all are listed.
	getsBeforeList = 16
)

const inTurn = "it depends on this object in turn"

var errTooManySteps = errors.New("there are too many prerequisites to follow")

// cycle covers a prerequisite that itself depends on the changed object, so that neither could be repaired.
var cycle = Exception{
	ID: "Cycle", AppliesTo: checks.AnyClass &^ checks.Frozen, Reads: true, Scope: PerResult,
	Holds: func(ctx context.Context, d Denial) (Ruling, error) {
		if d.syncsPrerequisite() {
			return holdsIf(true, inTurn)
		}
		if found, known := d.Components.cycle(ctx, d.Case, d.Result); known {
			return holdsIf(found, inTurn)
		}
		// The cache shows every cycle but the newest. One that could stand between a failure and its
		// repair must not be missed, so the links that may explain a failure are then followed live.
		found, err := newCycleSearch(d.Case, false).run(ctx, d.Result)
		if !found && err == nil && d.Readers.Lags {
			found, err = newCycleSearch(d.Case, true).run(ctx, d.Result)
		}
		if !found && err != nil {
			return Ruling{}, fmt.Errorf("it could not be checked for a cycle: %w", err)
		}
		return holdsIf(found, inTurn)
	},
}

// cycleSearch walks from a prerequisite through all that it depends on, breadth first.
type cycleSearch struct {
	*Case
	live   bool
	reader graph.Graph

	queue    []graph.Assessment
	visited  map[object.Key]bool
	selected map[selectionIn]bool
	// gets counts the single reads of each kind in each namespace.
	gets  map[graph.Query]int
	found bool
	err   error
}

func newCycleSearch(c *Case, live bool) *cycleSearch {
	search := &cycleSearch{Case: c, live: live, reader: c.Readers.Layered, visited: map[object.Key]bool{}, selected: map[selectionIn]bool{}, gets: map[graph.Query]int{}}
	if live {
		search.reader = c.Readers.Live
	}
	return search
}

func (c *cycleSearch) run(ctx context.Context, from *checks.Result) (found bool, _ error) {
	if from.Record != nil {
		c.visited[from.Record.Key], c.queue = true, append(c.queue, from.Assessment)
		c.found = from.Record.Key == c.Object.Key
		c.visitProviders(ctx, from.Target)
	}
	c.enqueue(from.Members...)
	for len(c.queue) > 0 && !c.found {
		if c.cycleSteps > maxCycleSteps {
			return false, errTooManySteps
		}
		next := c.queue[0]
		c.queue = c.queue[1:]
		c.expand(ctx, next)
	}
	return c.found, c.err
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
			c.visited[record.Key], c.queue = true, append(c.queue, graph.Assessment{State: record.State, Record: record})
		}
	}
}

func (c *cycleSearch) visit(ctx context.Context, key object.Key) {
	key = c.Kinds.Scope(key)
	if c.found || c.visited[key] {
		return
	}
	provided, provides := c.Rule.Provided(c.Object)
	if key == c.Object.Key || provides && key == provided {
		c.found = true
		return
	}
	c.step()
	if info := c.Kinds.Lookup(key.GroupKind()); info != nil && key.GroupKind() != kinds.Secret && info.Namespaced == (key.Namespace != "") {
		c.enqueue(c.read(ctx, key)...)
	}
	c.visited[key] = true
	c.visitProviders(ctx, key)
}

// step counts an object once, although both searches may visit it.
func (c *cycleSearch) step() {
	if !c.live {
		c.cycleSteps++
	}
}

// read returns the record with a key, if there is one. It keeps many peers from using up a request's reads.
func (c *cycleSearch) read(ctx context.Context, key object.Key) graph.Selection {
	peers := graph.Query{Kind: key.GroupKind(), Namespace: key.Namespace}
	c.gets[peers]++
	if c.live && c.gets[peers] > getsBeforeList {
		all, err := c.reader.Source.List(ctx, peers)
		c.note(err)
		if i := slices.IndexFunc(all, func(r *graph.Record) bool { return r.Name == key.Name }); i >= 0 {
			return all[i : i+1]
		}
		return nil
	}
	record, err := c.reader.Source.Get(ctx, key)
	c.note(err)
	if record == nil {
		return nil
	}
	return graph.Selection{record}
}

func (c *cycleSearch) visitProviders(ctx context.Context, key object.Key) {
	providers, err := c.reader.Providers(ctx, key)
	c.note(err)
	c.enqueue(providers...)
}

func (c *cycleSearch) expand(ctx context.Context, at graph.Assessment) {
	record := at.Record
	if record.MayLackLinks() {
		c.note(errTooManySteps)
	}
	for link := range c.reader.RecordLinks(record) {
		// A CRD relies on nothing, so it matters only if it is the changed object.
		irrelevant := link.Via == graph.ViaCRD && c.Rule.Kind != kinds.CRD || c.live && link.Via != graph.ViaDependsOn && !at.Explains(link)
		if link.Err == nil && !irrelevant {
			c.visit(ctx, link.Target)
		}
	}
	// A Service or a budget has the health of the pods that it selects, which the change may relabel.
	c.found = c.found || record.Namespace == c.Object.Namespace && record.SelectsPods(c.Rule.PodLabels(c.Object))
	for link := range c.reader.SelectedWorkloads(ctx, record) {
		c.note(link.Err)
		if link.Err == nil {
			c.visit(ctx, link.Target)
		}
	}
	if !c.found {
		c.followGates(ctx, record)
	}
}
