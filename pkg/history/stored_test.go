package history_test

import (
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/object"
)

var (
	deployments = history.Group{Kind: schema.GroupKind{Group: "apps", Kind: "Deployment"}, Namespace: "shop"}
	everything  = history.Use{Failures: true, Ages: true, Soaks: true, Versions: true}
)

func decode(text string) (history.Stored, error) {
	obj, err := object.Parse(text)
	if err != nil {
		return history.Stored{}, err
	}
	return history.Decode(obj)
}

// Clusters hold histories like the sample. If its digests or fields must change, so must the format.
func TestFormat1(t *testing.T) {
	w := newWorld(t, deployment).stay(up(1), hour).stay(up(2), hour).stay(down(2), minute)
	written, _ := json.MarshalIndent(history.Encode(deployments, "home", everything, []*history.Past{w.past}, w.now), "", "  ")
	content, err := os.ReadFile("testdata/format1.json")
	sample := strings.TrimSpace(string(content))
	if err != nil || sample != string(written) {
		t.Fatalf("%v: wrote %s", err, written)
	}
	stored, err := decode(sample)
	if err != nil || stored.Group != deployments {
		t.Fatal(stored.Group, err)
	}
	w.past = stored.Pasts["web"]
	if got := w.stay(down(2), minute).verdict.At(w.now); got.Status != health.Degraded {
		t.Errorf("an outage of two minutes is %s after a restart", got.Status)
	}
	for _, damage := range [][3]string{
		{`"format": 1`, `"format": 2`, "format"}, {"web:1", "web:9", "checksum"}, {"deployment.apps", "other", "name"}, {"2026-03-01T", "soon", "parsing time"},
	} {
		if _, err := decode(strings.Replace(sample, damage[0], damage[1], 1)); err == nil || !strings.Contains(err.Error(), damage[2]) {
			t.Errorf("with %s: %v", damage[1], err)
		}
	}
}

func TestOnlyWhatGatesUseIsStored(t *testing.T) {
	well, ill := newWorld(t, deployment).stay(up(1), 0).past, newWorld(t, deployment).stay(down(1), 0).past
	if history.Encode(deployments, "home", history.Use{Failures: true}, []*history.Past{well}, start) != nil {
		t.Error("a Healthy prerequisite is stored")
	}
	stored := history.Encode(deployments, "home", history.Use{Failures: true}, []*history.Past{well, ill}, start)
	if stored.Count != 1 || len(stored.Objects[0].Soaks)+len(stored.Objects[0].Versions) > 0 {
		t.Errorf("stored %+v", stored.Objects)
	}
}

func TestFailuresAreKeptPastTheBound(t *testing.T) {
	well, pasts := newWorld(t, deployment).stay(up(1), 0).past, []*history.Past{newWorld(t, deployment).stay(down(1), 0).past}
	for i := range 3000 {
		other := *well
		other.Name = strconv.Itoa(i)
		pasts = append(pasts, &other)
	}
	stored := history.Encode(deployments, "home", everything, pasts, start)
	if text, _ := json.Marshal(stored.Objects); len(text) > 512<<10 || stored.Count > history.MaxObjects || stored.Count < 1000 || stored.Objects[0].Name != "web" {
		t.Errorf("%d objects in %d bytes, first %s", stored.Count, len(text), stored.Objects[0].Name)
	}
}
