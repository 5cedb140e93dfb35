package rules

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

// ScriptFile is the name of a health script in a folder.
const ScriptFile = "health.lua"

// Script is a health script in a Folder.
type Script struct {
	Target v1alpha1.GroupKind
	Path   string
}

// Folder lists scripts laid out as Argo CD's are: GROUP/KIND/health.lua, or KIND/health.lua for a
// core kind, with "_" as the wildcard. Exact kinds come first.
type Folder []Script

// ReadFolder finds the scripts in a tree.
func ReadFolder(tree fs.FS) (folder Folder) {
	for _, pattern := range []string{"*/*/" + ScriptFile, "*/" + ScriptFile} {
		// Glob fails only on a malformed pattern.
		files, _ := fs.Glob(tree, pattern)
		for _, file := range files {
			group, kind := path.Split(strings.ReplaceAll(path.Dir(file), "_", "*"))
			group = strings.TrimSuffix(group, "/")
			if group == "core" {
				group = ""
			}
			folder = append(folder, Script{v1alpha1.GroupKind{Group: group, Kind: kind}, file})
		}
	}
	slices.SortStableFunc(folder, func(a, b Script) int { return cmp.Compare(specificity(b.Target), specificity(a.Target)) })
	return folder
}

// Find returns the path of the script for a kind.
func (f Folder) Find(kind schema.GroupKind) (file string, found bool) {
	for _, script := range f {
		if Matches(script.Target, kind) {
			return script.Path, true
		}
	}
	return "", false
}
