package integration

import (
	"fmt"
	"regexp"
	"strconv"
	"sync/atomic"
	"testing"

	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
)

// TestABurstIsDenied has a cluster of its own, where priority and fairness has not yet adapted to
// any load. The timeout is the suite's, so that a busy machine fails nothing: callers that held
// every seat would keep healthgate waiting for any length of time.
func TestABurstIsDenied(t *testing.T) {
	shared := cluster
	t.Cleanup(func() { cluster = shared })
	fresh, err := harness.Start(t.Context())
	must(t, err)
	t.Cleanup(func() { must(t, fresh.Stop()) })
	cluster = fresh
	const group = "postgresql.cnpg.io"
	given(t, crd(group, "v1", "Cluster", "clusters"))
	_, err = cluster.Install(t.Context(), harness.Release{Set: []string{"webhook.timeoutSeconds=20"}, NoRace: true})
	must(t, err)
	namespace := newNamespace(t, production)
	given(t, custom(group+"/v1", "Cluster", namespace, "db", `status: {phase: "Cluster is unrecoverable and needs manual intervention"}`),
		own("ClusterHealthGate", "", "db", `{match: {kinds: [{group: apps, kind: Deployment}]}, requires: [{group: `+group+`, kind: Cluster, name: db}]}`))
	eventually(t, cluster.Client, deployment(namespace, "shop", "shop"), denied, "Degraded")

	// Service accounts are in workload-low, and those of kube-system in workload-high.
	for _, home := range []string{namespace, "kube-system"} {
		given(t, custom("v1", "ServiceAccount", home, "deployer"))
		grant(t, "system:serviceaccount:"+home+":deployer", namespace, `{apiGroups: [apps], resources: [deployments], verbs: [create, patch]}`)
		caller, err := cluster.ServiceAccount(t.Context(), home, "deployer")
		must(t, err)
		eventually(t, caller, deployment(namespace, "shop", "shop"), denied)
		var denials atomic.Int64
		var burst errgroup.Group
		burst.SetLimit(100)
		for i := range 300 {
			burst.Go(func() error {
				err := differs(caller.Submit(t.Context(), deployment(namespace, fmt.Sprint("shop-", i), "shop"), client.DryRunAll), denied)
				if err == nil {
					denials.Add(1)
				}
				return err
			})
		}
		if err := burst.Wait(); err != nil {
			t.Errorf("from %s, %d of 300 were denied: %v", home, denials.Load(), err)
		}
	}

	metrics, err := cluster.Clientset.RESTClient().Get().AbsPath("/metrics").DoRaw(t.Context())
	must(t, err)
	sum := func(series string) (total float64) {
		for _, match := range regexp.MustCompile(`apiserver_flowcontrol_`+series+`.*\} (\S+)`).FindAllSubmatch(metrics, -1) {
			value, _ := strconv.ParseFloat(string(match[1]), 64)
			total += value
		}
		return total
	}
	// Each level's share of the default 600 seats is rounded up.
	if seats := sum("nominal_limit_seats"); seats < 600 || seats > 610 {
		t.Errorf("the API server has %v seats, want its default", seats)
	}
	if sum(`dispatched_requests_total\{flow_schema="healthgate",priority_level="healthgate"`) == 0 {
		t.Error("healthgate's requests did not go through its own priority level")
	}
}
