package cluster

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/kinds"
)

// The kinds that are read before discovery, or whatever it says.
var (
	ClusterHealthGates = ownKind(v1alpha1.ClusterHealthGateKind, false)
	HealthGates        = ownKind(v1alpha1.HealthGateKind, true)
	HealthRules        = ownKind(v1alpha1.HealthRuleKind, false)
	HealthSignals      = ownKind(v1alpha1.HealthSignalKind, false)
	HealthHistories    = &kinds.Info{GroupKind: v1alpha1.HealthHistoryKind, Version: v1alpha1.GroupVersion.Version, Plural: "healthhistories", Namespaced: true}
	CRDs               = &kinds.Info{GroupKind: kinds.CRD, Version: "v1", Plural: "customresourcedefinitions"}
)

// OwnKinds are those that configure healthgate. Callers must not change them.
var OwnKinds = []*kinds.Info{ClusterHealthGates, HealthGates, HealthRules}

func ownKind(kind schema.GroupKind, namespaced bool) *kinds.Info {
	return &kinds.Info{GroupKind: kind, Version: v1alpha1.GroupVersion.Version, Plural: strings.ToLower(kind.Kind) + "s", Namespaced: namespaced}
}

// Discover returns the kinds that can be listed, in kubectl's order, each in its preferred version.
// An API group that does not answer is left out, so that it holds up no other.
func (c *Client) Discover(ctx context.Context) (infos []kinds.Info, err error) {
	groups, lists, err := discovery.NewDiscoveryClient(c.rest).ServerGroupsAndResourcesWithContext(ctx)
	if err != nil && !discovery.IsGroupDiscoveryFailedError(err) {
		return nil, err
	}
	served := map[string][]kinds.Info{}
	for _, list := range lists {
		version, _ := schema.ParseGroupVersion(list.GroupVersion)
		for _, resource := range list.APIResources {
			if !strings.Contains(resource.Name, "/") && slices.Contains(resource.Verbs, "list") {
				served[list.GroupVersion] = append(served[list.GroupVersion], kinds.Info{
					GroupKind: schema.GroupKind{Group: version.Group, Kind: resource.Kind}, Version: version.Version,
					Plural: resource.Name, Singular: resource.SingularName, ShortNames: resource.ShortNames, Namespaced: resource.Namespaced,
				})
			}
		}
	}
	seen := map[schema.GroupKind]bool{}
	for _, group := range groups {
		for _, version := range group.Versions {
			for _, info := range served[version.GroupVersion] {
				if !seen[info.GroupKind] {
					seen[info.GroupKind], infos = true, append(infos, info)
				}
			}
		}
	}
	return infos, nil
}
