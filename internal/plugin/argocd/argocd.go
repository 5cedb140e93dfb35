// Package argocd turns Argo CD's health customizations into HealthRules.
package argocd

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// ConfigMap is the name of the ConfigMap that holds the customizations.
const ConfigMap = "argocd-cm"

const (
	// allKey holds YAML by GROUP/KIND. A key with healthPrefix holds one script, and takes precedence.
	allKey       = "resource.customizations"
	healthPrefix = allKey + ".health."
)

// Scripts holds Lua by its target.
type Scripts map[v1alpha1.GroupKind]string

// FromFolder reads scripts that are laid out as GROUP/KIND/health.lua.
func FromFolder(tree fs.FS) (scripts Scripts, err error) {
	scripts = Scripts{}
	for _, script := range rules.ReadFolder(tree) {
		scripts[script.Target], err = manifest.ReadText(tree, script.Path)
		if err != nil {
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

// Rule is the manifest of a HealthRule.
type Rule struct {
	APIVersion string            `json:"apiVersion"`
	Kind       string            `json:"kind"`
	Metadata   metadata          `json:"metadata"`
	Spec       v1alpha1.RuleSpec `json:"spec"`
}

type metadata struct {
	Name string `json:"name"`
}

// tidy removes the tabs and the trailing blanks that keep YAML from showing a script as a block.
// A script with a string that spans lines stays as it is.
func tidy(source string) string {
	source = strings.ReplaceAll(source, "\r\n", "\n")
	if strings.Contains(source, "[[") || strings.Contains(source, "[=") || strings.Contains(source, "\\\n") {
		return source
	}
	lines := strings.Split(source, "\n")
	for i, line := range lines {
		code := strings.TrimLeft(line, " \t")
		indent := strings.ReplaceAll(line[:len(line)-len(code)], "\t", "  ")
		lines[i] = strings.TrimRight(indent+code, " \t")
	}
	return strings.Join(lines, "\n")
}

// Rules returns a rule for each script, except those that the cluster would refuse.
func (s Scripts) Rules() (documents []Rule, problems []error) {
	taken := map[string]bool{}
	for _, target := range slices.SortedFunc(maps.Keys(s), func(a, b v1alpha1.GroupKind) int { return rules.CompareKinds(a.Schema(), b.Schema()) }) {
		base := strings.ToLower(strings.ReplaceAll(target.Schema().String(), "*", "any"))
		name := base
		for number := 2; taken[name]; number++ {
			name = fmt.Sprintf("%s-%d", base, number)
		}
		taken[name] = true
		spec := v1alpha1.RuleSpec{Target: target, Health: &v1alpha1.Health{Lua: tidy(s[target])}}
		if len(validation.IsDNS1123Subdomain(name)) > 0 {
			problems = append(problems, fmt.Errorf(`%s: that is no kind, or has a wildcard other than "*"`, target.Schema()))
		} else if err := rules.Validate(spec); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", target.Schema(), err))
		} else {
			documents = append(documents, Rule{v1alpha1.GroupVersion.String(), v1alpha1.HealthRuleKind.Kind, metadata{name}, spec})
		}
	}
	return documents, problems
}

// Replaced returns the kinds whose built-in script the rules would replace.
func Replaced(documents []Rule) (replaced []string) {
	for _, builtin := range rules.Builtin() {
		kind := builtin.Spec.Target.Schema()
		overlaps := func(d Rule) bool {
			return rules.Matches(d.Spec.Target, kind) || rules.Matches(builtin.Spec.Target, d.Spec.Target.Schema())
		}
		if builtin.Spec.Health == nil || !slices.ContainsFunc(documents, overlaps) {
			continue
		}
		if rules.IsWildcard(builtin.Spec.Target) {
			replaced = append(replaced, kind.Group)
		} else {
			replaced = append(replaced, kind.Kind)
		}
	}
	slices.Sort(replaced)
	return slices.Compact(replaced)
}
