// Package kinds says which kinds a cluster serves, under which names and in which scope.
package kinds

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"

	"github.com/healthgate/healthgate/pkg/object"
)

// The kinds that Go code knows by name.
var (
	CRD            = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
	Claim          = schema.GroupKind{Kind: "PersistentVolumeClaim"}
	StorageClass   = schema.GroupKind{Group: "storage.k8s.io", Kind: "StorageClass"}
	Namespace      = schema.GroupKind{Kind: "Namespace"}
	ReferenceGrant = schema.GroupKind{Group: "gateway.networking.k8s.io", Kind: "ReferenceGrant"}
	Secret         = schema.GroupKind{Kind: "Secret"}
)

// Info describes one kind.
type Info struct {
	schema.GroupKind
	// Version is the one in which objects are read.
	Version    string
	Plural     string
	Singular   string
	ShortNames []string
	Namespaced bool
	// Unserved marks the kind of a CRD that is not established, or serves no version.
	Unserved bool
	// Definition is the name that the kind's CRD would have, or "" if it cannot have one.
	Definition string
	// Conversion is the Service of the webhook that converts between the served versions, if there is one.
	Conversion object.Key
}

// Resource returns the kind's resource, as RBAC names it.
func (i Info) Resource() schema.GroupResource {
	return schema.GroupResource{Group: i.Group, Resource: i.Plural}
}

// FromCRD returns the kind that a CustomResourceDefinition defines.
func FromCRD(crd *object.Object) Info {
	spec := gjson.GetMany(crd.Member("spec").Raw, "group", "scope", "names", "versions.#(served==true)#.name")
	names := crd.Member("status").Get("acceptedNames")
	if names.Get("kind").Str == "" {
		names = spec[2]
	}
	text := func(value gjson.Result) string { return strings.Clone(value.Str) }
	info := Info{
		GroupKind: schema.GroupKind{Group: text(spec[0]), Kind: text(names.Get("kind"))},
		Plural:    text(names.Get("plural")), Singular: text(names.Get("singular")), Namespaced: spec[1].Str != "Cluster",
	}
	for _, name := range names.Get("shortNames").Array() {
		info.ShortNames = append(info.ShortNames, text(name))
	}
	for _, name := range spec[3].Array() {
		if info.Version == "" || version.CompareKubeAwareVersionStrings(name.Str, info.Version) > 0 {
			info.Version = text(name)
		}
	}
	conversion := crd.Member("spec").Get("conversion")
	service := conversion.Get("webhook.clientConfig.service")
	if conversion.Get("strategy").Str == "Webhook" && service.IsObject() && len(spec[3].Array()) > 1 {
		info.Conversion = object.Key{Kind: "Service", Namespace: text(service.Get("namespace")), Name: text(service.Get("name"))}
	}
	info.Unserved = info.Version == "" || crd.Member("status").Get(`conditions.#(type=="Established").status`).Str != "True"
	return info
}

// Table holds the kinds of a cluster. It never changes.
type Table struct {
	// Incomplete says that the table comes from files, so a kind that it lacks may still exist in the cluster.
	Incomplete bool

	all    []*Info
	byKind map[schema.GroupKind]*Info
	byName map[string][]*Info
}

// NewTable takes kinds in the order in which an ambiguous name resolves. Of two entries for one
// kind, the later replaces the earlier and keeps its position.
func NewTable(infos ...Info) *Table {
	t := &Table{byKind: map[schema.GroupKind]*Info{}, byName: map[string][]*Info{}}
	for _, info := range infos {
		if strings.Contains(info.Group, ".") {
			info.Definition = info.Resource().String()
		}
		if earlier := t.byKind[info.GroupKind]; earlier != nil {
			*earlier = info
			continue
		}
		t.all, t.byKind[info.GroupKind] = append(t.all, &info), &info
	}
	for _, info := range t.all {
		kind := strings.ToLower(info.Kind)
		for _, name := range slices.Compact([]string{kind, cmp.Or(info.Singular, kind), info.Plural}) {
			t.byName[name] = append(t.byName[name], info)
		}
	}
	for _, info := range t.all {
		for _, name := range info.ShortNames {
			t.byName[name] = append(t.byName[name], info)
		}
	}
	return t
}

// All returns every kind. Callers must not change them.
func (t *Table) All() []*Info { return t.all }

// Lookup returns a kind, or nil if the cluster does not serve it.
func (t *Table) Lookup(kind schema.GroupKind) *Info { return t.byKind[kind] }

// Resolve finds a kind as kubectl does: by kind, singular, plural or short name in any case, and
// then optionally ".group" or ".version.group". It returns nil if there is none.
func (t *Table) Resolve(text string) *Info {
	name, group, _ := strings.Cut(strings.ToLower(text), ".")
	candidates := t.byName[name]
	_, afterVersion, versioned := strings.Cut(group, ".")
	for _, fits := range []func(*Info) bool{
		func(info *Info) bool { return group == "" || info.Group == group },
		func(info *Info) bool { return versioned && info.Group == afterVersion && strings.HasPrefix(group, "v") },
		func(info *Info) bool { return strings.HasPrefix(info.Group, group) },
	} {
		if i := slices.IndexFunc(candidates, fits); i >= 0 {
			return candidates[i]
		}
	}
	return nil
}

// Scope drops the namespace from the key of a cluster-scoped kind.
func (t *Table) Scope(key object.Key) object.Key {
	if info := t.byKind[key.GroupKind()]; info != nil && !info.Namespaced {
		key.Namespace = ""
	}
	return key
}
