// Package cases holds the decision and health cases, which are model-written or recorded, and reads them.
package cases

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/healthgate/healthgate/pkg/object"
)

// Files holds the cases.
//
//go:embed *.yaml
var Files embed.FS

// Case is a manifest to apply, or an object to judge, in a cluster that holds State.
type Case struct {
	Name   string      `json:"name"`
	Expect Expectation `json:"expect"`
	Apply  *Object     `json:"apply"`
	Object *Object     `json:"object"`
	State  []Object    `json:"state"`
	// QuietWhenNew says that the answer is Allow if the objects have only just been created.
	QuietWhenNew bool `json:"quietWhenNew"`
}

// Object is an object in a case.
type Object struct{ *object.Object }

// UnmarshalJSON implements json.Unmarshaler.
func (o *Object) UnmarshalJSON(text []byte) (err error) {
	o.Object, err = object.Parse(string(text))
	return err
}

// Live returns the objects of the state.
func (c Case) Live() []*object.Object {
	objects := make([]*object.Object, len(c.State))
	for i, o := range c.State {
		objects[i] = o.Object
	}
	return objects
}

// Expectation gives the answers that are right, and text that the messages must and must not hold.
type Expectation struct {
	Decision oneOf    `json:"decision"`
	Status   oneOf    `json:"status"`
	Serving  *bool    `json:"serving"`
	Says     []string `json:"says"`
	Never    []string `json:"never"`
}

type oneOf []string

func (o *oneOf) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		text = slices.Concat([]byte("["), text, []byte("]"))
	}
	return json.Unmarshal(text, (*[]string)(o))
}

// Check returns how a decision or a status, and its messages, fail the expectation, or nil.
func (e Expectation) Check(answer string, messages ...string) error {
	text := strings.Join(messages, " | ")
	if want := slices.Concat(e.Decision, e.Status); !slices.Contains(want, answer) {
		return fmt.Errorf("got %s, want %s: %s", answer, strings.Join(want, " or "), text)
	}
	for _, words := range e.Says {
		if !strings.Contains(text, words) {
			return fmt.Errorf("does not say %q: %s", words, text)
		}
	}
	for _, words := range e.Never {
		if strings.Contains(text, words) {
			return fmt.Errorf("says %q: %s", words, text)
		}
	}
	return nil
}

var ago = regexp.MustCompile(`\b(ago|in):\d+[smh]`)

// Load reads a file of cases. A time written "ago:15m" becomes that long before now, and
// "in:15m" that long after.
func Load(name string, now time.Time) ([]Case, error) {
	content, err := fs.ReadFile(Files, name)
	if err != nil {
		return nil, err
	}
	if content, err = yaml.YAMLToJSON(content); err != nil {
		return nil, err
	}
	content = ago.ReplaceAllFunc(content, func(match []byte) []byte {
		direction, length, _ := strings.Cut(string(match), ":")
		offset, _ := time.ParseDuration(length)
		if direction == "ago" {
			offset = -offset
		}
		return now.Add(offset).UTC().AppendFormat(nil, time.RFC3339)
	})
	var file struct {
		Cases []Case `json:"cases"`
	}
	err = json.Unmarshal(content, &file)
	return file.Cases, err
}
