package rules

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/expression"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// Each test of "unless" may read the whole object, so a larger object gets fewer of them.
const (
	unlessBytes    = 16 << 20
	minUnlessTests = 16
)

// Reference is a compiled entry of a rule's references.
type Reference struct {
	v1alpha1.Reference
	path                     object.Path
	expression, unless       *expression.Expression
	hostnames, grantOptional *object.Paths
}

// Lists says whether a kind is among the entry's kinds.
func (r *Reference) Lists(kind schema.GroupKind) bool {
	return slices.ContainsFunc(r.Kinds, func(pattern v1alpha1.GroupKind) bool { return Matches(pattern, kind) })
}

// KindsRead returns the kinds that healthgate reads to follow an entry's references.
func KindsRead(entry v1alpha1.Reference) []schema.GroupKind {
	read := []schema.GroupKind{{Group: entry.Defaults.Group, Kind: entry.Defaults.Kind}}
	for _, kind := range entry.Kinds {
		read = append(read, kind.Schema())
	}
	if entry.NeedsGrant {
		read = append(read, kinds.ReferenceGrant)
	}
	return read
}

// Link is one prerequisite that an object names.
type Link struct {
	// Via is the entry that found it.
	Via *Reference
	// Target has a namespace even if its kind turns out to have none.
	Target object.Key
	Selection
	// NamedPort is the name or the number of a port that is given as an object, as an Ingress does. It selects no parts.
	NamedPort string
	// GrantOptional says that a lacking ReferenceGrant is not reported.
	GrantOptional bool
	// OwnPart is the part of the referring object that relies on the target, if not all of it does.
	OwnPart string
	// Err, if set, is why the entry could not be read. There is then no target.
	Err error
}

// value is a Link with what only traffic shares need.
type value struct {
	Link
	weight       float64
	number, list int
	skipped      bool
}

// Links yields the prerequisites that an object names.
func (r *Rule) Links(obj *object.Object) iter.Seq[Link] {
	return func(yield func(Link) bool) {
		r.values(obj, func(v value) bool {
			idle := v.weight <= 0 && v.Via.Role == v1alpha1.Backend && !v.Via.CountZeroWeight
			return v.Err == nil && (v.skipped || idle) || yield(v.Link)
		})
	}
}

func (r *Rule) values(obj *object.Object, yield func(value) bool) {
	more := true
	var hostnamesOf, grantOptionalOf *Reference
	var grantOptional bool
	var hostnames []string
	testsLeft := max(minUnlessTests, unlessBytes/len(obj.JSON))
	scope := referenceVariables{object: obj.JSON}
	read := func(via *Reference, match object.Match) bool {
		v := via.read(obj, match)
		if via.unless != nil && !v.skipped && v.Err == nil {
			v.skipped, v.Err = via.skips(&scope, match, testsLeft)
			testsLeft--
		}
		if v.Hostnames == nil && via.hostnames != nil {
			if hostnamesOf != via {
				hostnamesOf, hostnames = via, via.hostnamesOf(obj)
			}
			v.Hostnames = hostnames
		}
		if via.grantOptional != nil && v.Target.Namespace != obj.Namespace {
			if grantOptionalOf != via {
				grantOptionalOf, grantOptional = via, via.isGrantOptional(obj)
			}
			v.GrantOptional = grantOptional
		}
		more = yield(v)
		return more
	}
	r.referencePaths.Walk(obj, func(match object.Match) bool {
		return eachItem(match, func(item object.Match) bool { return read(r.References[match.Path], item) })
	})
	for i, via := range r.References {
		if !more || via.expression == nil {
			continue
		}
		result, err := via.expression.JSON(scope.with(""))
		if err != nil {
			more = yield(value{Link: Link{Via: via, Err: fmt.Errorf("cel: %w", err)}})
			continue
		}
		// Walk numbers from 1 up, so these collide with none of its lists.
		eachItem(object.Match{Value: gjson.Parse(result), Number: -1 - i, List: -1 - i}, func(item object.Match) bool { return read(via, item) })
	}
}

