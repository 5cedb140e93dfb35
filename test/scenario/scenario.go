// Package scenario generates clusters, gates and changes for property tests. Its objects are valid
// against the real CRDs.
package scenario

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

// Scenario is a change in one namespace, and what it meets there.
type Scenario struct {
	Namespace string
	// Gateways, Services and Databases hold the health of g0, s0, d0 and so on.
	Gateways, Services, Databases []Health
	Gates                         []v1alpha1.GateSpec
	// Old is nil for a create.
	Old *Subject
	New Subject
	// Reversed turns the lists of conditions around.
	Reversed bool
	// Extra is more metadata for every prerequisite.
	Extra Metadata
}

// Health is how a generated prerequisite is doing.
type Health string

// The healths. Broken is drawn most often, since denials are what the properties are about.
const (
	Well    Health = "well"
	Broken  Health = "broken"
	Pending Health = "pending"
	Absent  Health = "absent"
)

const targets = 3

// Generate draws a scenario.
func Generate(t *rapid.T) Scenario {
	healths := rapid.SliceOfN(rapid.SampledFrom([]Health{Broken, Broken, Well, Well, Pending, Absent}), targets, targets)
	s := Scenario{
		Namespace: "shop", Gateways: healths.Draw(t, "gateways"), Services: healths.Draw(t, "services"), Databases: healths.Draw(t, "databases"),
		Gates: rapid.SliceOfN(rapid.Custom(gateSpec), 1, 4).Draw(t, "gates"),
	}
	isRoute := rapid.Bool().Draw(t, "route")
	s.New = subject(t, isRoute)
	if rapid.Bool().Draw(t, "update") {
		s.Old = new(subject(t, isRoute))
	}
	return s
}

func encode(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// Metadata is the part of an object's metadata that scenarios vary.
type Metadata struct {
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
	Owners      json.RawMessage   `json:"ownerReferences,omitempty"`
	Deleted     string            `json:"deletionTimestamp,omitempty"`
}

func (s Scenario) object(apiVersion, kind, name string, metadata Metadata, rest string) string {
	named := struct {
		Name      string `json:"name"`
		Namespace string `json:"namespace"`
		Metadata
	}{name, s.Namespace, metadata}
	return fmt.Sprintf(`{"apiVersion":%q,"kind":%q,"metadata":%s,%s}`, apiVersion, kind, encode(named), rest)
}

// GateManifests returns the gates as objects of a kind. Their names follow their order.
func (s Scenario) GateManifests(kind string) (manifests []string) {
	for i, spec := range s.Gates {
		manifests = append(manifests, s.object(v1alpha1.GroupVersion.String(), kind, fmt.Sprint("gate-", i), Metadata{}, `"spec":`+encode(spec)))
	}
	return manifests
}

func (s Scenario) conditions(status, reason string, types ...string) string {
	conditions := make([]string, len(types))
	for i, kind := range types {
		if s.Reversed {
			i = len(types) - 1 - i
		}
		conditions[i] = fmt.Sprintf(`{"type":%q,"status":%q,"reason":%q,"message":"","lastTransitionTime":%q}`, kind, status, reason, hourAgo)
	}
	return `"conditions":[` + strings.Join(conditions, ",") + "]"
}

var hourAgo = time.Now().Add(-time.Hour).UTC().Format(time.RFC3339)
