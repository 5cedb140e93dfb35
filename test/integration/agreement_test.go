package integration

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/healthgate/healthgate/test/harness"
	"github.com/healthgate/healthgate/test/scenario"
)

func TestThePluginAgreesOnGeneratedScenarios(t *testing.T) {
	plugin, err := harness.Plugin()
	must(t, err)
	seen := map[string]int{}
	for seed := range 60 {
		s := rapid.Custom(scenario.Generate).Example(seed)
		s.Namespace = newNamespace(t, nil)
		given(t, s.Prerequisites()...)
		if s.Old != nil {
			given(t, s.Manifest(*s.Old))
		}
		given(t, s.GateManifests("HealthGate")...)
		must(t, cluster.AwaitReady(t.Context()))

		check := cluster.Command(t.Context(), plugin, "check", "--filename=-", "--output=json")
		check.Stdin = strings.NewReader(s.Manifest(s.New))
		result := harness.Run(check)
		var report struct{ Results []struct{ Decision string } }
		if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil || len(report.Results) != 1 {
			t.Fatalf("seed %d: got %+v", seed, result)
		}
		want := report.Results[0].Decision
		await(t, func() error {
			if got, text := read(cluster.Submit(t.Context(), s.Manifest(s.New), client.DryRunAll)); got != want {
				return fmt.Errorf("seed %d: the webhook says %s: %s\nand the plugin %s", seed, got, text, result.Stdout)
			}
			return nil
		})
		seen[want]++
		must(t, cluster.Delete(t.Context(), stream(s.GateManifests("HealthGate"))))
	}
	if slices.ContainsFunc([]string{silent, warned, denied}, func(decision string) bool { return seen[decision] == 0 }) {
		t.Errorf("the scenarios miss a decision: %v", seen)
	}
}
