package object

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// maxDepth bounds every descent. Each level reads its JSON once more, so without a bound a deeply
// nested object would cost its depth times its size.
const maxDepth = 32

// Path leads into an object. Each step is a field's name, or "" for every item of a list.
type Path []string

// ParsePath reads field names joined by dots, with [] for each item of a list and ["a.b/c"] for a
// name that holds dots.
func ParsePath(text string) (Path, error) {
	var path Path
	for rest := text; rest != "" || len(path) == 0; {
		step, after, ok := cutStep(rest, len(path) == 0)
		if !ok {
			return nil, fmt.Errorf(`path %q: at character %d, expected a field name, [] or ["name"]`, text, len(text)-len(rest)+1)
		}
		path, rest = append(path, step), after
		if len(path) > maxDepth {
			return nil, fmt.Errorf("path %q: more than %d steps", text, maxDepth)
		}
	}
	return path, nil
}

func cutStep(text string, first bool) (step, rest string, ok bool) {
	rest, ok = strings.CutPrefix(text, "[]")
	if ok {
		return "", rest, !first
	}
	if quoted, isQuoted := strings.CutPrefix(text, `["`); isQuoted {
		step, rest, ok = strings.Cut(quoted, `"]`)
		return step, rest, ok && step != ""
	}
	text, ok = strings.CutPrefix(text, ".")
	if !ok && !first {
		return "", "", false
	}
	end := strings.IndexAny(text, ".[]\"*$ \t\r\n")
	if end < 0 {
		end = len(text)
	}
	return text[:end], text[end:], end > 0
}

// Paths is several paths merged into a tree, so that one walk serves them all.
// A nil *Paths holds none.
type Paths struct {
	step     string
	children []*Paths
	ends     []int
}

// NewPaths merges paths. A Match refers to one by its position here; an empty one matches nothing.
func NewPaths(paths ...Path) *Paths {
	root := &Paths{}
	for position, path := range paths {
		node := root
		for _, step := range path {
			if node.child(step) == nil {
				node.children = append(node.children, &Paths{step: step})
			}
			node = node.child(step)
		}
		node.ends = append(node.ends, position)
	}
	return root
}

// MustPaths parses and merges paths that are written in the program.
func MustPaths(texts ...string) *Paths {
	paths := make([]Path, len(texts))
	for i, text := range texts {
		var err error
		paths[i], err = ParsePath(text)
		if err != nil {
			panic(err)
		}
	}
	return NewPaths(paths...)
}

func (p *Paths) child(step string) *Paths {
	if p != nil {
		for _, child := range p.children {
			if child.step == step {
				return child
			}
		}
	}
	return nil
}

// Match is a value that a path leads to.
type Match struct {
	// Path is the position of the path among those merged.
	Path  int
	Value gjson.Result
	// Number identifies the value, and List the list that holds it. For a value that is not in a
	// list, the two are equal.
	Number, List int
	// Outer is the JSON of the item of the first list on the way.
	Outer string
}

// Walk yields each value, other than null, that the paths lead to, in the object's order.
func (p *Paths) Walk(o *Object, yield func(Match) bool) {
	count := 0
	for _, m := range o.members {
		if child := p.child(m.name); child != nil && !child.walk(gjson.Parse(m.json), 0, "", &count, yield) {
			return
		}
	}
}

// First returns the first value that the paths lead to.
func (p *Paths) First(o *Object) (first gjson.Result) {
	p.Walk(o, func(m Match) bool { first = m.Value; return false })
	return first
}

func (p *Paths) walk(value gjson.Result, list int, outer string, count *int, yield func(Match) bool) bool {
	if value.Type == gjson.Null {
		return true
	}
	*count++
	number, more := *count, true
	if list == 0 {
		list = number
	}
	for _, path := range p.ends {
		if !yield(Match{Path: path, Value: value, Number: number, List: list, Outer: outer}) {
			return false
		}
	}
	if items := p.child(""); items != nil && value.IsArray() {
		value.ForEach(func(_, item gjson.Result) bool {
			if outer == "" {
				more = items.walk(item, number, item.Raw, count, yield)
			} else {
				more = items.walk(item, number, outer, count, yield)
			}
			return more
		})
	} else if left := len(p.children); left > 0 && value.IsObject() {
		value.ForEach(func(name, field gjson.Result) bool {
			if child := p.child(name.Str); child != nil && name.Str != "" {
				left--
				more = child.walk(field, 0, outer, count, yield)
			}
			return more && left > 0
		})
	}
	return more
}
