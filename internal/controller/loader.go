// Package controller builds each replica's engine from the cluster, and has the leader write the
// webhook configuration and the statuses that follow from it.
package controller

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/index"
	"github.com/healthgate/healthgate/internal/memory"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// firstListPatience is how long a kind's first list may hold up readiness, or a status. Live reads
// answer for the kind meanwhile.
const firstListPatience = 30 * time.Second

// Loader builds the engine from the cluster's gates, rules and kinds, and has the index watch what
// they need. It runs on every replica.
type Loader struct {
	Index  *index.Index
	Memory *memory.Memory

	client       *cluster.Client
	installation v1alpha1.Installation
	changed      func()
	wake         cluster.Signal
	mirrors      map[*kinds.Info]*cluster.Mirror
	teamGates    *teamGates
	catalogue    catalogue
	current      atomic.Pointer[snapshot]
}

// snapshot is an engine, and what it was built from.
type snapshot struct {
	*gate.Engine
	// documents holds the gates and rules as they are stored, but of a HealthGate only what trim keeps.
	documents map[object.Key]*object.Object
	// unhealthyCRDs holds the served kinds whose CRD or conversion webhook is not Healthy.
	unhealthyCRDs []schema.GroupKind
	// incomplete says that a gate could not be read.
	incomplete bool
	remembered remembered
}

// NewLoader returns a loader that calls changed after each new engine.
func NewLoader(client *cluster.Client, installation v1alpha1.Installation, changed func()) *Loader {
	l := &Loader{client: client, installation: installation, changed: changed, wake: cluster.NewSignal(), mirrors: map[*kinds.Info]*cluster.Mirror{}}
	l.Memory = memory.New(installation.Namespace, l.wake.Raise)
	l.Index = index.New(client, l.Memory, l.wake.Raise)
	l.teamGates = newTeamGates(l.wake.Raise)
	for _, kind := range []*kinds.Info{cluster.ClusterHealthGates, cluster.HealthRules} {
		l.mirrors[kind] = cluster.NewMirror(l.wake.Raise)
	}
	return l
}

// Engine returns the current engine, or nil before the first.
func (l *Loader) Engine() *gate.Engine {
	if current := l.current.Load(); current != nil {
		return current.Engine
	}
	return nil
}

// Ready returns what the loader is still waiting for, or nil.
func (l *Loader) Ready() error {
	if l.Engine() == nil {
		return errors.New("the gates, rules and kinds are not loaded")
	}
	for _, watch := range l.Index.Watches() {
		if starting(watch) {
			return errors.New("the first list of " + watch.Kind.Resource().String() + " has not ended")
		}
	}
	return nil
}

func starting(watch *index.Watch) bool {
	return errors.Is(watch.Err(), index.ErrStarting) && time.Since(watch.Started) < firstListPatience
}

// NotReady counts, by kind, the gates and rules whose status does not say that they are Ready.
func (l *Loader) NotReady() map[string]int {
	counts := map[string]int{}
	for kind, mirror := range l.mirrors {
		objects, _ := mirror.Objects()
		counts[kind.Kind] = len(slices.DeleteFunc(objects, isReady))
	}
	teamGates, _ := l.teamGates.Objects()
	counts[cluster.HealthGates.Kind] = len(slices.DeleteFunc(teamGates, func(g *teamGate) bool { return g.ready }))
	return counts
}

func isReady(obj *object.Object) bool {
	return gjson.Get(obj.Member("status").Raw, `conditions.#(type=="Ready").status`).Str == "True"
}

// Run returns when ctx ends.
func (l *Loader) Run(ctx context.Context) {
	for kind, mirror := range l.mirrors {
		go l.client.Follow(ctx, cluster.Collection{Kind: kind}, mirror)
	}
	go l.client.Follow(ctx, cluster.Collection{Kind: cluster.HealthGates}, l.teamGates)
	go l.client.Follow(ctx, cluster.Collection{Kind: cluster.HealthHistories}, l.Memory)
	go l.catalogue.discover(ctx, l.client, l.wake.Raise)
	l.Index.Set(ctx, []*kinds.Info{cluster.CRDs}, rules.NewSet(nil, nil))
	launched, pruning := time.Now(), rate.Sometimes{Interval: firstListPatience}
	l.wake.Loop(ctx, func() time.Duration {
		// A watch that starts before the stored history is read would replace it with timestamps.
		if !l.Memory.Loaded() && time.Since(launched) < firstListPatience {
			return time.Second
		}
		started := time.Now()
		next := l.build(ctx)
		if next != nil {
			next.remembered = next.remember()
			l.Index.MetadataOnly = next.MetadataOnly
			l.Index.SetAll(ctx, next.Rules, next.remembered.prerequisites, next.remembered.gated, next.remembered.dependents)
			pruning.Do(func() { l.Memory.Prune(l.watches) })
			l.current.Store(next)
			l.changed()
		}
		// In a storm of changes, building takes a bounded share of the time.
		cluster.Sleep(ctx, min(4*time.Since(started), time.Second))
		if next != nil && next.incomplete {
			return time.Second
		}
		return firstListPatience
	})
}

// build returns nil while something has yet to be listed.
func (l *Loader) build(ctx context.Context) *snapshot {
	table, unhealthyCRDs := l.catalogue.table(l.Index.Watch(kinds.CRD))
	if table == nil {
		return nil
	}
	var all []*object.Object
	for _, mirror := range l.mirrors {
		objects, loaded := mirror.Objects()
		if !loaded {
			return nil
		}
		all = append(all, objects...)
	}
	previous := cmp.Or(l.current.Load(), &snapshot{})
	teams := l.teamGates.allot(ctx, l.client, previous.documents)
	if teams == nil {
		return nil
	}
	next := &snapshot{documents: teams.documents, unhealthyCRDs: unhealthyCRDs, incomplete: teams.incomplete}
	for _, obj := range all {
		next.documents[obj.Key] = obj
	}
	var err error
	next.Engine, err = gate.NewEngine(table, l.installation, append(all, teams.within...), previous.Engine, teams.overBudget...)
	if err != nil {
		slog.Error("a rule does not fit its schema", "cause", err)
	}
	next.unhealthyCRDs = append(next.unhealthyCRDs, next.unconvertible(ctx, l.Index)...)
	return next
}
