package main

import (
	"errors"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// value is a key of values.yaml. One with a comment is a setting; one without only groups others.
type value struct {
	key, path   string
	description string
	// keywords are those of the comment's "+schema" lines.
	keywords map[string]any
	preset   any
	children []value
}

func parse(source []byte) ([]value, error) {
	var document yaml.Node
	if err := yaml.Unmarshal(source, &document); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 {
		return nil, errors.New("no values")
	}
	return parseGroup(document.Content[0], "")
}

func parseGroup(group *yaml.Node, prefix string) ([]value, error) {
	if group.Kind != yaml.MappingNode || len(group.Content) == 0 {
		return nil, fmt.Errorf("%s has no comment", strings.TrimSuffix(prefix, "."))
	}
	var values []value
	for i := 0; i < len(group.Content); i += 2 {
		key, node := group.Content[i], group.Content[i+1]
		v := value{key: key.Value, path: prefix + key.Value}
		err := v.readComment(key.HeadComment)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", v.path, err)
		}
		if v.description == "" {
			v.children, err = parseGroup(node, v.path+".")
		} else {
			err = node.Decode(&v.preset)
		}
		if err != nil {
			return nil, err
		}
		values = append(values, v)
	}
	return values, nil
}

func (v *value) readComment(comment string) error {
	var prose, keywords []string
	for line := range strings.Lines(comment) {
		line = strings.Trim(line, "# \n")
		if keyword, found := strings.CutPrefix(line, "+schema "); found {
			keywords = append(keywords, keyword)
		} else {
			prose = append(prose, line)
		}
	}
	v.description = strings.Join(prose, " ")
	return yaml.Unmarshal([]byte(strings.Join(keywords, "\n")), &v.keywords)
}
