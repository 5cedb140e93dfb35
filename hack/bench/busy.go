package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/procfs"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/test/harness"
)

// clusterCPU returns what the API server, etcd and the webhook have used together.
func (b *bench) clusterCPU() time.Duration {
	used := cpuTime(b.webhook.PID())
	processes, _ := procfs.AllProcs() // Linux is required, and has them.
	for _, process := range processes {
		stat, _ := process.Stat() // It may have ended meanwhile.
		if stat.PPID == os.Getpid() && (stat.Comm == "kube-apiserver" || stat.Comm == "etcd") {
			used += cpuTime(process.PID)
		}
	}
	return used
}

// deniedQuorum counts the denials of a quorum over 5,000 nodes of 14 kB, and their cost.
func (b *bench) deniedQuorum(ctx context.Context) error {
	const requests, nodesPath = 15, "/api/v1/nodes"
	images := strings.Repeat(`{"names": ["`+strings.Repeat("i", 250)+`"], "sizeBytes": 1},`, 49) + `{"names": ["last"]}`
	node := func(i int) string {
		return fmt.Sprintf(`{"metadata": {"name": "large-%d", "labels": {"pool": "large"}}, "status": {"images": [%s], "conditions": [{"type": "Ready", "status": %q}]}}`,
			i, images, map[bool]string{true: "False", false: "True"}[i%4 == 0])
	}
	gate := func(int) string {
		return `{"match": {"kinds": [{"group": "apps", "kind": "Deployment"}]}, "requires": [{"kind": "Node", "selector": {"matchLabels": {"pool": "large"}}, "minHealthy": "80%"}]}`
	}
	submit := func() harness.Answer {
		return harness.Observe(ctx, func(ctx context.Context) error {
			_, err := b.post(ctx, "/apis/apps/v1/namespaces/prod/deployments", `{"metadata": {"name": "shop"}, "spec": {"selector": {"matchLabels": {"a": "b"}},
				"template": {"metadata": {"labels": {"a": "b"}}, "spec": {"containers": [{"name": "main", "image": "shop"}]}}}}`, true)
			return err
		})
	}
	if err := errors.Join(b.createMany(ctx, nodesPath, 0, 5000, node), b.addGates(ctx, 0, 1, gate)); err != nil {
		return err
	}
	err := harness.Await(ctx, func() error {
		if answer := submit(); !answer.Denied() {
			return fmt.Errorf("the quorum does not deny: %v", answer)
		}
		return nil
	})
	if err != nil {
		return err
	}
	denied, began, before := 0, time.Now(), b.clusterCPU()
	for i := range requests {
		// As in any real cluster, something has been written since the last change of a node.
		if _, err := b.post(ctx, "/api/v1/namespaces/infra/configmaps", fmt.Sprintf(`{"metadata": {"name": "write-%d"}}`, i), false); err != nil {
			return err
		}
		if submit().Denied() {
			denied++
		}
	}
	took, used := time.Since(began), b.clusterCPU()-before
	before = b.clusterCPU()
	cluster.Sleep(ctx, took)
	background := b.clusterCPU() - before
	fmt.Printf("%d of %d denied, each in %.2f s, for %d ms of CPU in the API server, etcd and healthgate; they use %d ms in that time when idle\n",
		denied, requests, took.Seconds()/requests, used.Milliseconds()/requests, background.Milliseconds()/requests)
	return b.removeGates(ctx)
}

var dispatched = regexp.MustCompile(`apiserver_flowcontrol_dispatched_requests_total\{flow_schema="healthgate",.*\} (\S+)`)

// requestsServed returns the API server's count of all that healthgate has sent.
func (b *bench) requestsServed(ctx context.Context) (float64, error) {
	metrics, err := b.Clientset.RESTClient().Get().AbsPath("/metrics").DoRaw(ctx)
	count := dispatched.FindSubmatch(metrics)
	if count == nil {
		return 0, errors.Join(err, errors.New("the API server counts no requests of healthgate"))
	}
	return strconv.ParseFloat(string(count[1]), 64)
}

// idle counts the requests of two replicas, with a gate in each of 1,000 namespaces. Every other gate
// names a kind that healthgate may not read, and so has to ask about in each namespace.
func (b *bench) idle(ctx context.Context) error {
	second, err := b.Install(ctx, harness.Release{})
	if err != nil {
		return err
	}
	err = b.createMany(ctx, "/api/v1/namespaces", 0, 1000, func(i int) string { return fmt.Sprintf(`{"metadata": {"name": "team-%d"}}`, i) })
	for i := 0; i < 1000 && err == nil; i++ {
		required := []string{`"group": "batch", "kind": "Job"`, `"kind": "LimitRange"`}[i%2]
		_, err = b.post(ctx, fmt.Sprintf("/apis/healthgate.dev/v1alpha1/namespaces/team-%d/healthgates", i), `{"apiVersion": "healthgate.dev/v1alpha1", "kind": "HealthGate",
			"metadata": {"name": "team"}, "spec": {"match": {"kinds": [{"group": "apps", "kind": "Deployment"}]}, "requires": [{`+required+`, "name": "first"}]}}`, false)
	}
	if err != nil {
		return err
	}
	err = harness.Await(ctx, func() error {
		gates, err := b.Clientset.RESTClient().Get().AbsPath("/apis/healthgate.dev/v1alpha1/healthgates").DoRaw(ctx)
		if reported := strings.Count(string(gates), `"type":"Ready"`); reported < 1000 {
			return errors.Join(err, fmt.Errorf("%d gates have a status", reported))
		}
		return nil
	})
	cluster.Sleep(ctx, 10*time.Second)
	before, beforeErr := b.requestsServed(ctx)
	cluster.Sleep(ctx, *idleLength)
	after, afterErr := b.requestsServed(ctx)
	metrics, metricsErr := second.Metrics(ctx)
	fmt.Printf("two replicas, each watching %d kinds, send %.0f requests a minute\n", strings.Count(metrics, "\nhealthgate_watch_in_step{"), (after-before)/idleLength.Minutes())
	return errors.Join(err, beforeErr, afterErr, metricsErr)
}
