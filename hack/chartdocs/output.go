package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"strings"
)

// objectSchema refuses unknown keys, so that a misspelt value is an error and not a silent default.
func objectSchema(values []value) map[string]any {
	properties := map[string]any{}
	for _, v := range values {
		if v.children != nil {
			properties[v.key] = objectSchema(v.children)
			continue
		}
		schema := map[string]any{"description": v.description, "type": jsonType(v.preset)}
		maps.Copy(schema, v.keywords)
		properties[v.key] = schema
	}
	return map[string]any{"type": "object", "additionalProperties": false, "properties": properties}
}

func jsonType(preset any) string {
	switch preset.(type) {
	case bool:
		return "boolean"
	case int:
		return "integer"
	case string:
		return "string"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	default:
		return "null"
	}
}

func tableRows(values []value) (string, error) {
	var table strings.Builder
	for _, v := range values {
		if v.children != nil {
			rows, err := tableRows(v.children)
			if err != nil {
				return "", err
			}
			table.WriteString(rows)
			continue
		}
		preset, err := json.Marshal(v.preset)
		if err != nil {
			return "", fmt.Errorf("%s: %w", v.path, err)
		}
		fmt.Fprintf(&table, "| `%s` | `%s` | %s%s |\n", v.path, preset, v.description, choices(v))
	}
	return table.String(), nil
}

func choices(v value) string {
	enum, _ := v.keywords["enum"].([]any)
	if len(enum) == 0 {
		return ""
	}
	words := make([]string, len(enum))
	for i, word := range enum {
		words[i] = fmt.Sprintf("`%v`", word)
	}
	return " One of " + strings.Join(words, ", ") + "."
}
