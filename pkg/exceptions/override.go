package exceptions

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/object"
)

const (
	// OverrideID names the exception that a break-glass annotation makes.
	OverrideID ID = "Override"
	// MaxOverride is how far ahead an override may expire, so that none is left open for good.
	MaxOverride = 24 * time.Hour
)

// override covers a change that has the annotation, by a requester who has the verb on the gate.
var override = Exception{
	ID: OverrideID, AppliesTo: checks.AnyClass, Reads: true,
	Holds: func(ctx context.Context, d Denial) (Ruling, error) {
		const void = "The override does not count: "
		found, invalid := d.FindOverride()
		if invalid != nil {
			return Ruling{Note: void + invalid.Error()}, nil
		} else if found == nil {
			return Ruling{}, nil
		}
		switch allowed, err := d.May(ctx, v1alpha1.OverrideVerb, "", d.Gate.Key); {
		case err != nil:
			return Ruling{}, fmt.Errorf("the right to override could not be checked: %w", err)
		case !allowed:
			return Ruling{Note: fmt.Sprintf("%sthe requester lacks the verb %q on %s", void, v1alpha1.OverrideVerb, d.Gate.Key)}, nil
		}
		return holdsIf(true, "overridden until "+found.Expires.UTC().Format(time.RFC3339)+": "+found.Reason)
	},
}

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
		return Override{}, fmt.Errorf("it expired %s ago", display.Age(now.Sub(expires)))
	case expires.Sub(now) > MaxOverride:
		return Override{}, fmt.Errorf("it must expire within %s", display.Duration(MaxOverride))
	}
	return Override{expires, display.Clean(strings.Join(fields[1:], " "))}, nil
}

// FindOverride returns the override on the object or its namespace, or else why one there is invalid.
func (c *Case) FindOverride() (found *Override, invalid error) {
	for _, annotations := range []object.StringMap{c.Object.Annotations, c.Namespace.Annotations} {
		if value, present := annotations.Lookup(v1alpha1.OverrideAnnotation); present {
			parsed, err := ParseOverride(value, c.Now)
			if err == nil {
				return &parsed, nil
			}
			invalid = err
		}
	}
	return nil, invalid
}
