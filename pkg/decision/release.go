package decision

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/health"
)

// withoutAwaited leaves out the requirements on what a release creates itself. They are checked at the
// dependent's own write.
func withoutAwaited(batch exceptions.Batch, answers []answer) []answer {
	if batch == nil {
		return answers
	}
	return slices.DeleteFunc(answers, func(a answer) bool {
		return a.results[0].Class == checks.Required && batch.Awaits(a.results[0].Target)
	})
}

// withoutOwnObjects drops the warnings about what an admitted release has yet to create or bring up.
func withoutOwnObjects(ctx context.Context, c *exceptions.Case, rulings []Finding) []Finding {
	if c.Admission == nil {
		return rulings
	}
	return slices.DeleteFunc(rulings, func(f Finding) bool {
		onItsWay := f.Status == health.Missing || f.Status == health.Progressing
		if !onItsWay || f.Action == v1alpha1.Deny || f.Exception != "" {
			return false
		}
		// Without the pass, the warning stays.
		admission, _ := c.Admission(ctx)
		return admission.Creates(c.Kinds.Scope(f.Target)) && f.Lacks == "" || f.Borrowed() && admission.Creates(f.Record.Key)
	})
}
