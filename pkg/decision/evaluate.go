package decision

import (
	"cmp"
	"context"
	"slices"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
)

// answer holds the results that one evaluation of a check confirms together.
type answer struct {
	question
	results []checks.Result
}

// evaluate returns no answer for a check that is met.
func evaluate(ctx context.Context, subject *checks.Subject, reader graph.Graph, questions []question) (answers []answer) {
	for _, q := range questions {
		results := q.check.Evaluate(ctx, subject, reader)
		for len(results) > 0 {
			count := 1
			for count < len(results) && results[count].Check == results[0].Check {
				count++
			}
			answers = append(answers, answer{question{results[0].Check, q.gates}, results[:count]})
			results = results[count:]
		}
	}
	// Nothing in the object may use up the live reads before what cluster gates require, and no team's
	// gate before either. Cluster gates are first among those that ask.
	rank := func(a answer) int {
		switch {
		case a.gates[0].Namespace != "":
			return 2
		case a.results[0].Class&checks.OfGates == 0:
			return 1
		}
		return 0
	}
	slices.SortStableFunc(answers, func(a, b answer) int { return cmp.Compare(rank(a), rank(b)) })
	return answers
}
