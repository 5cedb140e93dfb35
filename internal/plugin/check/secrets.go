package check

import (
	"context"
	"slices"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/wording"
)

// withAbsentSecrets adds a warning for each Secret that a workload needs and that neither the cluster nor
// the batch has.
func withAbsentSecrets(ctx context.Context, v *view.View, change *checks.Change, cluster decision.Cluster, findings []decision.Finding) []decision.Finding {
	obj := change.Object
	rule := v.Engine.Rules.For(obj.GroupKind())
	if rule.PodTemplate(obj) == "" || v.Engine.Exempts(change) || change.Old != nil && rule.Unchanged(change.Old, obj) {
		return findings
	}
	reader, seen := v.Graph(), map[object.Key]bool{}
	reader.Source = cluster.Cached
	for link := range rule.Links(obj) {
		if link.Target.GroupKind() != kinds.Secret || seen[link.Target] || cluster.Batch.Creates(link.Target) {
			continue
		}
		seen[link.Target] = true
		assessment, err := reader.Assess(ctx, obj.Key, link)
		result := checks.Result{Assessment: graph.Assessment{Target: link.Target}, Class: checks.Advisory, Link: link}.With(assessment, err)
		result, absent := v.MarkAbsentSecret(ctx, result)
		if absent {
			text := wording.Text{Problem: wording.Unrestricted.Problem(&result, result.Status, v.Now)}
			findings = append(findings, decision.Finding{Result: &result, Status: result.Status, Action: v1alpha1.Warn, Text: text})
		}
	}
	slices.SortStableFunc(findings, func(a, b decision.Finding) int { return gate.Strictness(b.Action) - gate.Strictness(a.Action) })
	return findings
}
