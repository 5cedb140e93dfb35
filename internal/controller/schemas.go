package controller

import (
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// openAPISchema is untyped, so that keywords which this build does not know are kept.
type openAPISchema = map[string]any

// schemas holds the schema of each API version of a CRD. Changing one changes the CRD.
type schemas map[string]openAPISchema

func schemasOf(crd *unstructured.Unstructured) schemas {
	found := schemas{}
	versions, _ := child(crd.Object, "spec")["versions"].([]any)
	for _, entry := range versions {
		version, _ := entry.(map[string]any)
		name, _ := version["name"].(string)
		found[name] = child(child(version, "schema"), "openAPIV3Schema")
	}
	return found
}

func (s schemas) hasVersionNotIn(other schemas) bool {
	for name := range s {
		if _, found := other[name]; !found {
			return true
		}
	}
	return false
}

// addFieldsOf adds the fields and enum values that only the other has, and says whether there were any.
func (s schemas) addFieldsOf(other schemas) (added bool) {
	for name, schema := range s {
		added = addFields(schema, other[name]) || added
	}
	return added
}

func addFields(into, from openAPISchema) (added bool) {
	if into == nil || from == nil || into["type"] != from["type"] {
		return false
	}
	for name := range child(from, "properties") {
		if into["properties"] == nil {
			into["properties"] = map[string]any{}
		}
		properties, property := child(into, "properties"), child(child(from, "properties"), name)
		if properties[name] == nil {
			properties[name], added = property, true
		} else {
			added = addFields(child(properties, name), property) || added
		}
	}
	for _, keyword := range []string{"items", "additionalProperties"} {
		added = addFields(child(into, keyword), child(from, keyword)) || added
	}
	return addEnumValues(into, from) || added
}

func addEnumValues(into, from openAPISchema) (added bool) {
	known, restricted := into["enum"].([]any)
	values, _ := from["enum"].([]any)
	for _, value := range values {
		if restricted && !slices.ContainsFunc(known, func(other any) bool { return reflect.DeepEqual(other, value) }) {
			known = append(known, value)
			into["enum"], added = known, true
		}
	}
	return added
}

// child returns a member that is an object, or nil.
func child(parent map[string]any, name string) map[string]any {
	member, _ := parent[name].(map[string]any)
	return member
}
