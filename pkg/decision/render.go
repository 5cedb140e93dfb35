package decision

import (
	"context"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/wording"
)

// render words each finding for the requester, and for anyone in the changed object's namespace.
// Denials come first, and so get the access reviews that a request may make.
func render(ctx context.Context, c *exceptions.Case, findings []Finding) []Finding {
	public := wording.Audience{Namespace: c.Object.Namespace}
	for i := range findings {
		f := &findings[i]
		reader := c.Readers.Cached
		if f.Action == v1alpha1.Deny {
			reader = c.Readers.Layered
		}
		toldMore := false
		requester := wording.Audience{Namespace: public.Namespace, MayGet: func(key object.Key) bool {
			// A review that fails hides the object.
			allowed, _ := c.May(ctx, "get", "", key)
			toldMore = toldMore || allowed
			return allowed
		}}
		f.Text = requester.Explain(ctx, reader, f.Result, f.Status)
		switch {
		case f.Probe:
			// That there is a finding at all would tell the namespace how the target is doing.
		case toldMore:
			f.Public = public.Explain(ctx, reader, f.Result, f.Status)
		default:
			f.Public = f.Text
		}
	}
	return findings
}
