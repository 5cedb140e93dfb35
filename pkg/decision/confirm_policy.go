package decision

import (
	"context"
	"fmt"
	"slices"

	"github.com/healthgate/healthgate/pkg/exceptions"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
)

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
		var err error
		p.Engine, err = confirmGate(ctx, p.Engine, live, g)
		if err == nil && namespaceErr != nil {
			err = fmt.Errorf("the namespace could not be read again: %w", namespaceErr)
		}
		if err != nil {
			unread[g] = err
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

// confirmGate reads a gate whole only if its version has changed.
func confirmGate(ctx context.Context, engine *gate.Engine, live graph.Source, g *gate.Gate) (*gate.Engine, error) {
	// A list that fails leaves the answer to the read of the gate itself.
	listed, _ := live.List(ctx, gate.Versions(g.Namespace))
	if slices.ContainsFunc(listed, func(r *graph.Record) bool { return r.Key == g.Key && engine.Knows(r) }) {
		return engine, nil
	}
	return engine.Reread(ctx, live, g.Key)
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
