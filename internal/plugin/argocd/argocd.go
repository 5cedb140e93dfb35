// Package argocd turns Argo CD's health customizations into HealthRules.
package argocd

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// ConfigMap is the name of the one that holds the customizations.
const ConfigMap = "argocd-cm"

const (
	// allKey holds YAML by GROUP/KIND. A key with healthPrefix holds one script, and wins.
	allKey       = "resource.customizations"
	healthPrefix = allKey + ".health."
)

// Scripts holds Lua by its target.
type Scripts map[v1alpha1.GroupKind]string

// FromFolder reads scripts that are laid out as GROUP/KIND/health.lua.
func FromFolder(tree fs.FS) (scripts Scripts, err error) {
	scripts = Scripts{}
	for _, script := range rules.ReadFolder(tree) {
		if scripts[script.Target], err = manifest.ReadText(tree, script.Path); err != nil {
			return nil, err
		}
	}
	return scripts, nil
}

// FromConfigMap reads both of the forms that argocd-cm has.
func FromConfigMap(configMap *object.Object) (Scripts, error) {
	data := object.StringMap(configMap.Member("data").Raw)
	var customizations map[string]struct {
		Lua string `json:"health.lua"`
	}
	if err := yaml.Unmarshal([]byte(data.Get(allKey)), &customizations); err != nil {
		return nil, fmt.Errorf("%s: %s: %w", configMap.Key, allKey, err)
	}
	scripts := Scripts{}
	for key, customization := range customizations {
		scripts[parseTarget(key, "/")] = customization.Lua
	}
	for key, source := range data.All {
		if target, isHealth := strings.CutPrefix(key, healthPrefix); isHealth {
			scripts[parseTarget(target, "_")] = source
		}
	}
	maps.DeleteFunc(scripts, func(_ v1alpha1.GroupKind, source string) bool { return source == "" })
	return scripts, nil
}

func parseTarget(key, separator string) v1alpha1.GroupKind {
	if group, kind, hasGroup := strings.Cut(key, separator); hasGroup {
		return v1alpha1.GroupKind{Group: group, Kind: kind}
	} else if key == "all" || key == "*" {
		return v1alpha1.GroupKind{Group: "*", Kind: "*"}
	}
	return v1alpha1.GroupKind{Kind: key}
}

// Rules returns a rule for each script, but for those that the cluster would refuse.
func (s Scripts) Rules() (documents []v1alpha1.HealthRule, problems []error) {
	taken := map[string]bool{}
	for _, target := range slices.SortedFunc(maps.Keys(s), func(a, b v1alpha1.GroupKind) int { return rules.CompareKinds(a.Schema(), b.Schema()) }) {
		base := strings.ToLower(strings.ReplaceAll(target.Schema().String(), "*", "any"))
		name := base
		for number := 2; taken[name]; number++ {
			name = fmt.Sprintf("%s-%d", base, number)
		}
		taken[name] = true
		// YAML can show a script as a block only if it has no carriage returns.
		spec := v1alpha1.RuleSpec{Target: target, Health: &v1alpha1.Health{Lua: strings.ReplaceAll(s[target], "\r\n", "\n")}}
		if len(validation.IsDNS1123Subdomain(name)) > 0 {
			problems = append(problems, fmt.Errorf(`%s: that is no kind, or has a wildcard other than "*"`, target.Schema()))
		} else if err := rules.Validate(spec); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", target.Schema(), err))
		} else {
			documents = append(documents, v1alpha1.HealthRule{
				TypeMeta:   metav1.TypeMeta{APIVersion: v1alpha1.GroupVersion.String(), Kind: v1alpha1.HealthRuleKind.Kind},
				ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: spec,
			})
		}
	}
	return documents, problems
}

// Replaced returns the kinds whose built-in script the rules would replace.
func Replaced(documents []v1alpha1.HealthRule) (replaced []string) {
	for _, builtin := range rules.Builtin() {
		kind := builtin.Spec.Target.Schema()
		if builtin.Spec.Health != nil && slices.ContainsFunc(documents, func(d v1alpha1.HealthRule) bool { return rules.Matches(d.Spec.Target, kind) }) {
			replaced = append(replaced, kind.String())
		}
	}
	return replaced
}
