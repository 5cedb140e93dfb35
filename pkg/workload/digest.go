package workload

import (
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
	normal := Normalize(template)
	return object.Digest(normal, object.NewPaths(append([]object.Path{restartedAt}, ignore...)...)),
		object.Digest(normal, object.NewPaths(append([]object.Path{{"metadata"}}, ignore...)...))
}
