package decision

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
)

var errJustChanged = errors.New("the gate has just changed, and is not compiled yet")

// confirmPolicy reads the gates that would deny, and the namespace, live. It returns another policy
// if the cache had any of them wrong. A gate that could not be read is uncertain in the answers.
func confirmPolicy(ctx context.Context, p policy, c *exceptions.Case, answers []answer, live graph.Source) (policy, []answer) {
	if live == nil {
		return p, answers
	}
	denying := denyingGates(ctx, c, answers...)
	if len(denying) == 0 {
		return p, answers
	}
	namespace, namespaceErr := graph.ReadNamespace(ctx, live, c.Object.Namespace)
	if namespaceErr == nil && (namespace.Labels != p.namespace.Labels || namespace.Annotations != p.namespace.Annotations) {
		p.namespace, p.namespaceErr = namespace, nil
	}
	unread := map[*gate.Gate]error{}
	for _, g := range denying {
		switch stored, err := live.Get(ctx, g.Key); {
		case err != nil:
			unread[g] = fmt.Errorf("the gate could not be read again: %w", err)
		case stored == nil:
			p.Engine = p.WithGate(g.Key, nil)
		case !g.CompiledFrom(stored.Object) && gate.SlowToCompile(stored.Object):
			unread[g] = errJustChanged
		case !g.CompiledFrom(stored.Object):
			p.Engine = p.WithStored(stored.Object)
		case namespaceErr != nil:
			unread[g] = fmt.Errorf("the namespace could not be read again: %w", namespaceErr)
		}
	}
	if len(unread) == 0 {
		return p, answers
	}
	return p, mapGates(answers, func(g matchedGate) (matchedGate, bool) {
		if err := unread[g.Gate]; err != nil {
			g.uncertain = err
		}
		return g, true
	})
}

func denyingGates(ctx context.Context, c *exceptions.Case, answers ...answer) (gates []*gate.Gate) {
	for _, a := range answers {
		for _, g := range a.gates {
			for i := range a.results {
				if !slices.Contains(gates, g.Gate) && g.mayDeny(ctx, c, &a.results[i]) {
					gates = append(gates, g.Gate)
				}
			}
		}
	}
	return gates
}
