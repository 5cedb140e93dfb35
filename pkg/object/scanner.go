package object

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

var errNotAnObject = errors.New("not a JSON object")

// Scanner validates JSON and locates its parts in the same pass. It can be reused, and what it has
// returned stays valid.
type Scanner struct {
	text   string
	input  bytes.Buffer
	tokens jsontext.Decoder
}

// The API server sends neither duplicate names nor bad UTF-8, and looking for them is costly.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// Reset starts on new JSON. Every string that the scanner returns is a slice of one copy of it.
func (s *Scanner) Reset(data []byte) {
	s.text, s.input = string(data), *bytes.NewBuffer(data)
	s.tokens.Reset(&s.input, lenient...)
}

// AtEnd says whether nothing but white space is left.
func (s *Scanner) AtEnd() bool {
	_, err := s.tokens.ReadToken()
	return errors.Is(err, io.EOF)
}

// Value returns the JSON of the next value.
func (s *Scanner) Value() (string, error) {
	raw, err := s.tokens.ReadValue()
	end := int(s.tokens.InputOffset())
	return s.text[end-len(raw) : end], err
}

// Members reads a JSON object, and returns its JSON. Each call of read must consume the value of
// the name that it is given.
func (s *Scanner) Members(read func(name string) error) (string, error) {
	opening, err := s.tokens.ReadToken()
	if err != nil {
		return "", err
	}
	if opening.Kind() != '{' {
		return "", errNotAnObject
	}
	start := s.tokens.InputOffset() - 1
	for s.tokens.PeekKind() != '}' {
		name, err := s.Value()
		if err == nil {
			err = read(Unquote(name))
		}
		if err != nil {
			return "", err
		}
	}
	_, err = s.tokens.ReadToken()
	return s.text[start:s.tokens.InputOffset()], err
}

// Object reads the next value as a Kubernetes object. It returns nil for any other value.
func (s *Scanner) Object() (obj *Object, err error) {
	if s.tokens.PeekKind() != '{' {
		return nil, s.tokens.SkipValue()
	}
	obj = newObject()
	obj.JSON, err = s.Members(func(name string) (err error) {
		var value string
		if name == "metadata" && s.tokens.PeekKind() == '{' {
			value, err = s.Members(func(name string) error {
				value, err := s.Value()
				obj.setMetadata(name, value)
				return err
			})
		} else {
			value, err = s.Value()
		}
		obj.addMember(name, value)
		return err
	})
	return obj, err
}

// Unquote returns the text of a valid JSON string, or "" for any other value.
func Unquote(value string) string {
	if len(value) < 2 || value[0] != '"' || strings.IndexByte(value, '\\') >= 0 {
		return gjson.Parse(value).Str
	}
	return value[1 : len(value)-1]
}
