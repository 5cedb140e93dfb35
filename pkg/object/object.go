// Package object reads Kubernetes objects straight from their JSON, so that nothing is decoded
// that no rule asks for.
package object

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Key identifies an object, whatever its version.
type Key struct {
	Group     string `json:"group"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

// NewKey returns the key of the named object of a kind.
func NewKey(kind schema.GroupKind, namespace, name string) Key {
	return Key{Group: kind.Group, Kind: kind.Kind, Namespace: namespace, Name: name}
}

// GroupKind returns the key's kind.
func (k Key) GroupKind() schema.GroupKind {
	return schema.GroupKind{Group: k.Group, Kind: k.Kind}
}

// String gives the key as messages show it: "Gateway infra/edge".
func (k Key) String() string {
	if k.Namespace == "" {
		return k.Kind + " " + k.Name
	}
	return k.Kind + " " + k.Namespace + "/" + k.Name
}

// Compare orders keys by kind, then namespace, then name.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Kind, other.Kind), cmp.Compare(k.Group, other.Group),
		cmp.Compare(k.Namespace, other.Namespace), cmp.Compare(k.Name, other.Name))
}

// Clone returns a key that does not keep the JSON that it was read from in memory.
func (k Key) Clone() Key {
	return Key{strings.Clone(k.Group), strings.Clone(k.Kind), strings.Clone(k.Namespace), strings.Clone(k.Name)}
}

// Object is an object's JSON with its top level and its metadata located. Its strings are slices
// of that JSON, so keeping one keeps all of it in memory.
type Object struct {
	Key
	APIVersion      string
	UID             string
	ResourceVersion string
	Generation      int64
	Labels          StringMap
	Annotations     StringMap
	JSON            string

	created, deleted, owners, managedFields string
	members                                 []member
	// usualMembers backs members without an allocation, for apiVersion, kind, metadata, spec and status.
	usualMembers [5]member
}

type member struct{ name, json string }

// Parse locates the parts of an object in valid JSON.
func Parse(text string) (*Object, error) {
	root := gjson.Parse(text)
	if !root.IsObject() {
		return nil, errNotAnObject
	}
	o := newObject()
	o.JSON = text
	root.ForEach(func(name, value gjson.Result) bool {
		o.addMember(name.Str, value.Raw)
		if name.Str == "metadata" {
			value.ForEach(func(name, value gjson.Result) bool {
				o.setMetadata(name.Str, value.Raw)
				return true
			})
		}
		return true
	})
	return o, nil
}

func newObject() *Object {
	o := &Object{}
	o.members = o.usualMembers[:0]
	return o
}

func (o *Object) addMember(name, value string) {
	o.members = append(o.members, member{name, value})
	switch name {
	case "apiVersion":
		o.APIVersion = Unquote(value)
		o.Group = GroupOf(o.APIVersion)
	case "kind":
		o.Kind = Unquote(value)
	}
}

// From returns the Object of a Go value, such as the content of an Unstructured.
func From(value any) (*Object, error) {
	text, err := json.Marshal(value, json.Deterministic(true))
	if err != nil {
		return nil, err
	}
	return Parse(string(text))
}

// GroupOf returns the group of an apiVersion.
func GroupOf(apiVersion string) string {
	if group, _, found := strings.Cut(apiVersion, "/"); found {
		return group
	}
	return ""
}

func (o *Object) setMetadata(name, value string) {
	switch name {
	case "name":
		o.Name = Unquote(value)
	case "namespace":
		o.Namespace = Unquote(value)
	case "uid":
		o.UID = Unquote(value)
	case "resourceVersion":
		o.ResourceVersion = Unquote(value)
	case "generation":
		o.Generation = gjson.Parse(value).Int()
	case "labels":
		o.Labels = StringMap(value)
	case "annotations":
		o.Annotations = StringMap(value)
	case "creationTimestamp":
		o.created = Unquote(value)
	case "deletionTimestamp":
		o.deleted = Unquote(value)
	case "ownerReferences":
		o.owners = value
	case "managedFields":
		o.managedFields = value
	}
}

// Member returns a top-level field, such as "spec".
func (o *Object) Member(name string) gjson.Result {
	for _, m := range o.members {
		if m.name == name {
			return gjson.Parse(m.json)
		}
	}
	return gjson.Result{}
}

// Decode fills a Go value from the object.
func (o *Object) Decode(into any) error {
	return json.Unmarshal([]byte(o.JSON), into)
}

// Deleting says whether the object is being deleted.
func (o *Object) Deleting() bool { return o.deleted != "" }

// Created returns when the object was created, or the zero time.
func (o *Object) Created() time.Time { return ParseTime(o.created) }

// Deleted returns when the object's deletion was asked for, or the zero time.
func (o *Object) Deleted() time.Time { return ParseTime(o.deleted) }

// Owner is the controller that an object names in its owner references.
type Owner struct {
	Key
	UID string
}

// Controller returns the owner that controls the object, in the object's namespace.
func (o *Object) Controller() (owner Owner, found bool) {
	for _, reference := range gjson.Parse(o.owners).Array() {
		if reference.Get("controller").Bool() {
			key := Key{GroupOf(reference.Get("apiVersion").Str), reference.Get("kind").Str, o.Namespace, reference.Get("name").Str}
			return Owner{key, reference.Get("uid").Str}, true
		}
	}
	return Owner{}, false
}

// OwnedBy says whether one of the object's owner references names an object.
func (o *Object) OwnedBy(owner *Object) bool {
	return slices.ContainsFunc(gjson.Parse(o.owners).Array(), func(reference gjson.Result) bool {
		uid := reference.Get("uid").Str
		return reference.Get("kind").Str == owner.Kind && reference.Get("name").Str == owner.Name && (uid == owner.UID || uid == "" || owner.UID == "")
	})
}

// ParseTime reads an RFC 3339 time. Anything else is the zero time, and so is the Unix epoch,
// which CRD defaults write for "never".
func ParseTime(text string) time.Time {
	if text == "" {
		return time.Time{}
	}
	at, err := time.Parse(time.RFC3339, text)
	if err != nil || at.Unix() <= 0 {
		return time.Time{}
	}
	return at.UTC()
}

// Later returns the later of two times.
func Later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
