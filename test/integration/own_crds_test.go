package integration

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/test/harness"
)

// The first release force-applies its CRDs at each start, under the same field manager.
func TestAnOlderCRDIsReplaced(t *testing.T) {
	const field = "{.spec.versions[0].schema.openAPIV3Schema.properties.spec.properties.ignoreChanges.type}"
	current, err := os.ReadFile(harness.Path("charts/healthgate/crds/healthgate.dev_healthrules.yaml"))
	must(t, err)
	older := strings.Replace(string(current), " ignoreChanges:\n", " retired:\n", 1)
	applied := cluster.Kubectl(t.Context(), older, "apply", "--server-side", "--force-conflicts", "--field-manager=healthgate", "--filename=-", "--output=jsonpath="+field)
	if applied.Err != nil || applied.Stdout != "" {
		t.Fatalf("the field was not removed: %+v", applied)
	}
	await(t, func() error {
		if kubectl(t, "get", "crd", "healthrules.healthgate.dev", "--output=jsonpath="+field) != "array" {
			return errors.New("the field has not been restored")
		}
		return nil
	})
}
