package expression

import (
	"reflect"
	"strconv"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/tidwall/gjson"
	"google.golang.org/protobuf/types/known/structpb"
)

// lazyJSON shows JSON to CEL one level at a time, so that an expression pays only for the fields
// that it reads.
type lazyJSON struct{}

// NativeToValue implements types.Adapter.
func (adapter lazyJSON) NativeToValue(native any) ref.Val {
	value, ok := native.(gjson.Result)
	switch {
	case !ok:
		return types.DefaultTypeAdapter.NativeToValue(native)
	case value.IsObject():
		fields := map[string]any{}
		value.ForEach(func(name, field gjson.Result) bool { fields[name.Str] = field; return true })
		return types.NewStringInterfaceMap(adapter, fields)
	case value.IsArray():
		return types.NewDynamicList(adapter, value.Array())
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
