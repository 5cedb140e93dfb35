package expression

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/tidwall/gjson"
	"google.golang.org/protobuf/types/known/structpb"
)

// Variables gives expressions their values, and keeps what they have read of each for the next.
// It is not safe for concurrent use.
type Variables struct {
	json func(name string) string
	read []variable
}

type variable struct {
	name, json string
	value      ref.Val
}

// NewVariables takes a function that returns the JSON of a variable, or "" if it has no value.
func NewVariables(json func(name string) string) *Variables { return &Variables{json: json} }

func (v *Variables) value(name string) (_ ref.Val, found bool) {
	json := v.json(name)
	if json == "" {
		return nil, false
	}
	i := slices.IndexFunc(v.read, func(read variable) bool { return read.name == name })
	if i < 0 {
		i, v.read = len(v.read), append(v.read, variable{})
	}
	if v.read[i].json != json {
		v.read[i] = variable{name, json, convert(gjson.Parse(json))}
	}
	return v.read[i].value, true
}

// node is a JSON value, with what it has been converted to.
type node struct {
	json  string
	value ref.Val
}

// lazyJSON shows JSON to CEL one level at a time, so that an expression pays only for the fields
// that it reads, and for each once.
type lazyJSON struct{}

// NativeToValue implements types.Adapter.
func (lazyJSON) NativeToValue(native any) ref.Val {
	n, isNode := native.(*node)
	if !isNode {
		return types.DefaultTypeAdapter.NativeToValue(native)
	}
	if n.value == nil {
		n.value = convert(gjson.Parse(n.json))
	}
	return n.value
}

// jsonMap and jsonList hide the method Fold, which would hand a loop with two variables bare nodes.
type (
	jsonMap  struct{ traits.Mapper }
	jsonList struct{ traits.Lister }
)

func (m jsonMap) IsZeroValue() bool  { return count(m) == 0 }
func (l jsonList) IsZeroValue() bool { return count(l) == 0 }

func convert(value gjson.Result) ref.Val {
	switch {
	case value.IsObject():
		fields := map[string]any{}
		value.ForEach(func(name, field gjson.Result) bool { fields[name.Str] = &node{json: field.Raw}; return true })
		return jsonMap{types.NewStringInterfaceMap(lazyJSON{}, fields)}
	case value.IsArray():
		var items []*node
		value.ForEach(func(_, item gjson.Result) bool { items = append(items, &node{json: item.Raw}); return true })
		return jsonList{types.NewDynamicList(lazyJSON{}, items)}
	case value.Type == gjson.Number:
		if whole, err := strconv.ParseInt(value.Raw, 10, 64); err == nil {
			return types.Int(whole)
		}
	}
	return types.DefaultTypeAdapter.NativeToValue(value.Value())
}

func encode(value ref.Val) (string, error) {
	native, err := value.ConvertToNative(reflect.TypeFor[*structpb.Value]())
	if err != nil {
		return "", err
	}
	message, _ := native.(*structpb.Value)
	text, err := message.MarshalJSON()
	return string(text), err
}
