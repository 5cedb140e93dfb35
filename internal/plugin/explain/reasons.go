package explain

import (
	"context"
	"strings"

	"github.com/healthgate/healthgate/pkg/graph"
)

// addReasons hangs what an unhealthy object owns below its node. A root cause moves to the end of that chain.
func (b *builder) addReasons(ctx context.Context, n *Node, record *graph.Record) {
	if !n.unhealthy() {
		return
	}
	for _, reason := range b.Reasons(ctx, record) {
		next := newNode(reason.Target, reason.Target.String(), reason.State)
		next.Reference, next.RootCause, n.RootCause = strings.ToLower(reason.Target.Kind), n.RootCause, false
		b.expanded[n.identity()] = true
		delete(b.causes, n.Key)
		n.Prerequisites = append(n.Prerequisites, next)
		n = next
	}
}
