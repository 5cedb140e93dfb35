package cases_test

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/test/cases"
)

// The integration tests try every example. This adds the states of a migration that they leave out.
func TestTeamGateAdmitsOnlyTheMigratedRelease(t *testing.T) {
	example, err := os.ReadFile("../../examples/team-gate.yaml")
	if err != nil {
		t.Fatal(err)
	}
	const api = "\n---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: api, labels: {app: api}}, spec: {template: {spec: {containers: [{name: api, image: 'registry:5000/api:%s'}]}}}}"
	job := func(tag, condition string) string {
		return fmt.Sprintf("\n---\n{apiVersion: batch/v1, kind: Job, metadata: {name: migrate-%s}, status: {conditions: [{type: %s, status: 'True'}]}}", tag, condition)
	}
	for name, test := range map[string]struct{ jobs, want string }{
		"succeeded":               {job("1.1", "Complete"), "Allow"},
		"never ran, or is gone":   {"", "Deny"},
		"only the last release's": {job("1.0", "Complete"), "Deny"},
		"failed":                  {job("1.1", "Failed"), "Deny"},
		"suspended":               {job("1.1", "Suspended"), "Deny"},
		"running":                 {job("1.1", "Other"), "Deny"},
	} {
		t.Run(name, func(t *testing.T) {
			objects, err := manifest.Parse(string(example) + test.jobs + fmt.Sprintf(api, "1.0") + fmt.Sprintf(api, "1.1"))
			if err != nil {
				t.Fatal(err)
			}
			c := cases.Case{Expect: cases.Expectation{Decision: []string{test.want}}, Apply: &cases.Object{Object: objects[len(objects)-1]}}
			for _, obj := range objects[:len(objects)-1] {
				c.State = append(c.State, cases.Object{Object: obj})
			}
			checkDecision(t, c, time.Now())
		})
	}
}
