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
	// namedFields are those that no script shipped with healthgate reaches but by name.
	namedFields = [][]string{{"metadata"}, {"metadata", "annotations"}, {"metadata", "labels"}, {"spec"}, {"spec", "template"}}
)

// unread is a tree of the fields to leave out. Lists are no step in it. A nil one leaves out none.
type unread struct {
	name   string
	whole  bool
	within []*unread
}

func unmentioned(paths [][]string, source string) *unread {
	root := &unread{}
	for _, path := range paths {
		if strings.Contains(source, path[len(path)-1]) {
			continue
		}
		node := root
		for _, name := range path {
			if node.field(name) == nil {
				node.within = append(node.within, &unread{name: name})
			}
			node = node.field(name)
		}
		node.whole = true
	}
	return root
}

func (u *unread) field(name string) *unread {
	if u != nil {
		if i := slices.IndexFunc(u.within, func(field *unread) bool { return field.name == name }); i >= 0 {
			return u.within[i]
		}
	}
	return nil
}
