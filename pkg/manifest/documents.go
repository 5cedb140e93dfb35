package manifest

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v2"
)

// Documents returns the JSON of each document of a YAML or JSON stream that is not empty. With an
// error, it returns those before the fault.
//
// Kubernetes' own reader splits only at "---" after a line feed, and drops any other document unseen.
func Documents(text string) ([]json.RawMessage, error) {
	// Two JSON values in a row are not YAML. One may be the start of a YAML stream.
	documents, err := jsonDocuments(text)
	if err == nil || len(documents) > 1 {
		return documents, err
	}
	return yamlDocuments(text)
}

func jsonDocuments(text string) (documents []json.RawMessage, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	for {
		var document json.RawMessage
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return documents, err
		}
		if string(document) != "null" {
			documents = append(documents, document)
		}
	}
}

// documentEnd matches the marker "...". YAML 1.2 lets a document follow it directly, where the
// parser, which reads YAML 1.1 as kubectl does, needs a "---".
var documentEnd = regexp.MustCompile(`(?m)(^|\r)\.\.\.([ \t\r]|$)`)

func yamlDocuments(text string) (documents []json.RawMessage, err error) {
	if strings.Contains(text, "...") {
		text = documentEnd.ReplaceAllString(text, "$1---$2")
	}
	if err := checkAliases(text); err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var content any
		if err := decoder.Decode(&content); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return documents, fmt.Errorf("error converting YAML to JSON: %w", err)
		}
		if content == nil {
			continue
		}
		document, err := json.Marshal(withStringKeys(content))
		if err != nil {
			return documents, err
		}
		documents = append(documents, document)
	}
}

// withStringKeys turns keys such as 80 and true into the strings that JSON needs.
func withStringKeys(value any) any {
	switch value := value.(type) {
	case map[any]any:
		members := make(map[string]any, len(value))
		for key, member := range value {
			members[fmt.Sprint(key)] = withStringKeys(member)
		}
		return members
	case []any:
		for i, item := range value {
			value[i] = withStringKeys(item)
		}
	}
	return value
}
