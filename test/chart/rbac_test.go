package chart

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/test/harness"
)

func TestReadsExactlyTheBuiltInKinds(t *testing.T) {
	want := map[string]bool{
		"core/namespaces": true, "gateway.networking.k8s.io/referencegrants": true,
		// Of the kinds that a wildcard covers, the chart can name only Crossplane's own.
		"apiextensions.crossplane.io/compositeresourcedefinitions": true, "apiextensions.crossplane.io/compositions": true,
		"pkg.crossplane.io/configurations": true, "pkg.crossplane.io/functions": true, "pkg.crossplane.io/providers": true,
	}
	known := state.Kinds(nil, nil)
	for _, rule := range rules.Builtin() {
		if target := rule.Spec.Target; !rules.IsWildcard(target) {
			want[cmp.Or(target.Group, "core")+"/"+known.Lookup(target.Schema()).Plural] = true
		}
		for _, reference := range rule.Spec.References {
			if info := known.Lookup(rules.KindsRead(reference)[0]); info != nil && reference.OptIn {
				want[cmp.Or(info.Group, "core")+"/"+info.Plural] = true
			}
		}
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

func TestNoRoleHasAWildcardOrOtherPeoplesSecrets(t *testing.T) {
	forEachVariant(t, func(t *testing.T, _ string, args ...string) {
		objects := render(t, args...)
		check := func(role string, rules []rbacv1.PolicyRule, inOwnNamespace bool) {
			for _, rule := range rules {
				wildcard := slices.Contains(slices.Concat(rule.APIGroups, rule.Resources, rule.Verbs), "*")
				secrets := slices.Contains(rule.Resources, "secrets") && (!inOwnNamespace || len(rule.ResourceNames) != 1 && !slices.Equal(rule.Verbs, []string{"get"}))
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
