package harness

import (
	"context"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Answer is what the API server said to a write.
type Answer struct {
	Warnings []string
	Err      error
}

// Denied reports whether the webhook refused the write, rather than RBAC or a failed call.
func (a Answer) Denied() bool {
	return apierrors.IsForbidden(a.Err) && strings.Contains(a.Err.Error(), `healthgate.dev" denied the request`)
}

// Silent reports whether the write passed without a warning.
func (a Answer) Silent() bool {
	return a.Err == nil && len(a.Warnings) == 0
}

// Submit applies manifests server-side, without their status, and stops at the first error.
func (c *Client) Submit(ctx context.Context, manifests string, options ...client.ApplyOption) Answer {
	return Observe(ctx, func(ctx context.Context) error {
		return each(manifests, func(object *unstructured.Unstructured) error { return c.applySpec(ctx, object, options...) })
	})
}

// Observe returns the answer to whatever write does through a [Client] with the context that it is given.
func Observe(ctx context.Context, write func(context.Context) error) Answer {
	var answer Answer
	answer.Err = write(context.WithValue(ctx, warningCollector{}, &answer.Warnings))
	return answer
}

// warningCollector is also the context key of the list that it appends to.
type warningCollector struct{}

func (key warningCollector) HandleWarningHeaderWithContext(ctx context.Context, _ int, _, text string) {
	if warnings, ok := ctx.Value(key).(*[]string); ok {
		*warnings = append(*warnings, text)
	}
}
