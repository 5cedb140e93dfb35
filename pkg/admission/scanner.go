package admission

import (
	"bytes"
	"errors"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// scanner checks JSON as it walks it, and hands out values as slices of one string.
type scanner struct {
	text   string
	input  bytes.Buffer
	tokens jsontext.Decoder
}

var scanners = sync.Pool{New: func() any { return &scanner{} }}

// The API server sends neither duplicate names nor bad UTF-8, and looking for them is costly.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

func (s *scanner) start(body []byte) {
	s.text, s.input = string(body), *bytes.NewBuffer(body)
	s.tokens.Reset(&s.input, lenient...)
}

func (s *scanner) release() {
	s.start(nil)
	scanners.Put(s)
}

func (s *scanner) value() (gjson.Result, error) {
	raw, err := s.tokens.ReadValue()
	if err != nil {
		return gjson.Result{}, err
	}
	end := int(s.tokens.InputOffset())
	return gjson.Parse(s.text[end-len(raw) : end]), nil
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
			err = read(name.Str)
		}
		if err != nil {
			return err
		}
	}
	_, err := s.tokens.ReadToken()
	return err
}
