package rules

import (
	"cmp"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/healthgate/healthgate/pkg/object"
)

// TemplateSource returns the object whose pod template a workload runs, if that is another.
func (r *Rule) TemplateSource(obj *object.Object) (key object.Key, found bool) {
	if r.templateFrom == nil || r.podTemplate == nil {
		return key, false
	}
	ref := r.templateFrom.First(obj)
	kind := schema.FromAPIVersionAndKind(ref.Get("apiVersion").Str, ref.Get("kind").Str).GroupKind()
	key = object.NewKey(kind, obj.Namespace, ref.Get("name").Str)
	return key, key.Kind != "" && key.Name != ""
}

// WithTemplateOf returns a copy of a workload that holds the pod template of source. Where the rule of
// source names no template, as for a ReplicaSet, it is looked for at the workload's own path.
func (s *Set) WithTemplateOf(workload, source *object.Object) (*object.Object, error) {
	rule := s.For(workload.GroupKind())
	text := cmp.Or(s.For(source.GroupKind()).PodTemplate(source), rule.PodTemplate(source))
	if text == "" {
		return workload, nil
	}
	var content, template map[string]any
	if err := cmp.Or(json.Unmarshal([]byte(workload.JSON), &content), json.Unmarshal([]byte(text), &template)); err != nil {
		return nil, err
	}
	if err := unstructured.SetNestedField(content, template, rule.templatePath...); err != nil {
		return nil, err
	}
	merged, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	return object.Parse(string(merged))
}
