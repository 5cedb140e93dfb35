package release

import (
	"slices"
	"strings"
	"time"

	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// PassLifetime leaves time for a release's hooks.
const PassLifetime = 30 * time.Minute

// Pass lets one requester finish an admitted release. It holds digests, and nothing of the content.
type Pass struct {
	Expires  time.Time `json:"expires"`
	Rollback bool      `json:"rollback,omitempty"`
	// Writes holds the WriteDigest of each object, and Creates the KeyDigest of each that is new.
	Writes  []string `json:"writes"`
	Creates []string `json:"creates,omitempty"`
}

// WriteDigest stands for one write of an object, from the spec that it has now, so that a pass is spent
// once it has been used. Of the new object it covers what survives defaulting: its images, or else its
// references. old is nil for a create.
func WriteDigest(rule *rules.Rule, old, changed *object.Object) string {
	parts := rule.Images(changed)
	if len(parts) == 0 {
		for link := range rule.Links(changed) {
			parts = append(parts, KeyDigest(link.Target)+link.Part)
		}
		slices.Sort(parts)
	}
	if old != nil {
		parts = append(parts, rule.SpecDigest(old))
	}
	return object.DigestText(strings.Join(append(parts, KeyDigest(changed.Key)), "\x00"))
}

// KeyDigest stands for an object's key.
func KeyDigest(key object.Key) string { return object.DigestText(key.Group + "\x00" + key.String()) }

// AnyName returns the key that stands for a selection among the objects of a kind in a namespace.
func AnyName(key object.Key) object.Key {
	key.Name = ""
	return key
}

// Admission is what the passes of a requester say about one write. Its zero value says nothing.
type Admission struct {
	// Covered says that the write is one of an admitted release, and Rollback that this is a rollback.
	Covered, Rollback bool
	creates           []string
}

// Add takes in a pass, unless it has expired.
func (a *Admission) Add(pass Pass, write string, now time.Time) {
	if now.Before(pass.Expires) && slices.Contains(pass.Writes, write) {
		a.Covered, a.Rollback, a.creates = true, a.Rollback || pass.Rollback, append(a.creates, pass.Creates...)
	}
}

// Creates says whether the release brings an object itself.
func (a Admission) Creates(key object.Key) bool { return slices.Contains(a.creates, KeyDigest(key)) }
