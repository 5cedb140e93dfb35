package controllers

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/healthgate/healthgate/test/harness"
)

var recording = flag.Bool("record", false, "write the statuses that the controllers report to test/cases")

// recorder keeps what controllers wrote as cases, which run without them.
type recorder struct {
	t     *testing.T
	cases strings.Builder
}

func newRecorder(t *testing.T, name string) *recorder {
	t.Helper()
	r := &recorder{t: t}
	t.Cleanup(func() {
		if *recording && !t.Failed() {
			header := fmt.Sprintf("# Recorded from real controllers by \"go test ./test/controllers -run %s -record\".\ncases:\n", t.Name())
			must(t, os.WriteFile(harness.Path("test/cases/recorded-"+name+".yaml"), []byte(header+r.cases.String()), 0o600))
		}
	})
	return r
}

// add records a manifest, the answer that it must get, and the state of its namespace.
func (r *recorder) add(name, manifest, expect string) {
	r.t.Helper()
	if !*recording {
		return
	}
	subjects, err := harness.Decode(manifest)
	must(r.t, err)
	live := cluster.Kubectl(r.t.Context(), "", "get", "gatewayclasses,gateways,issuers,certificates,services,endpointslices,deployments",
		"--namespace="+subjects[0].GetNamespace(), `--output=jsonpath={range .items[*]}{@}{"\n"}{end}`)
	must(r.t, live.Err)
	state, err := harness.Decode(live.Stdout)
	must(r.t, err)
	fmt.Fprintf(&r.cases, "- name: %s\n  expect: %s\n  apply: %s\n  state:\n", name, expect, r.encode(subjects[0]))
	for _, object := range state {
		fmt.Fprintf(&r.cases, "  - %s\n", r.encode(object))
	}
}

func (r *recorder) encode(object *unstructured.Unstructured) string {
	r.t.Helper()
	object.SetManagedFields(nil)
	text, err := json.Marshal(object)
	must(r.t, err)
	return relativeTimes(string(text))
}

var timestamp = regexp.MustCompile(`"\d{4}-\d\d-\d\dT[\d:]{8}Z"`)

func relativeTimes(text string) string {
	return timestamp.ReplaceAllStringFunc(text, func(quoted string) string {
		at, _ := time.Parse(`"`+time.RFC3339+`"`, quoted)
		age := int64(time.Since(at).Seconds())
		if age < 0 {
			return fmt.Sprintf(`"in:%ds"`, -age)
		}
		return fmt.Sprintf(`"ago:%ds"`, age)
	})
}
