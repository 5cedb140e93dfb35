package explain

import (
	"slices"
	"strings"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/screen"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/object"
)

// Change is the beginning of a phase of an object's health.
type Change struct {
	Phase v1alpha1.Phase `json:"phase"`
	At    time.Time      `json:"at,omitzero"`
}

// Soak is the longest time for which an image has run Healthy without a break.
type Soak struct {
	Image   string `json:"image"`
	Seconds int64  `json:"seconds"`
	// Running says that the image runs Healthy now.
	Running bool `json:"running"`
}

// recall notes the changes of health, with the present phase last, and the images that have soaked.
func (n *Node) recall(past *history.Past, now time.Time) {
	if past == nil {
		return
	}
	for _, change := range past.Changes {
		n.Changes = append(n.Changes, Change{change.Phase, change.At.Time()})
	}
	if len(n.Changes) > 0 {
		n.Changes = append(n.Changes, Change{past.Phase, past.Since.Time()})
	}
	for _, soak := range past.Soaks {
		if soaked := history.Soaked(soak, now); soaked > 0 {
			n.Soaks = append(n.Soaks, Soak{display.Clean(soak.Image), int64(soaked / time.Second), soak.Since != 0})
		}
	}
}

// printPasts tells the past of each object in the tree once.
func (n *Node) printPasts(s *screen.Screen, told map[object.Key]bool, now time.Time) {
	var changes, soaks []string
	for _, change := range n.Changes {
		text := string(change.Phase)
		if !change.At.IsZero() {
			text += " " + display.Age(now.Sub(change.At)) + " ago"
		}
		changes = append(changes, text)
	}
	for _, soak := range n.Soaks {
		soaks = append(soaks, soak.Image+" for "+display.Age(time.Duration(soak.Seconds)*time.Second))
	}
	// The row already says how long the present images have run.
	if !n.hasEarlierSoak() {
		soaks = nil
	}
	if !told[n.Key] && len(changes)+len(soaks) > 0 {
		if len(told) == 0 {
			s.Line()
		}
		told[n.Key] = true
		if len(changes) > 0 {
			s.Linef("%s became %s", n.Key, strings.Join(changes, ", "))
		}
		for _, soak := range soaks {
			s.Linef("%s has soaked %s", n.Key, soak)
		}
	}
	for _, child := range n.Prerequisites {
		child.printPasts(s, told, now)
	}
}

func (n *Node) hasEarlierSoak() bool {
	return slices.ContainsFunc(n.Soaks, func(soak Soak) bool { return !soak.Running })
}
