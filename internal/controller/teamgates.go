package controller

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/object"
)

const (
	// A longer status is not one that healthgate wrote. It is dropped, and so written again.
	maxStatusBytes, maxOverBudgetStatusBytes = 32 << 10, 1 << 10
	// maxArrivingBytes bounds what is kept of a namespace's gates before it is known which are in budget.
	maxArrivingBytes = 4 * gate.MaxSpecBytes
	// rereadTime bounds how long reading specs again may hold up an engine.
	rereadTime = 2 * time.Second
)

// teamGates follows the HealthGates, which any namespace admin may write. It keeps the spec only of
// those within budget, and reads that of another again once there is room for it.
type teamGates struct {
	*cluster.MirrorOf[*teamGate]

	lock sync.Mutex
	// arriving counts, by namespace, the bytes kept since the last allotment.
	arriving map[string]int
}

type teamGate struct {
	claim gate.Claim
	ready bool
	// Only allot uses these once the gate is in the mirror.
	document *object.Object
	hasSpec  bool
}

func newTeamGates(changed func()) *teamGates {
	t := &teamGates{arriving: map[string]int{}}
	t.MirrorOf = cluster.NewMirrorOf(t.keep, changed)
	return t
}

func (t *teamGates) keep(obj *object.Object) (object.Key, *teamGate) {
	t.lock.Lock()
	defer t.lock.Unlock()
	size := len(obj.Member("spec").Raw) + len(obj.Member("status").Raw)
	g := &teamGate{claim: gate.ClaimOf(obj), ready: isReady(obj), hasSpec: t.arriving[obj.Namespace]+size <= maxArrivingBytes}
	g.document = trim(obj, g.hasSpec)
	g.claim.Key = g.document.Key
	if g.hasSpec {
		t.arriving[g.claim.Namespace] += size
	}
	return g.claim.Key, g
}

// trim copies what compiling a gate and writing its status need.
func trim(obj *object.Object, withSpec bool) *object.Object {
	metadata := gjson.Get(obj.Member("metadata").Raw, "{name,namespace,uid,resourceVersion,generation,creationTimestamp}")
	members := []string{`"apiVersion":` + obj.Member("apiVersion").Raw, `"kind":` + obj.Member("kind").Raw, `"metadata":` + metadata.Raw}
	statusLimit := maxOverBudgetStatusBytes
	if spec := obj.Member("spec"); withSpec && spec.Exists() {
		members, statusLimit = append(members, `"spec":`+spec.Raw), maxStatusBytes
	}
	if status := obj.Member("status"); status.Exists() && len(status.Raw) <= statusLimit {
		members = append(members, `"status":`+status.Raw)
	}
	trimmed, _ := object.Parse("{" + strings.Join(members, ",") + "}") // It is an object.
	return trimmed
}

// allotment is the HealthGates of one engine.
type allotment struct {
	// documents holds every gate, and within those to compile.
	documents  map[object.Key]*object.Object
	within     []*object.Object
	overBudget []*gate.Gate
	// incomplete says that a spec could not be read, and must be tried again.
	incomplete bool
}

// allot returns nil until the gates are listed. A gate whose spec cannot be read stays as it is in previous.
func (t *teamGates) allot(ctx context.Context, client *cluster.Client, previous map[object.Key]*object.Object) *allotment {
	all, loaded := t.Objects()
	if !loaded {
		return nil
	}
	t.lock.Lock()
	clear(t.arriving)
	t.lock.Unlock()
	claims := make([]gate.Claim, len(all))
	for i, g := range all {
		claims[i] = g.claim
	}
	over, a := gate.OverBudget(claims), &allotment{documents: make(map[object.Key]*object.Object, len(all))}
	ctx, cancel := context.WithTimeout(ctx, rereadTime)
	defer cancel()
	for _, g := range all {
		key := g.claim.Key
		switch {
		case over[key] != nil:
			if g.hasSpec {
				g.document, g.hasSpec = trim(g.document, false), false
			}
			a.documents[key], a.overBudget = g.document, append(a.overBudget, over[key])
		case g.hasSpec || g.readSpec(ctx, client):
			a.documents[key], a.within = g.document, append(a.within, g.document)
		case previous[key] != nil && previous[key].Member("spec").Exists():
			a.documents[key], a.within, a.incomplete = previous[key], append(a.within, previous[key]), true
		default:
			a.incomplete = true
		}
	}
	return a
}

// readSpec says whether the spec that was measured is still the stored one, and has been read.
func (g *teamGate) readSpec(ctx context.Context, client *cluster.Client) bool {
	stored, err := client.Get(ctx, cluster.HealthGates, g.claim.Namespace, g.claim.Name)
	if err != nil && ctx.Err() == nil {
		slog.WarnContext(ctx, "a gate was not read", "object", g.claim.String(), "cause", err)
	}
	if stored != nil && stored.UID == g.document.UID && stored.Generation == g.document.Generation {
		g.document, g.hasSpec = trim(stored, true), true
	}
	return g.hasSpec
}
