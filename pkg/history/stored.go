package history

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/object"
)

const (
	// MaxObjects and maxBytes bound one HealthHistory.
	MaxObjects = 2000
	maxBytes   = 512 << 10
	// recentFailure is how long a failure that has ended is kept for explain.
	recentFailure = 24 * time.Hour
)

// Group is the objects of one kind in one namespace. They share a HealthHistory.
type Group struct {
	Kind      schema.GroupKind
	Namespace string
}

// GroupOf returns the group of an object.
func GroupOf(key object.Key) Group { return Group{key.GroupKind(), key.Namespace} }

// StoredAt returns the key of the group's HealthHistory. home is healthgate's own namespace.
func (g Group) StoredAt(home string) object.Key {
	return object.NewKey(v1alpha1.HealthHistoryKind, cmp.Or(g.Namespace, home), strings.ToLower(g.Kind.String()))
}

// Use is what the gates could ask about a group.
type Use struct {
	// Failures says that the objects can be prerequisites.
	Failures bool
	// Ages and Soaks say that a gate requires them with healthyFor, and with sameImages too.
	Ages, Soaks bool
	// Versions says that a gate could deny a change to them.
	Versions bool
}

// keep returns what a gate could use of a past, if anything.
func (u Use) keep(past Past, now time.Time) (kept Past, useful bool) {
	if !u.Soaks {
		past.Soaks = nil
	}
	if !u.Versions {
		past.Versions = nil
	}
	if past.Deleted != 0 {
		return past, u.Versions && Remembers(&past, now)
	}
	return past, u.Versions || u.Ages || u.Failures && failedLately(past, now)
}

// Remembers says whether the past of a deleted object can still lift a denial.
func Remembers(past *Past, now time.Time) bool {
	return JustExisted(past, now) || slices.ContainsFunc(past.Versions, func(v v1alpha1.Version) bool { return Returnable(v, now) })
}

func failedLately(past Past, now time.Time) bool {
	isFailure := func(phase v1alpha1.Phase) bool { return phase == v1alpha1.Failing || phase == v1alpha1.Impaired }
	switch {
	case isFailure(past.Phase), past.Phase != healthy && past.FailedSince != 0:
		return true
	case slices.ContainsFunc(past.Parts, func(part v1alpha1.PartClock) bool { return isFailure(part.Phase) }):
		return true
	}
	return now.Sub(past.Since.Time()) < recentFailure && slices.ContainsFunc(past.Changes, func(c v1alpha1.PhaseChange) bool { return isFailure(c.Phase) })
}

// Encode returns the HealthHistory of a group, or nil if there is nothing to keep. Where not all fit,
// failures come first, and deleted objects last.
func Encode(group Group, home string, use Use, pasts []*Past, now time.Time) *v1alpha1.HealthHistory {
	var objects []Past
	for _, past := range pasts {
		if kept, useful := use.keep(*past, now); useful {
			objects = append(objects, kept)
		}
	}
	if len(objects) == 0 {
		return nil
	}
	rank := func(past Past) int {
		switch {
		case past.Deleted != 0:
			return 2
		case past.Phase == healthy:
			return 1
		}
		return 0
	}
	slices.SortFunc(objects, func(a, b Past) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(b.Deleted, a.Deleted), cmp.Compare(a.Name, b.Name))
	})
	objects = objects[:min(len(objects), MaxObjects)]
	for len(objects) > 1 && len(marshal(objects)) > maxBytes {
		objects = objects[:len(objects)*9/10]
	}
	key := group.StoredAt(home)
	stored := &v1alpha1.HealthHistory{
		Format: v1alpha1.HistoryFormat, Checksum: object.DigestText(marshal(objects)), Count: int32(len(objects)), Objects: objects, //nolint:gosec // It is at most MaxObjects.
		Target: v1alpha1.GroupKind{Group: group.Kind.Group, Kind: group.Kind.Kind}, ClusterScoped: group.Namespace == "",
	}
	stored.APIVersion, stored.Kind, stored.Namespace, stored.Name = v1alpha1.GroupVersion.String(), key.Kind, key.Namespace, key.Name
	return stored
}

func marshal(objects []Past) string {
	text, _ := json.Marshal(objects) // Nothing in it can fail to marshal.
	return string(text)
}

// Stored is the content of a HealthHistory.
type Stored struct {
	Group
	Checksum string
	Pasts    map[string]*Past
}

// Decode reads a HealthHistory, and refuses one that healthgate did not write as it stands.
func Decode(obj *object.Object) (Stored, error) {
	var document v1alpha1.HealthHistory
	if err := json.Unmarshal([]byte(obj.JSON), &document); err != nil {
		return Stored{}, err
	}
	stored := Stored{Group: Group{document.Target.Schema(), document.Namespace}, Checksum: document.Checksum, Pasts: map[string]*Past{}}
	if document.ClusterScoped {
		stored.Namespace = ""
	}
	switch {
	case document.Format != v1alpha1.HistoryFormat:
		return Stored{}, fmt.Errorf("its format is %d, not %d", document.Format, v1alpha1.HistoryFormat)
	case document.Checksum != object.DigestText(marshal(document.Objects)):
		return Stored{}, errors.New("it does not match its checksum")
	case stored.StoredAt(document.Namespace).Name != document.Name:
		return Stored{}, errors.New("its name is not that of its target")
	}
	for _, past := range document.Objects {
		stored.Pasts[past.Name] = &past
	}
	return stored, nil
}
