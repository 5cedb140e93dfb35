package argocd

import (
	"slices"
	"testing"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

func TestReplacedCountsBuiltInWildcards(t *testing.T) {
	for target, want := range map[v1alpha1.GroupKind][]string{
		{Group: "rds.aws.upbound.io", Kind: "Instance"}: {"*.upbound.io"},
		{Group: "*.crossplane.io", Kind: "*"}:           {"*.crossplane.io"},
		{Group: "rabbitmq.com", Kind: "*"}:              {"RabbitmqCluster"},
		{Group: "example.com", Kind: "Widget"}:          nil,
	} {
		if got := Replaced([]Rule{{Spec: v1alpha1.RuleSpec{Target: target}}}); !slices.Equal(got, want) {
			t.Errorf("%v replaces %v, want %v", target, got, want)
		}
	}
}