// skips tests the entry's "unless" on a value.
func (r *Reference) skips(scope *referenceVariables, match object.Match, testsLeft int) (bool, error) {
	if testsLeft <= 0 {
		return false, errors.New("unless: too many values to test in an object of this size")
	}
	skipped, err := r.unless.Bool(scope.with(match.Value.Raw), nil)
	if err != nil {
		return false, fmt.Errorf("unless: %w", err)
	}
	return skipped, nil
}

// eachItem treats a list as its items, so that a path may leave out its last [].
func eachItem(match object.Match, yield func(object.Match) bool) bool {
	if !match.Value.IsArray() {
		return yield(match)
	}
	more, item := true, match
	item.List = match.Number
	match.Value.ForEach(func(index, value gjson.Result) bool {
		item.Value, item.Number = value, -1-int(index.Num)
		more = yield(item)
		return more
	})
	return more
}

// referenceVariables lets the expressions of a rule share what they read of an object.
type referenceVariables struct {
	object    string
	self      *string
	variables *expression.Variables
}

// with returns the variables with a value for self. Most rules have no expression, and allocate nothing.
func (r *referenceVariables) with(self string) *expression.Variables {
	if r.variables == nil {
		whole, current := r.object, new(string)
		r.self, r.variables = current, expression.NewVariables(func(name string) string {
			if name == "self" {
				return *current
			}
			return whole
		})
	}
	*r.self = self
	return r.variables
}

func (r *Reference) hostnamesOf(obj *object.Object) (hostnames []string) {
	r.hostnames.Walk(obj, func(match object.Match) bool {
		hostnames = appendStrings(hostnames, match.Value)
		return true
	})
	return hostnames
}

func appendStrings(list []string, value gjson.Result) []string {
	value.ForEach(func(_, item gjson.Result) bool {
		if item.Str != "" {
			list = append(list, item.Str)
		}
		return true
	})
	return list
}

func (r *Reference) read(obj *object.Object, match object.Match) value {
	v := value{Link: Link{Via: r}, weight: 1, number: match.Number, list: match.List}
	if r.CountZeroWeight {
		v.weight = 0
	}
	v.Target = object.Key{Group: r.Defaults.Group, Name: match.Value.Str}
	if match.Value.IsObject() {
		r.readFields(match.Value, &v)
	}
	if v.Target.Group == "" && r.Defaults.EmptyGroup {
		v.Target.Group = r.Defaults.Group
	}
	v.Target.Kind = cmp.Or(v.Target.Kind, r.Defaults.Kind)
	v.Target.Namespace = cmp.Or(v.Target.Namespace, r.Defaults.Namespace, obj.Namespace)
	v.Part = cmp.Or(v.Part, r.Defaults.Part)
	if r.PerPart {
		v.OwnPart = gjson.Get(match.Outer, "name").Str
	}
	v.skipped = v.skipped || v.Target.Name == "" || r.UnlessField != nil && match.Value.Get(r.UnlessField.Path).Str == r.UnlessField.Equals
	v.skipped = v.skipped || slices.Contains(r.Except, v.Target.Name)
	if v.Target.Kind == "" && !v.skipped {
		v.Err = fmt.Errorf("%q has no kind, and the rule gives no default", v.Target.Name)
	}
	return v
}

func (r *Reference) readFields(fields gjson.Result, v *value) {
	nameField, weightField := cmp.Or(r.NameField, "name"), cmp.Or(r.WeightField, "weight")
	fields.ForEach(func(name, field gjson.Result) bool {
		if field.Type == gjson.Null {
			return true
		}
		switch name.Str {
		case nameField:
			v.Target.Name = field.Str
		case weightField:
			v.weight = field.Float()
		case "group", "apiGroup":
			v.Target.Group = field.Str
		case "apiVersion":
			if field.Str != "" {
				v.Target.Group = object.GroupOf(field.Str)
			}
		case "kind":
			v.Target.Kind = field.Str
		case "namespace":
			v.Target.Namespace = field.Str
		case "sectionName", "part":
			v.Part = field.Str
		case "port":
			v.Port = int32(field.Num)
			if r.NeedsPort && field.IsObject() {
				v.NamedPort = field.Get("name").Str
				if number := field.Get("number"); number.Num != 0 {
					v.NamedPort = number.Raw
				}
			}
		case "hostnames":
			v.Hostnames = appendStrings(nil, field)
		case "optional":
			v.skipped = field.Bool()
		}
		return true
	})
}
