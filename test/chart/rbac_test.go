package chart

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/healthgate/healthgate/test/harness"
)

func TestReadsExactlyTheBuiltInKinds(t *testing.T) {
	folders, err := filepath.Glob(harness.Path("pkg/rules/builtin/*/*/rule.yaml"))
	must(t, err)
	want := map[string]bool{"core/namespaces": true, "gateway.networking.k8s.io/referencegrants": true}
	for _, file := range folders {
		folder := filepath.Dir(file)
		want[filepath.Base(filepath.Dir(folder))+"/"+plural(filepath.Base(folder))] = true
	}
	delete(want, "core/secrets") // a Secret borrows the health of what writes it

	var got []string
	for _, rule := range all[rbacv1.ClusterRole](t, render(t), "ClusterRole")["healthgate-builtin"].Rules {
		for _, resource := range rule.Resources {
			got = append(got, cmp.Or(strings.Join(rule.APIGroups, ","), "core")+"/"+resource)
		}
	}
	slices.Sort(got)
	if want := slices.Sorted(maps.Keys(want)); !slices.Equal(got, want) {
		t.Errorf("files/readable.yaml and the built-in rules disagree:\ngot  %v\nwant %v", got, want)
	}
}

func plural(kind string) string {
	name := strings.ToLower(kind)
	switch {
	case strings.HasSuffix(name, "s"):
		return name + "es"
	case strings.HasSuffix(name, "ry"):
		return strings.TrimSuffix(name, "y") + "ies"
	}
	return name + "s"
}

func TestNoRoleHasAWildcardOrOtherPeoplesSecrets(t *testing.T) {
	forEachVariant(t, func(t *testing.T, _ string, args ...string) {
		objects := render(t, args...)
		check := func(role string, rules []rbacv1.PolicyRule, mayNameASecret bool) {
			for _, rule := range rules {
				wildcard := slices.Contains(slices.Concat(rule.APIGroups, rule.Resources, rule.Verbs), "*")
				secrets := slices.Contains(rule.Resources, "secrets") && (!mayNameASecret || len(rule.ResourceNames) != 1)
				if wildcard || secrets {
					t.Errorf("%s grants %v", role, &rule)
				}
			}
		}
		for name, role := range all[rbacv1.ClusterRole](t, objects, "ClusterRole") {
			check(name, role.Rules, false)
		}
		for name, role := range all[rbacv1.Role](t, objects, "Role") {
			check(name, role.Rules, role.Namespace == harness.Namespace)
		}
	})
}
