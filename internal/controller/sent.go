package controller

import (
	"maps"
	"slices"

	registrationv1 "k8s.io/api/admissionregistration/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
)

var writes = []registrationv1.OperationType{registrationv1.Create, registrationv1.Update}

// neverGated holds for healthgate's own kinds, and for those that no webhook is ever sent.
func neverGated(group string) bool {
	return group == v1alpha1.Group || group == registrationv1.GroupName
}

// gateRules has the API server send what the cluster gates act on, and nothing else.
func (s *snapshot) gateRules() []registrationv1.RuleWithOperations {
	var sent []*kinds.Info
	gates := s.clusterGates()
	for _, g := range gates {
		sent = append(sent, s.GatedKinds(g)...)
	}
	if slices.ContainsFunc(gates, func(g *gate.Gate) bool { return len(g.Spec.Match.Kinds) == 0 && g.Judges(graph.ViaCRD.Name) }) {
		for _, kind := range s.unwell {
			sent = append(sent, s.Kinds.Lookup(kind))
		}
	}
	sent = slices.DeleteFunc(sent, func(info *kinds.Info) bool { return neverGated(info.Group) })
	// The probe of "doctor" and "helm test" is the creation of a HealthGate.
	return append(rulesFor(sent, writes), rulesFor([]*kinds.Info{cluster.HealthGates}, writes[:1])...)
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
