package graph

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Graph reads prerequisites from one source at one time.
type Graph struct {
	Rules  *rules.Set
	Kinds  *kinds.Table
	Source Source
	Now    time.Time
}

// The references that every kind has, whatever its rule.
var (
	ViaCRD       = &rules.Reference{Reference: v1alpha1.Reference{Name: "crd", Role: v1alpha1.Parent}}
	ViaDependsOn = &rules.Reference{Reference: v1alpha1.Reference{Name: "depends-on", Role: v1alpha1.Parent}}
)

// ViaConversion leads from a custom resource to the Service of its CRD's conversion webhook.
var ViaConversion = &rules.Reference{Reference: v1alpha1.Reference{
	Name: "conversion", Role: v1alpha1.Parent, OptIn: true, Defaults: v1alpha1.ReferenceDefaults{Kind: "Service"},
}}

// ViaWorkload leads from an object that selects pods to their workload. It only ever explains.
var ViaWorkload = &rules.Reference{Reference: v1alpha1.Reference{Name: "workload", Role: v1alpha1.Parent, CauseOnly: true}}

// Links yields all that an object relies on: its CRD, its rule's references, its annotations.
func (g Graph) Links(obj *object.Object) iter.Seq[rules.Link] {
	return g.links(obj.Key, g.Rules.For(obj.GroupKind()).Links(obj), obj.Annotations)
}

// RecordLinks is Links for an object of which only the record is left.
func (g Graph) RecordLinks(record *Record) iter.Seq[rules.Link] {
	return g.links(record.Key, slices.Values(record.Links), record.Annotations)
}

func (g Graph) links(from object.Key, own iter.Seq[rules.Link], annotations object.StringMap) iter.Seq[rules.Link] {
	return func(yield func(rules.Link) bool) {
		if crd, found := g.CRDLink(from); found && !yield(crd) {
			return
		}
		if conversion, found := g.ConversionLink(from); found && !yield(conversion) {
			return
		}
		for link := range own {
			if !yield(link) {
				return
			}
		}
		g.dependsOn(from, annotations, yield)
	}
}

// CRDLink returns the link from an object to its CRD, if its kind can have one.
func (g Graph) CRDLink(from object.Key) (link rules.Link, found bool) {
	info := g.Kinds.Lookup(from.GroupKind())
	if info == nil || info.Definition == "" {
		return link, false
	}
	return rules.Link{Via: ViaCRD, Target: object.NewKey(kinds.CRD, "", info.Definition)}, true
}

// ConversionLink returns the link from an object to its kind's conversion webhook, if it has one.
func (g Graph) ConversionLink(from object.Key) (link rules.Link, found bool) {
	info := g.Kinds.Lookup(from.GroupKind())
	if info == nil || info.Conversion.Name == "" {
		return link, false
	}
	return rules.Link{Via: ViaConversion, Target: info.Conversion}, true
}

// ConversionDown says whether an object's kind has a conversion webhook that is known not to be Healthy.
func (g Graph) ConversionDown(ctx context.Context, from object.Key) bool {
	link, found := g.ConversionLink(from)
	if !found {
		return false
	}
	service, err := g.Assess(ctx, from, link)
	return err == nil && !service.Fine()
}

// Probes says whether a link could be used to look at any object outside a namespace. Even that
// its target exists is then only for those who may get it.
func (g Graph) Probes(link rules.Link, namespace string) bool {
	if link.Via == ViaCRD || link.Via == ViaWorkload || link.Err != nil || link.Target.Kind == link.Via.Defaults.Kind && link.Target.Group == link.Via.Defaults.Group {
		return false
	}
	target := g.Kinds.Scope(link.Target)
	needsGrant := link.Via.NeedsGrant && target.Namespace != ""
	return Outside(target, namespace) && !needsGrant && !link.Via.Lists(target.GroupKind())
}

// Outside says whether an object is not in a namespace. A cluster-scoped one never is.
func Outside(key object.Key, namespace string) bool {
	return key.Namespace == "" || key.Namespace != namespace
}
