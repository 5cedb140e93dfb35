package controller

import (
	"context"
	"maps"
	"slices"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

var writes = []registrationv1.OperationType{registrationv1.Create, registrationv1.Update}

// gateRules has the API server send what the cluster gates act on, and nothing else.
func (s *snapshot) gateRules() []registrationv1.RuleWithOperations {
	sent := slices.DeleteFunc(slices.Clone(s.Kinds.All()), func(info *kinds.Info) bool {
		return !s.Sends(info.GroupKind, slices.Contains(s.unhealthyCRDs, info.GroupKind))
	})
	// The probe of "doctor" and "helm test" is the creation of a HealthGate.
	return append(rulesFor(sent, writes), rulesFor([]*kinds.Info{cluster.HealthGates}, writes[:1])...)
}

// unconvertible returns the kinds whose conversion webhook is down.
func (s *snapshot) unconvertible(ctx context.Context, source graph.Source) (found []schema.GroupKind) {
	g := graph.Graph{Rules: s.Rules, Kinds: s.Kinds, Source: source, Now: time.Now()}
	for _, info := range s.Kinds.All() {
		if g.ConversionDown(ctx, object.NewKey(info.GroupKind, "", "")) {
			found = append(found, info.GroupKind)
		}
	}
	return found
}

// deleteRules has the API server send the deletion of the kinds that are Parents.
func (s *snapshot) deleteRules() []registrationv1.RuleWithOperations {
	parents := slices.DeleteFunc(slices.Clone(s.Kinds.All()), func(info *kinds.Info) bool { return len(s.KindsNaming(info.GroupKind)) == 0 })
	return rulesFor(parents, []registrationv1.OperationType{registrationv1.Delete})
}

// releaseRules has the API server send the creation of Secrets, of which the chart selects Helm's.
func (s *snapshot) releaseRules() []registrationv1.RuleWithOperations {
	if len(s.Gates.All()) == 0 {
		return nil
	}
	return rulesFor([]*kinds.Info{{GroupKind: kinds.Secret, Plural: "secrets"}}, writes[:1])
}

func configRules() []registrationv1.RuleWithOperations {
	return rulesFor(cluster.OwnKinds, writes)
}

// rulesFor gives one rule per API group, in a stable order and with the API server's defaults.
func rulesFor(infos []*kinds.Info, operations []registrationv1.OperationType) (rules []registrationv1.RuleWithOperations) {
	resources := map[string][]string{}
	for _, info := range infos {
		resources[info.Group] = append(resources[info.Group], info.Plural)
	}
	for _, group := range slices.Sorted(maps.Keys(resources)) {
		slices.Sort(resources[group])
		rules = append(rules, registrationv1.RuleWithOperations{Operations: operations, Rule: registrationv1.Rule{
			APIGroups: []string{group}, APIVersions: []string{"*"}, Resources: slices.Compact(resources[group]), Scope: new(registrationv1.AllScopes),
		}})
	}
	return rules
}
