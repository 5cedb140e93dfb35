// Package graph finds an object's prerequisites and how they are doing, through a Source.
package graph

import (
	"reflect"
	"slices"
	"strings"
	"unique"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// maxRecordLinks bounds what one object costs the index. Links past it name no cause.
const maxRecordLinks = 512

// Record is what is kept of an object. It holds none of the object's JSON, unless in Object, and
// never changes once it is shared.
type Record struct {
	object.Key
	health.Verdict
	ResourceVersion string
	Labels          object.StringMap
	// Annotations holds only those that healthgate reads.
	Annotations object.StringMap
	Links       []rules.Link
	// Provides is the name of the object that borrows this one's health, or "".
	Provides string
	Images   []string
	// PodSelector is the JSON of the selector of the pods whose health is the object's own, or "".
	PodSelector string
	// ControllerName is the name by which the object chooses its controller, or "".
	ControllerName string
	// PodLabels are those of a workload's pods.
	PodLabels object.StringMap
	// Past is what is known of the object's history, this version included.
	Past *history.Past
	// Planned says that the object is yet to be created, by the same call that asks about it.
	Planned bool
	// AwaitsConsumer marks a StorageClass that binds claims on first use, and a claim that no pod has used yet.
	AwaitsConsumer bool
	// Deleting says that the object has a deletion timestamp.
	Deleting bool
	// HelmRelease names the release that the object belongs to, or is "".
	HelmRelease string
	// Grant is set for a ReferenceGrant, and Defines for a CRD.
	Grant   *Grant
	Defines *kinds.Info
	// Object is set by the sources that keep objects: live reads and files.
	Object *object.Object
}

// maxOverrideBytes holds the expiry, and more of the reason than is ever shown.
const maxOverrideBytes = 2048

// NewRecord judges an object, and notes what else a decision may ask about it.
func NewRecord(rule *rules.Rule, obj *object.Object, seen history.Options) *Record {
	r := &Record{
		Key:             object.NewKey(rule.Kind, shared(obj.Namespace), strings.Clone(obj.Name)),
		ResourceVersion: strings.Clone(obj.ResourceVersion),
		Labels:          object.StringMap(shared(string(obj.Labels))),
		Annotations:     keepAnnotations(rule.Kind == kinds.Namespace, obj.Annotations),
		Images:          rule.Images(obj),
		PodSelector:     shared(rule.PodSelector(obj)),
		PodLabels:       object.StringMap(shared(string(rule.PodLabels(obj)))),
	}
	r.Verdict, r.Past = history.Observe(rule, obj, r.Images, seen)
	r.Deleting, r.HelmRelease = obj.Deleting(), shared(HelmRelease(obj))
	r.Message, r.ControllerName = shared(r.Message), shared(rule.ControllerName(obj))
	for i := range r.Parts {
		part := &r.Parts[i]
		part.Type, part.Name, part.Message = shared(part.Type), shared(part.Name), shared(part.Message)
	}
	var links [4]rules.Link
	found := links[:0]
	for link := range rule.Links(obj) {
		// A workload may name one Secret for each of hundreds of variables.
		repeated := len(found) > 0 && found[len(found)-1].Target == link.Target && link.Fingerprint() == "" && link.OwnPart == "" &&
			found[len(found)-1].NamedPort == link.NamedPort && found[len(found)-1].Via == link.Via
		if link.Err == nil && !repeated {
			found = append(found, detach(link))
		}
		if len(found) == maxRecordLinks {
			break
		}
	}
	if len(found) > 0 {
		r.Links = slices.Clone(found)
	}
	if provided, found := rule.Provided(obj); found {
		r.Provides = strings.Clone(provided.Name)
	}
	switch rule.Kind {
	case kinds.ReferenceGrant:
		r.Grant = readGrant(obj)
	case kinds.Claim, kinds.StorageClass:
		r.AwaitsConsumer = awaitsConsumer(obj)
	case kinds.CRD:
		r.Defines = new(kinds.FromCRD(obj))
	}
	return r
}

// MayLackLinks says whether the object may have more links than the record holds.
func (r *Record) MayLackLinks() bool { return len(r.Links) == maxRecordLinks }

// SelectsPods says whether the object has the health of the pods with these labels in its namespace.
func (r *Record) SelectsPods(podLabels object.StringMap) bool {
	if r.PodSelector == "" || podLabels == "" {
		return false
	}
	selector := ParseSelector(r.PodSelector)
	return selector != nil && selector.Matches(podLabels)
}

// shared returns a copy of text that records with the same text have in common.
func shared(text string) string { return unique.Make(text).Value() }

func detach(link rules.Link) rules.Link {
	target := link.Target
	link.Target = object.Key{Group: shared(target.Group), Kind: shared(target.Kind), Namespace: shared(target.Namespace), Name: shared(target.Name)}
	link.NamedPort = shared(link.NamedPort)
	link.Part, link.OwnPart, link.Hostnames = shared(link.Part), shared(link.OwnPart), slices.Clone(link.Hostnames)
	for i, hostname := range link.Hostnames {
		link.Hostnames[i] = shared(hostname)
	}
	return link
}

// keepAnnotations keeps an override only for a Namespace. Any other is read from the changed object itself.
func keepAnnotations(isNamespace bool, all object.StringMap) object.StringMap {
	kept := map[string]string{}
	for name, value := range all.All {
		switch {
		case name == v1alpha1.DependsOnAnnotation || name == kptDependsOn:
			kept[name] = value
		case name == v1alpha1.OverrideAnnotation && isNamespace:
			words := strings.Join(strings.Fields(value), " ")
			kept[name] = strings.ToValidUTF8(words[:min(len(words), maxOverrideBytes)], "")
		}
	}
	return object.NewStringMap(kept)
}

// Equivalent says whether two records of one object differ in nothing but their resource version.
func (r *Record) Equivalent(other *Record) bool {
	same := *other
	same.ResourceVersion = r.ResourceVersion
	return reflect.DeepEqual(r, &same)
}
