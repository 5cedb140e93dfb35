package gate

import (
	"cmp"
	"context"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
)

const restartedAt = `metadata.annotations["kubectl.kubernetes.io/restartedAt"]`

var (
	replicaSet         = schema.GroupKind{Group: "apps", Kind: "ReplicaSet"}
	controllerRevision = schema.GroupKind{Group: "apps", Kind: "ControllerRevision"}
	// histories names the kind that keeps each workload's past templates.
	histories = map[schema.GroupKind]schema.GroupKind{
		{Group: "apps", Kind: "Deployment"}:     replicaSet,
		{Group: "argoproj.io", Kind: "Rollout"}: replicaSet,
		{Group: "apps", Kind: "StatefulSet"}:    controllerRevision,
		{Group: "apps", Kind: "DaemonSet"}:      controllerRevision,
	}

	butForRestart = object.Comparison{Ignore: object.MustPaths(restartedAt)}
	// samePods compares a template with a past one. The defaults matter where only one of the two
	// has been through the API server's defaulting: a Rollout's, or a manifest's.
	samePods = object.Comparison{
		Ignore: object.MustPaths(restartedAt, `["$patch"]`, `metadata.labels["pod-template-hash"]`, `metadata.labels["rollouts-pod-template-hash"]`,
			`metadata.annotations["argo-rollouts.argoproj.io/restartedAt"]`, "spec.serviceAccount"),
		Defaults: map[string][]string{
			"apiVersion": {`"v1"`}, "defaultMode": {"420"}, "dnsPolicy": {`"ClusterFirst"`}, "failureThreshold": {"3"},
			"imagePullPolicy": {`"IfNotPresent"`, `"Always"`}, "periodSeconds": {"10"}, "protocol": {`"TCP"`}, "resources": {"{}"},
			"restartPolicy": {`"Always"`}, "schedulerName": {`"default-scheduler"`}, "scheme": {`"HTTP"`}, "securityContext": {"{}"},
			"successThreshold": {"1"}, "terminationGracePeriodSeconds": {"30"}, "terminationMessagePath": {`"/dev/termination-log"`},
			"terminationMessagePolicy": {`"File"`}, "timeoutSeconds": {"1"}, "divisor": {`"0"`}, "type": {`""`}, "service": {`""`},
		},
	}
)

// restarts says whether an update is "kubectl rollout restart" and nothing else.
func (r *review) restarts() bool {
	template := r.rule.PodTemplate(r.Object)
	return template != "" && butForRestart.Equal(r.rule.PodTemplate(r.Old), template) && r.rule.OnlyTemplateChanged(r.Old, r.Object)
}

// rollbackExcuse covers a pod template that changes back to one that the workload has run.
func (r *review) rollbackExcuse(ctx context.Context) string {
	history, kept := histories[r.rule.Kind]
	if r.Old == nil || !kept {
		return ""
	}
	template := r.rule.PodTemplate(r.Object)
	if butForRestart.Equal(r.rule.PodTemplate(r.Old), template) {
		return ""
	}
	query := graph.Query{Kind: history, Namespace: r.Object.Namespace, History: true}
	if selector := podSelector(r.Old); selector != nil {
		query.Selector = &graph.Selector{Selector: selector}
	}
	revisions, err := r.live.Source.List(ctx, query)
	if err != nil {
		return "it could not be checked whether the change is a rollback: " + err.Error()
	}
	for _, revision := range revisions {
		past := cmp.Or(revision.Object.Member("spec").Get("template").Raw, revision.Object.Member("data").Get("spec.template").Raw)
		if revision.Object.OwnedBy(r.Old) && samePods.Equal(past, template) {
			return "the change is a rollback"
		}
	}
	return ""
}

// podSelector returns an object's spec.selector, in either of its shapes, or nil if it is empty.
func podSelector(obj *object.Object) labels.Selector {
	field := obj.Member("spec").Get("selector")
	var source metav1.LabelSelector
	var into any = &source.MatchLabels
	if gjson.Get(field.Raw, "matchLabels").IsObject() || gjson.Get(field.Raw, "matchExpressions").IsArray() {
		into = &source
	}
	if json.Unmarshal([]byte(field.Raw), into) != nil {
		return nil
	}
	selector, err := metav1.LabelSelectorAsSelector(&source)
	if err != nil || selector.Empty() {
		return nil
	}
	return selector
}
