package gate

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/object"
)

// MaxOverride is how far ahead an override may expire, so that none is left open for good.
const MaxOverride = 24 * time.Hour

// OverrideVerb is the RBAC verb, on a gate, that lets a requester override it.
const OverrideVerb = "override"

// Override is a break-glass annotation.
type Override struct {
	Expires time.Time
	Reason  string
}

// String gives the annotation's value.
func (o Override) String() string { return o.Expires.UTC().Format(time.RFC3339) + " " + o.Reason }

// ParseOverride reads the annotation's value, and says why it does not hold now, if it does not.
func ParseOverride(value string, now time.Time) (Override, error) {
	fields := strings.Fields(value)
	if len(fields) < 2 {
		return Override{}, errors.New(`it must read "<RFC 3339 expiry> <reason>"`)
	}
	expires, err := time.Parse(time.RFC3339, fields[0])
	switch {
	case err != nil:
		return Override{}, fmt.Errorf("%.40q is not an RFC 3339 time", fields[0])
	case !expires.After(now):
		return Override{}, fmt.Errorf("it expired %s ago", Age(now.Sub(expires)))
	case expires.Sub(now) > MaxOverride:
		return Override{}, fmt.Errorf("it must expire within %s", exactly(MaxOverride))
	}
	return Override{expires, Clean(strings.Join(fields[1:], " "))}, nil
}

// findOverride returns the override on the object or its namespace, or else why one there is void.
func (r *review) findOverride() (found *Override, void error) {
	for _, annotations := range []object.StringMap{r.Object.Annotations, r.namespace.Annotations} {
		if value, present := annotations.Lookup(v1alpha1.OverrideAnnotation); present {
			override, err := ParseOverride(value, r.Now)
			if err == nil {
				return &override, nil
			}
			void = err
		}
	}
	return nil, void
}

// applyOverride turns the denials into warnings, if the requester may override every gate that denies.
func (r *review) applyOverride(ctx context.Context, d *Decision) {
	gates := d.denyingGates()
	if len(gates) == 0 {
		return
	}
	override, void := r.findOverride()
	if d.VoidOverride = void; override == nil {
		return
	}
	for _, g := range gates {
		allowed, err := r.allows(ctx, OverrideVerb, "", g.Key)
		if err != nil {
			d.excuseDenials("the right to override could not be checked: " + err.Error())
			return
		}
		if !allowed {
			d.VoidOverride = fmt.Errorf("the requester lacks the verb %q on %s", OverrideVerb, g.Key)
			return
		}
	}
	d.Override, d.Overridden = override, gates
	d.excuseDenials("overridden until " + override.Expires.UTC().Format(time.RFC3339) + ": " + override.Reason)
}
