// Package standing finds what is held up in the cluster right now, for the Reports, the gates' statuses
// and a metric. Only the leader runs it.
package standing

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/index"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

const (
	// maxKeptBytes bounds the objects that are kept from one survey to the next, and maxNamespaceBytes
	// one namespace's share of that. Objects past either are left out.
	maxKeptBytes, maxNamespaceBytes = 16 << 20, 2 << 20
	// fewObjects is how many of a kind in a namespace are read one by one rather than listed.
	fewObjects  = 4
	readTimeout = 10 * time.Second
)

// Cause is what is at the root of a finding.
type Cause struct {
	object.Key
	Status health.Status
}

// Held is one finding about a stored object.
type Held struct {
	Object *object.Object
	decision.Finding
}

// Survey is what is held up at one moment. It never changes.
type Survey struct {
	ByNamespace map[string][]Held
	// ByGate and ByCause count objects.
	ByGate  map[object.Key]int
	ByCause map[Cause]int
}

// Surveyor reads the index, and from the API server only the objects that may be held up.
type Surveyor struct {
	Client *cluster.Client
	Index  *index.Index

	kept map[object.Key]*object.Object
	// leftOut holds the versions that did not fit, so that they are not read again and again.
	leftOut map[object.Key]string
}

// pass is the state of one survey.
type pass struct {
	*Surveyor
	objects map[object.Key]*object.Object
	unfit   map[object.Key]string
	bytes   map[string]int
	total   int
}

// Survey must not be called concurrently with itself.
func (s *Surveyor) Survey(ctx context.Context, engine *gate.Engine) *Survey {
	ctx = index.InBackground(ctx)
	reader := graph.Graph{Rules: engine.Rules, Kinds: engine.Kinds, Source: s.Index, Now: time.Now()}
	p := &pass{Surveyor: s, objects: map[object.Key]*object.Object{}, unfit: map[object.Key]string{}, bytes: map[string]int{}}
	for _, watch := range s.Index.Watches() {
		store := watch.Store()
		if store == nil || !engine.Sends(watch.Kind.GroupKind, false) {
			continue
		}
		candidates := map[string][]*graph.Record{}
		for _, record := range slices.Collect(store.All) {
			if decision.MayBeHeld(ctx, engine, record, reader) {
				candidates[record.Namespace] = append(candidates[record.Namespace], record)
			}
		}
		for namespace, records := range candidates {
			p.read(ctx, cluster.Collection{Kind: watch.Kind, Namespace: namespace}, records)
		}
	}
	s.kept, s.leftOut = p.objects, p.unfit

	survey, surveyor := &Survey{map[string][]Held{}, map[object.Key]int{}, map[Cause]int{}}, decision.NewSurveyor()
	for _, obj := range p.objects {
		survey.add(ctx, obj, surveyor.Standing(ctx, engine, obj, reader), reader)
	}
	return survey
}

// read gets the objects of records. One that cannot be read is tried again in the next survey.
func (p *pass) read(ctx context.Context, of cluster.Collection, records []*graph.Record) {
	wanted := map[string]bool{}
	for _, record := range records {
		switch obj := p.kept[record.Key]; {
		case obj != nil && obj.ResourceVersion == record.ResourceVersion:
			p.keep(obj)
		case p.leftOut[record.Key] == record.ResourceVersion:
			p.unfit[record.Key] = record.ResourceVersion
		default:
			wanted[record.Name] = true
		}
	}
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	if len(wanted) > fewObjects {
		_ = p.Client.List(ctx, of, func(obj *object.Object) {
			if wanted[obj.Name] {
				p.keep(obj)
			}
		})
		return
	}
	for name := range wanted {
		if obj, _ := p.Client.Get(ctx, of.Kind, of.Namespace, name); obj != nil {
			p.keep(obj)
		}
	}
}

func (p *pass) keep(obj *object.Object) {
	size := len(obj.JSON)
	if p.total+size > maxKeptBytes || p.bytes[obj.Namespace]+size > maxNamespaceBytes {
		p.unfit[obj.Clone()] = strings.Clone(obj.ResourceVersion)
		return
	}
	p.objects[obj.Key], p.total = obj, p.total+size
	p.bytes[obj.Namespace] += size
}

func (s *Survey) add(ctx context.Context, obj *object.Object, findings []decision.Finding, reader graph.Graph) {
	gates, causes := map[object.Key]bool{}, map[Cause]bool{}
	for _, f := range findings {
		if f.Action == v1alpha1.Audit {
			continue
		}
		s.ByNamespace[obj.Namespace] = append(s.ByNamespace[obj.Namespace], Held{obj, f})
		for _, g := range f.Gates {
			gates[g.Key] = true
		}
		root := f.Assessment
		if chain := reader.Causes(ctx, root, func(rules.Link) bool { return true }); len(chain) > 0 {
			root = chain[len(chain)-1]
		}
		causes[Cause{root.Target, root.Status}] = true
	}
	for key := range gates {
		s.ByGate[key]++
	}
	for cause := range causes {
		s.ByCause[cause]++
	}
}
