// Package manifest reads YAML and JSON files.
package manifest

import (
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/healthgate/healthgate/pkg/object"
)

// maxTextBytes also ends a stream that has no end.
const maxTextBytes = 128 << 20

// Text returns all of a reader's text, whether it is UTF-8 or UTF-16 with a byte-order mark.
func Text(reader io.Reader) (string, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(reader, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxTextBytes+1))
	if len(text) > maxTextBytes {
		return "", fmt.Errorf("it is larger than %d MiB, which is the limit for one file", maxTextBytes>>20)
	}
	return string(text), err
}

// ReadText returns the Text of a file.
func ReadText(tree fs.FS, name string) (string, error) {
	file, err := tree.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return Text(file)
}

// Parse returns the objects of a YAML or JSON stream. Empty documents are skipped.
func Parse(text string) (objects []*object.Object, err error) {
	documents, splitErr := Documents(text)
	for i, document := range documents {
		obj, err := object.Parse(string(document))
		if err != nil {
			return nil, fmt.Errorf("document %d: %w", i+1, err)
		}
		objects = append(objects, obj)
	}
	if splitErr != nil {
		return nil, fmt.Errorf("document %d: %w", len(documents)+1, splitErr)
	}
	return objects, nil
}
