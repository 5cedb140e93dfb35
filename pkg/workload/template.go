// Package workload compares the pod templates of workloads.
package workload

import (
	"fmt"
	"reflect"
	"regexp"

	"github.com/go-json-experiment/json"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	structfields "k8s.io/apimachinery/third_party/forked/golang/json"

	"github.com/healthgate/healthgate/pkg/object"
)

// fields is an untyped object, or a part of one.
type fields = map[string]any

// Normalize returns JSON that is equal for equal pod templates: fields are sorted, quantities have
// one spelling, and what is unset or has the API server's default is left out. Text that is not a
// JSON object is returned as it is.
func Normalize(template string) string { return normalizeIgnoring(template, nil) }

func normalizeIgnoring(template string, ignore []object.Path) string {
	var content fields
	if kubejson.Unmarshal([]byte(template), &content) != nil || content == nil {
		return template
	}
	// A ControllerRevision stores its template as a patch.
	delete(content, "$patch")
	if len(ignore) > 0 {
		dropInjectedAntiAffinity(content, ignore)
	}
	text, err := json.Marshal(normalize(content, reflect.TypeFor[corev1.PodTemplateSpec]()), json.Deterministic(true))
	if err != nil {
		return template
	}
	return string(text)
}

// normalize walks a value beside its Go type. Decoding into that type instead would lose the
// fields that a newer Kubernetes has added.
func normalize(value any, goType reflect.Type) any {
	if goType.Kind() == reflect.Pointer {
		goType = goType.Elem()
	}
	if goType == reflect.TypeFor[resource.Quantity]() {
		if quantity, valid := normalizeQuantity(value); valid {
			return quantity
		}
		return value
	}
	members, _ := value.(fields)
	switch goType.Kind() {
	case reflect.Struct:
		normalizeStruct(members, goType)
	case reflect.Map:
		for name, member := range members {
			members[name] = normalize(member, goType.Elem())
		}
	case reflect.Slice:
		items, _ := value.([]any)
		for i, item := range items {
			items[i] = normalize(item, goType.Elem())
		}
	default:
	}
	return value
}

func normalizeStruct(members fields, goType reflect.Type) {
	for name, value := range members {
		unset := value == nil
		if fieldType, _, _, err := structfields.LookupPatchMetadataForStruct(goType, name); err == nil && !unset {
			members[name] = normalize(value, fieldType)
			// Only a pointer tells a zero value from none.
			unset = fieldType.Kind() != reflect.Pointer && isZero(members[name])
		}
		if unset {
			delete(members, name)
		}
	}
	dropDefaults(members, goType)
}

func isZero(value any) bool {
	switch value := value.(type) {
	case fields:
		return len(value) == 0
	case []any:
		return len(value) == 0
	}
	return reflect.ValueOf(value).IsZero()
}

// SameQuantity says whether two JSON values are the same amount, such as 1024Mi and 1Gi.
func SameQuantity(a, b any) bool {
	first, valid := normalizeQuantity(a)
	second, _ := normalizeQuantity(b)
	return valid && first == second
}

// maxQuantityBytes and hugeExponent screen out numbers that no pod asks for and that take very long
// to round. A custom resource's template reaches the webhook with them unchecked.
const maxQuantityBytes = 64

var hugeExponent = regexp.MustCompile(`[eE][-+]?\d{3}`)

func normalizeQuantity(value any) (normal string, valid bool) {
	text := fmt.Sprint(value)
	if len(text) > maxQuantityBytes || hugeExponent.MatchString(text) {
		return "", false
	}
	quantity, err := resource.ParseQuantity(text)
	if err != nil {
		return "", false
	}
	// The API server rounds resources in the same way.
	quantity.RoundUp(resource.Milli)
	return resource.NewDecimalQuantity(*quantity.AsDec(), resource.DecimalExponent).String(), true
}
