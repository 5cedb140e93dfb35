package integration

import "testing"

func TestRolloutIsJudgedOnTheTemplateThatItNames(t *testing.T) {
	namespace := newNamespace(t, production)
	during(t, crd("argoproj.io", "v1alpha1", "Rollout", "rollouts"))
	given(t, deployment(namespace, "same", "api:1"), deployment(namespace, "other", "api:2"), deployment(namespace, "staging", "api:1")+
		"status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1}")
	during(t, custom("healthgate.dev/v1alpha1", "HealthGate", namespace, "promotion",
		"spec: {match: {kinds: [{group: argoproj.io, kind: Rollout}]}, requires: [{group: apps, kind: Deployment, name: staging, sameImages: true}]}"))
	must(t, cluster.AwaitReady(t.Context()))
	rollout := func(name string) string {
		return custom("argoproj.io/v1alpha1", "Rollout", namespace, "api", "spec: {workloadRef: {apiVersion: apps/v1, kind: Deployment, name: "+name+"}}")
	}
	eventually(t, cluster.Client, rollout("other"), denied, "does not run api:2")
	expect(t, cluster.Client, rollout("same"), silent)
}
