package health

import (
	"slices"
	"strings"
)

// Making tables is most of what a script costs, so these fields are left out of "obj" for a script
// that does not mention them.
var (
	// bulkyFields can be most of an object's size, and hardly any script wants them.
	bulkyFields = [][]string{
		{"metadata", "managedFields"},
		{"metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"},
		{"spec", "versions", "schema", "openAPIV3Schema"},
	}
	// namedFields are skipped only for built-in scripts, which always read them by name.
	namedFields = [][]string{{"metadata"}, {"metadata", "annotations"}, {"metadata", "labels"}, {"spec"}, {"spec", "template"}}
)

// skippedFields is a tree of the fields to leave out. Paths pass through lists. A nil tree skips nothing.
type skippedFields struct {
	name     string
	whole    bool
	children []*skippedFields
}

func unmentioned(paths [][]string, source string) *skippedFields {
	root := &skippedFields{}
	for _, path := range paths {
		if strings.Contains(source, path[len(path)-1]) {
			continue
		}
		node := root
		for _, name := range path {
			if node.field(name) == nil {
				node.children = append(node.children, &skippedFields{name: name})
			}
			node = node.field(name)
		}
		node.whole = true
	}
	return root
}

func (s *skippedFields) field(name string) *skippedFields {
	if s != nil {
		if i := slices.IndexFunc(s.children, func(field *skippedFields) bool { return field.name == name }); i >= 0 {
			return s.children[i]
		}
	}
	return nil
}
