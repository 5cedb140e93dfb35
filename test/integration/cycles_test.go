package integration

import (
	"fmt"
	"strings"
	"testing"
)

// failedJob returns a Job that has failed, and that depends on others.
func failedJob(namespace, name, dependsOn string) string {
	return fmt.Sprintf(`
apiVersion: batch/v1
kind: Job
metadata: {namespace: %s, name: %s, annotations: {healthgate.dev/depends-on: %q}}
spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: job}]}}}
status: {startTime: "2026-01-01T00:00:00Z", conditions: [%s, %s]}
`, namespace, name, dependsOn, condition("FailureTarget", "True", "BackoffLimitExceeded", fault), condition("Failed", "True", "BackoffLimitExceeded", fault))
}

func TestManyPeersLiftNoDenial(t *testing.T) {
	const peers = 200
	namespace := newNamespace(t, enforcing)
	var names, jobs []string
	for i := range peers {
		names = append(names, fmt.Sprint("job/peer-", i))
		jobs = append(jobs, failedJob(namespace, fmt.Sprint("peer-", i), strings.Repeat("job/peer-0,", 26)))
	}
	given(t, append(jobs, failedJob(namespace, "db", strings.Join(names, ",")))...)
	eventually(t, cluster.Client, deployment(namespace, "api", "api", "annotations: {healthgate.dev/depends-on: job/db}"), denied, fault)
}
