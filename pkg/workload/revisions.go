package workload

import (
	"context"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// restartedAt is the annotation that "kubectl rollout restart" changes in a pod template.
var restartedAt = object.Path{"metadata", "annotations", "kubectl.kubernetes.io/restartedAt"}

var butForRestart = object.Comparison{Ignore: object.NewPaths(restartedAt)}

// KeepsPods says whether an update leaves the pod template as it is, but for a restart.
func KeepsPods(rule *rules.Rule, old, changed *object.Object) bool {
	template := rule.PodTemplate(changed)
	return template != "" && butForRestart.Equal(rule.PodTemplate(old), template)
}

// HasRun says whether a workload has a revision with a pod template.
func HasRun(ctx context.Context, source graph.Source, rule *rules.Rule, workload *object.Object, template string) (bool, error) {
	kept := rule.Revisions
	query := graph.Query{Kind: kept.Kind, Namespace: workload.Namespace, History: true, Selector: graph.ParseSelector(kept.Selector(workload))}
	revisions, err := source.List(ctx, query)
	ignored := object.NewPaths(append([]object.Path{restartedAt}, kept.Ignore...)...)
	for _, revision := range revisions {
		if revision.Object.OwnedBy(workload) && SameTemplate(kept.PodTemplate(revision.Object), template, ignored) {
			return true, nil
		}
	}
	return false, err
}
