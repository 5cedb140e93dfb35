package rules

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/object"
)

// Revisions says where a workload keeps its past pod templates.
type Revisions struct {
	Kind schema.GroupKind
	// Ignore holds the paths in a template that the controller writes.
	Ignore []object.Path

	podTemplate, selector *object.Paths
}

// PodTemplate returns the JSON of a revision's pod template, or "".
func (r *Revisions) PodTemplate(revision *object.Object) string {
	return firstJSON(r.podTemplate, revision)
}

// Selector returns the JSON of the selector that a workload's revisions match, or "".
func (r *Revisions) Selector(workload *object.Object) string { return firstJSON(r.selector, workload) }

func firstJSON(path *object.Paths, obj *object.Object) string {
	if path == nil {
		return ""
	}
	return path.First(obj).Raw
}

// PodTemplate returns the JSON of a workload's pod template, or "".
func (r *Rule) PodTemplate(obj *object.Object) string {
	return firstJSON(r.podTemplate, obj)
}

// PodLabels returns the labels of a workload's pods.
func (r *Rule) PodLabels(obj *object.Object) object.StringMap {
	return object.StringMap(gjson.Get(r.PodTemplate(obj), "metadata.labels").Raw)
}

// SelectsPods says whether objects of the kind have the health of the pods that they select.
func (r *Rule) SelectsPods() bool { return r.podSelector != nil }

// PodSelector returns the JSON of the selector of the pods whose health is the object's own, or "".
func (r *Rule) PodSelector(obj *object.Object) string { return firstJSON(r.podSelector, obj) }

// OnlyTemplateChanged says whether an update changes nothing that matters outside the pod template.
func (r *Rule) OnlyTemplateChanged(old, changed *object.Object) bool {
	ignore := object.NewPaths(slices.Concat(alwaysIgnored, r.ignoreChanges, []object.Path{r.templatePath})...)
	return object.Comparison{Ignore: ignore}.Equal(old.JSON, changed.JSON)
}

// OnlyPodLabelsChanged says whether an update changes nothing that matters but the labels of the pods.
func (r *Rule) OnlyPodLabelsChanged(old, changed *object.Object) bool {
	podLabels := slices.Concat(r.templatePath, object.Path{"metadata", "labels"})
	ignore := object.NewPaths(slices.Concat(alwaysIgnored, r.ignoreChanges, []object.Path{podLabels})...)
	// Scaling is never gated, but scaling up from zero can be a repair.
	return object.Comparison{Ignore: ignore}.Equal(old.JSON, changed.JSON) && old.Member("spec").Get("replicas").Raw == changed.Member("spec").Get("replicas").Raw
}

// Images returns the images of a workload's containers, sorted and each once.
func (r *Rule) Images(obj *object.Object) []string {
	template := r.PodTemplate(obj)
	if template == "" {
		return nil
	}
	var images []string
	for _, list := range gjson.GetMany(template, "spec.containers.#.image", "spec.initContainers.#.image") {
		for _, image := range list.Array() {
			images = append(images, strings.Clone(image.Str))
		}
	}
	slices.Sort(images)
	return slices.Compact(images)
}
