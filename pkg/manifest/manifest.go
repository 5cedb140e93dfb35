// Package manifest reads files as people save them.
package manifest

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/healthgate/healthgate/pkg/object"
)

// ReadText returns a file's text, whether it was saved as UTF-8 or, with its mark, as UTF-16.
func ReadText(tree fs.FS, name string) (string, error) {
	content, err := fs.ReadFile(tree, name)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	return string(text), err
}

// Parse returns the objects of a YAML or JSON stream. Empty documents are skipped.
func Parse(text string) (objects []*object.Object, err error) {
	const sniffedBytes = 4096
	decoder := yaml.NewYAMLOrJSONDecoder(strings.NewReader(text), sniffedBytes)
	for number := 1; ; number++ {
		var document runtime.RawExtension
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, fmt.Errorf("document %d: %w", number, err)
		}
		if len(document.Raw) == 0 {
			continue
		}
		obj, err := object.Parse(string(document.Raw))
		if err != nil {
			return nil, fmt.Errorf("document %d: %w", number, err)
		}
		objects = append(objects, obj)
	}
}
