package workload

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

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

// Digests returns hashes of a pod template, and of the pod spec in it, that are equal for equal
// ones. A restart and the paths to ignore, which are relative to the template, do not count.
func Digests(template string, ignore []object.Path) (whole, pods string) {
	normal := normalizeIgnoring(template, ignore)
	return object.Digest(normal, object.NewPaths(append([]object.Path{restartedAt}, ignore...)...)),
		object.Digest(normal, object.NewPaths(append([]object.Path{{"metadata"}}, ignore...)...))
}

// dropInjectedAntiAffinity removes the terms that select on an ignored label. Only the controller that
// writes such a label knows its value, so it has written the term too, as Argo Rollouts does.
func dropInjectedAntiAffinity(template fields, ignore []object.Path) {
	ignored := func(expression any) bool {
		members, _ := expression.(fields)
		label, _ := members["key"].(string)
		return slices.ContainsFunc(ignore, func(path object.Path) bool { return slices.Equal(path, object.Path{"metadata", "labels", label}) })
	}
	injected := func(item any) bool {
		term, _ := item.(fields)
		if preferred, found := term["podAffinityTerm"].(fields); found {
			term = preferred
		}
		expressions, _, _ := unstructured.NestedSlice(term, "labelSelector", "matchExpressions")
		return slices.ContainsFunc(expressions, ignored)
	}
	spec, _ := template["spec"].(fields)
	affinity, _ := spec["affinity"].(fields)
	lists, _ := affinity["podAntiAffinity"].(fields)
	for name, list := range lists {
		if terms, isList := list.([]any); isList {
			lists[name] = slices.DeleteFunc(terms, injected)
		}
	}
	empty := func(_ string, value any) bool { return value == nil || isZero(value) }
	maps.DeleteFunc(lists, empty)
	maps.DeleteFunc(affinity, empty)
	if len(affinity) == 0 {
		delete(spec, "affinity")
	}
}
