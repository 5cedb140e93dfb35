package check

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// watchedSource notes the reads of one decision that fail. The webhook, with rights of its own,
// may well make them.
type watchedSource struct {
	graph.Source
	failure error
	// decisive says that the failure may change the answer whatever the prerequisites are.
	decisive bool
}

func (s *watchedSource) Get(ctx context.Context, key object.Key) (*graph.Record, error) {
	record, err := s.Source.Get(ctx, key)
	// Few users may read CRDs, and few CRDs are unwell.
	if key.GroupKind() != kinds.CRD || !view.Forbidden(err) {
		s.note(err, key.GroupKind() == kinds.Namespace)
	}
	return record, err
}

func (s *watchedSource) List(ctx context.Context, query graph.Query) (graph.Selection, error) {
	selection, err := s.Source.List(ctx, query)
	s.note(err, query.History)
	return selection, err
}

func (s *watchedSource) note(err error, decisive bool) {
	if decisive = decisive || !view.Forbidden(err); err != nil && !s.decisive && (decisive || s.failure == nil) {
		s.failure, s.decisive = err, decisive
	}
}

// doubt returns the failed read on which it may hang whether a change is denied, or nil.
func (s *watchedSource) doubt(ctx context.Context, engine *gate.Engine, change *gate.Change, decision gate.Decision) error {
	firmDenial := func(f gate.Finding) bool { return f.Action == v1alpha1.Deny && f.Status != health.Unknown }
	if s.failure == nil || len(decision.Findings) == 0 || slices.ContainsFunc(decision.Findings, firmDenial) {
		return nil
	}
	unjudged := func(p gate.Prerequisite) bool { return p.Enforced && p.Status == health.Unknown }
	if s.decisive || slices.ContainsFunc(engine.Prerequisites(ctx, change, s.Source), unjudged) {
		return s.failure
	}
	return nil
}
