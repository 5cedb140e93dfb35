package admission

import (
	"bytes"
	"errors"
	"strings"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// scanner checks JSON as it walks it, and hands out values as slices of it.
type scanner struct {
	text   string
	input  bytes.Buffer
	tokens jsontext.Decoder
}

// The API server sends neither duplicate names nor bad UTF-8, and looking for them is costly.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

func (s *scanner) start(body []byte) {
	// A copy would be a third of a request's garbage.
	s.text, s.input = unsafe.String(unsafe.SliceData(body), len(body)), *bytes.NewBuffer(body)
	s.tokens.Reset(&s.input, lenient...)
}

// value returns the JSON of the next value.
func (s *scanner) value() (string, error) {
	raw, err := s.tokens.ReadValue()
	end := int(s.tokens.InputOffset())
	return s.text[end-len(raw) : end], err
}

// text returns what a JSON string says, or "" for any other value.
func text(value string) string {
	if len(value) < 2 || value[0] != '"' || strings.IndexByte(value, '\\') >= 0 {
		return gjson.Parse(value).Str
	}
	return value[1 : len(value)-1]
}

// members reads an object. Each call of read must consume the value of the name that it is given.
func (s *scanner) members(read func(name string) error) error {
	if opening, err := s.tokens.ReadToken(); err != nil {
		return err
	} else if opening.Kind() != '{' {
		return errors.New("not a JSON object")
	}
	for s.tokens.PeekKind() != '}' {
		name, err := s.value()
		if err == nil {
			err = read(text(name))
		}
		if err != nil {
			return err
		}
	}
	_, err := s.tokens.ReadToken()
	return err
}
