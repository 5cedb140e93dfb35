package plugin

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

const benchmarkDeployment = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: app-%[1]d
  labels: {app: app-%[1]d}
  annotations: {healthgate.dev/depends-on: infra/gateway/gateway-%[2]d}
spec:
  selector: {matchLabels: {app: app-%[1]d}}
  template:
    metadata: {labels: {app: app-%[1]d}}
    spec:
      containers:
      - name: app
        image: app:%[3]d
        ports: [{containerPort: 8080}]
        resources: {requests: {cpu: 100m, memory: 128Mi}}
        readinessProbe: {httpGet: {path: /ready, port: 8080}}
`

// BenchmarkCheckState checks new routes and changed Deployments, half of each, in one file. The
// state holds the Deployments, and a Gateway for every ten manifests. One Gateway in ten is Degraded.
func BenchmarkCheckState(b *testing.B) {
	for _, count := range []int{5_000, 50_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			live, manifests, gateways := []string{brokenEdge()}, []string{}, count/10
			for i := range gateways {
				live = append(live, gateway(fmt.Sprint("gateway-", i), 80)+acceptedSince(i%10 != 0, "port in use", ago(time.Hour)))
			}
			for i := range count / 2 {
				live = append(live, fmt.Sprintf(benchmarkDeployment, i, i%gateways, 1))
				manifests = append(manifests, fmt.Sprintf(benchmarkDeployment, i, i%gateways, 2), route(fmt.Sprint("web-", i), fmt.Sprint("gateway-", i%gateways)))
			}
			args := []string{"check", "--state", write(b, "state.yaml", documents(live...)), "-f", write(b, "manifests.yaml", documents(manifests...)), "-ojson"}
			offline(b, "", "version")
			for b.Loop() {
				if denied := strings.Count(offline(b, "", args...).exits(1).Stdout, `"decision": "Deny"`); denied != count/10 {
					b.Fatalf("%d were denied, want %d", denied, count/10)
				}
			}
		})
	}
}
