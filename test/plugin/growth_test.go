package plugin

import (
	"fmt"
	"strings"
	"testing"
)

// failedPeer is a Degraded Deployment that depends on others of its kind.
func failedPeer(i int, prerequisites ...int) string {
	var names []string
	for _, prerequisite := range prerequisites {
		names = append(names, fmt.Sprint("deployment/peer-", prerequisite))
	}
	return fmt.Sprintf(`apiVersion: apps/v1
kind: Deployment
metadata: {namespace: peers, name: peer-%d, annotations: {healthgate.dev/depends-on: %q}}
spec: {replicas: 1}
status: {conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]}
`, i, strings.Join(names, ","))
}

// peers returns a state of failed Deployments in a shape: a chain, a ring, a quorum, or a dense graph.
func peers(shape string, count int) string {
	gate := "{}"
	if shape == "quorum" {
		gate = "{match: {kinds: [{group: apps, kind: Deployment}]}, requires: [{group: apps, kind: Deployment, selector: {}, minHealthy: 50%}]}"
	}
	all := []string{"apiVersion: healthgate.dev/v1alpha1\nkind: ClusterHealthGate\nmetadata: {name: all}\nspec: " + gate}
	for i := range count {
		var prerequisites []int
		for next := i + 1; next <= i+map[string]int{"chain": 1, "ring": 1, "dense": 10}[shape] && (next < count || shape == "ring"); next++ {
			prerequisites = append(prerequisites, next%count)
		}
		all = append(all, failedPeer(i, prerequisites...))
	}
	return documents(all...)
}

func TestExplainSaysWhereItStops(t *testing.T) {
	offline(t, "", "explain", "-npeers", "deployment/peer-0", "--state", write(t, "state.yaml", peers("chain", 40))).
		prints("peer-21 (not followed further)").omits("peer-22 ")
}

func TestStatusTellsAChainFromARing(t *testing.T) {
	for shape, want := range map[string]int{"chain": 39, "ring": 0, "quorum": 0} {
		got := offline(t, "", "status", "-npeers", "-ojson", "--state", write(t, "state.yaml", peers(shape, 40))).prints("peer-39")
		if denials := strings.Count(got.Stdout, `"action": "Deny"`); denials != want {
			t.Errorf("%s: %d denials, want %d", shape, denials, want)
		}
	}
}

// BenchmarkGrowth runs each command on two sizes of input, of which the second is three times the first.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range []string{"chain", "ring", "quorum", "dense"} {
		for _, command := range []string{"explain deployment/peer-0", "status"} {
			for _, count := range []int{1000, 3000} {
				b.Run(fmt.Sprint(shape, "/", strings.Fields(command)[0], "/", count), func(b *testing.B) {
					args := append(strings.Fields(command), "-npeers", "--state", write(b, "state.yaml", peers(shape, count)))
					offline(b, "", "version")
					for b.Loop() {
						offline(b, "", args...).prints("peer-")
					}
				})
			}
		}
	}
}
