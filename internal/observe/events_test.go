package observe

import (
	"fmt"
	"testing"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/object"
)

func TestAStormOfFindingsCrowdsOutNoOverride(t *testing.T) {
	events, now := NewEvents(nil), time.Now()
	decision := gate.Decision{Findings: []gate.Finding{{Action: v1alpha1.Warn}}}
	change := func(i int) *gate.Change {
		return &gate.Change{Object: &object.Object{Key: object.Key{Name: fmt.Sprint(i)}}, Now: now}
	}
	for i := range 10 * queueLength {
		events.Decided(change(i), decision)
	}
	queued := len(events.queue)
	decision.Override = &gate.Override{}
	if events.Decided(change(0), decision); queued < eventBurst || len(events.queue) != queued+1 {
		t.Errorf("queued %d findings, and then %d overrides", queued, len(events.queue)-queued)
	}
}
