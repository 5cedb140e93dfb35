package graph

import (
	"context"
	"fmt"
	"strings"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/rules"
)

// selectParts judges the parts that a reference selects. All of them Degraded is Degraded, some is
// impaired, none selected is Missing, and otherwise the worst counts.
func (g Graph) selectParts(ctx context.Context, w *walk, a *Assessment, selection rules.Selection) error {
	parts := a.Record.Parts
	whole := a.Record.At(g.Now)
	selected, down := 0, 0
	for i := range parts {
		part := &parts[i]
		if !selection.Selects(part) {
			continue
		}
		own := Assessment{Target: a.Target, State: part.At(g.Now), Record: a.Record, Changed: a.Record.Changed}
		if own.Status != health.Healthy {
			own.Parts = []*health.Part{part}
			if err := g.explain(ctx, w, &own); err != nil {
				return err
			}
		}
		state := own.State
		selected++
		if state.Status == health.Degraded && !state.Serving {
			down++
		}
		switch {
		case selected == 1 || state.Severity() > a.Severity():
			a.State, a.Changed, a.Parts = state, own.Changed, nil
		case state.Severity() < a.Severity():
			continue
		case a.Waiting != state.Waiting:
			if a.Waiting {
				// A reported error is not hidden by a plain wait.
				a.State, a.Changed = state, own.Changed
			}
		case state.Since.After(a.Since):
			// The target has been this bad only since its last part went.
			a.State, a.Changed = state, own.Changed
		}
		if state.Status != health.Healthy {
			a.Parts = append(a.Parts, part)
		}
	}
	switch {
	case selected == 0:
		a.lack("", describeUnmatched(parts[0].Type, selection))
	case down > 0 && down < selected:
		a.Serving, a.OthersServe = true, true
	case a.Status == health.Healthy && selected == len(parts) && selection.Part == "":
		// The parts need not add up to the whole: a Cluster's workers are none of them.
		a.State = whole
	case a.Status == whole.Status && a.Message == whole.Message && len(a.Parts) == len(parts) && selection.Part == "":
		a.Parts = nil
	}
	return nil
}

func describeUnmatched(noun string, selection rules.Selection) string {
	text := "has no " + noun
	if selection.Part != "" {
		text += fmt.Sprintf(" %q", selection.Part)
	}
	if selection.Port != 0 {
		text += fmt.Sprintf(" on port %d", selection.Port)
	}
	if len(selection.Hostnames) > 0 {
		text += " for " + strings.Join(selection.Hostnames[:min(len(selection.Hostnames), 16)], " or ")
	}
	return text
}
