package screen

import (
	"fmt"
	"regexp"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"sigs.k8s.io/yaml"
)

// unprintable matches what JSON leaves unescaped and a terminal acts on. Names are not cleaned in
// JSON, and a reference may name anything.
var unprintable = regexp.MustCompile(`[\x{7f}-\x{9f}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)

func marshal(value any) ([]byte, error) {
	text, err := json.Marshal(value, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return unprintable.ReplaceAllFunc(text, func(match []byte) []byte {
		r, _ := utf8.DecodeRune(match)
		return fmt.Appendf(nil, `\u%04x`, r)
	}), err
}

// JSON prints a value. An empty list is never null.
func (s *Screen) JSON(value any) error {
	text, err := marshal(value)
	if err == nil {
		_, err = fmt.Fprintf(s, "%s\n", text)
	}
	return err
}

// YAML prints a value with the fields of its JSON.
func (s *Screen) YAML(value any) error {
	text, err := marshal(value)
	if err != nil {
		return err
	}
	text, err = yaml.JSONToYAML(text)
	if err == nil {
		_, err = s.Write(text)
	}
	return err
}
