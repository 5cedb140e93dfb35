package cluster

import (
	"time"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// collector gathers the records of one read, until one has no verdict or they grow too large.
type collector struct {
	reader  *Reader
	what    read
	records graph.Selection
	size    int
	err     error
}

func (c *collector) add(obj *object.Object) {
	if c.err == nil {
		c.keep(c.reader.record(c.what, obj))
	}
}

func (c *collector) keep(record *graph.Record) {
	if c.err != nil {
		return
	}
	c.records, c.size = append(c.records, record), c.size+record.Size()
	switch {
	case record.NotRun:
		c.records, c.err = nil, health.ErrNotRun
	case c.reader.Budget != nil && c.what.Namespace != "" && !c.what.whole && c.size > graph.MaxNamespaceBytes:
		c.records, c.err = nil, graph.ErrTooLarge
	}
}

// judge makes a record within the time that the object's namespace has left.
func (r *Reader) judge(rule *rules.Rule, obj *object.Object) *graph.Record {
	if r.Budget != nil && rule.HasUserRule() {
		rule = new(*rule)
		rule.Evaluator = r.Budget.Limit(rule.Evaluator)
	}
	return graph.NewRecord(rule, obj, history.Options{Past: r.History.Of(obj.Key), Now: time.Now()})
}
