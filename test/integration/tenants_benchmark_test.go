package integration

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// BenchmarkLargeAnnotations applies 60 MB of depends-on in one namespace. It reports how much the replica
// grows, and the CPU of a request about one of those objects.
func BenchmarkLargeAnnotations(b *testing.B) {
	const namespace, gateways = "large", 600
	apply := func(manifest string) {
		if err := cluster.Apply(b.Context(), manifest); err != nil {
			b.Fatal(err)
		}
	}
	gauge := func(name string) float64 {
		text, _ := webhook.Metrics(b.Context())
		_, sample, _ := strings.Cut(text, "\n"+name+" ")
		sample, _, _ = strings.Cut(sample, "\n")
		value, err := strconv.ParseFloat(sample, 64)
		if err != nil {
			b.Fatal(name, err)
		}
		return value
	}
	apply("apiVersion: v1\nkind: Namespace\nmetadata: {name: " + namespace + `, labels: {healthgate.dev/enforce: "true"}}`)
	memory := gauge("process_resident_memory_bytes")
	for i := range gateways {
		annotations := fmt.Sprintf(`metadata: {annotations: {healthgate.dev/depends-on: "service/s%d%s"}, `, i, strings.Repeat(" ", 100_000))
		apply(strings.Replace(gateway(namespace, fmt.Sprint("edge-", i), false), "metadata: {", annotations, 1))
	}
	cpu := gauge("process_cpu_seconds_total")
	for b.Loop() {
		if err := differs(cluster.Submit(b.Context(), route(namespace, fmt.Sprint("edge-", gateways-1)), client.DryRunAll), denied, fault); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric((gauge("process_cpu_seconds_total")-cpu)*1000/float64(b.N), "CPU-ms/op")
	b.ReportMetric((gauge("process_resident_memory_bytes")-memory)/(1<<20), "MiB-grown")
}
