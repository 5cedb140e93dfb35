// Package input reads manifests with kubectl's own reader.
package input

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/resource"

	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/object"
)

// Read returns the objects of every file, in order. A bad file is read up to its fault, and is
// among the problems.
func Read(options resource.FilenameOptions) (objects []*object.Object, problems []error) {
	var files []*file
	for _, name := range options.Filenames {
		names, err := expand(name, options.Recursive)
		if err != nil {
			problems = append(problems, err)
		}
		for _, name := range names {
			files = append(files, &file{name: name, options: resource.FilenameOptions{Filenames: []string{name}}})
		}
	}
	if options.Kustomize != "" {
		files = append(files, &file{name: options.Kustomize, options: resource.FilenameOptions{Kustomize: options.Kustomize}})
	}
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for _, f := range files {
		readers.Go(f.read)
	}
	// Each file keeps its own error.
	_ = readers.Wait()
	for _, f := range files {
		if objects = append(objects, f.objects...); f.err != nil {
			problems = append(problems, f.err)
		}
	}
	return objects, problems
}

// expand returns the manifests in a folder. Any other name is left for the reader to make sense of.
func expand(name string, recursive bool) (names []string, err error) {
	if info, _ := os.Stat(name); info == nil || !info.IsDir() {
		return []string{name}, nil
	}
	// With the separator, a link to a folder is followed.
	visitors, err := resource.ExpandPathsToFileVisitors(nil, name+string(os.PathSeparator), recursive, resource.FileExtensions, nil)
	for _, visitor := range visitors {
		names = append(names, visitor.(*resource.FileVisitor).Path)
	}
	return names, err
}

// file has a reader of its own, because the reader's errors do not say which document is at fault.
type file struct {
	name    string
	options resource.FilenameOptions
	objects []*object.Object
	err     error
	// documents counts those that are not empty, and before the objects ahead of the last of them.
	documents, before int
}

// ValidateBytes implements resource.ContentValidator, which sees each document once it has parsed.
func (f *file) ValidateBytes([]byte) error {
	f.documents, f.before = f.documents+1, len(f.objects)
	return nil
}

func (f *file) read() error {
	result := resource.NewLocalBuilder().Unstructured().Schema(f).FilenameParam(false, &f.options).Flatten().Do()
	if f.err = result.Err(); f.err != nil {
		return nil
	}
	if err := result.Visit(f.keep); err != nil {
		f.err = f.locate(err)
	}
	return nil
}

func (f *file) keep(info *resource.Info, err error) error {
	if err != nil {
		return err
	}
	content := info.Object.(*unstructured.Unstructured)
	obj, err := object.From(content.Object)
	if err != nil {
		return err
	}
	// No live object has a name that ends in a star, so such a manifest is always a create.
	if prefix := content.GetGenerateName(); obj.Name == "" && prefix != "" {
		obj.Name = prefix + "*"
	}
	switch {
	case obj.APIVersion == "":
		return errors.New("it has no apiVersion")
	case obj.Name == "":
		return errors.New("it has no metadata.name")
	}
	if err := cmp.Or(state.CheckSpelling(obj.GroupKind()), state.CheckFields(obj)); err != nil {
		return err
	}
	f.objects = append(f.objects, obj)
	return nil
}

// locate names the document at fault. The parser's line numbers count from that document's start.
func (f *file) locate(err error) error {
	name := f.name
	if name == "-" {
		name = "STDIN"
	}
	// The reader flattens its errors to text.
	cause, unparsed := strings.CutPrefix(err.Error(), "error parsing "+name+": ")
	cause = strings.TrimPrefix(cause, fmt.Sprintf("unable to decode %q: ", name))
	// What follows is the whole document, which may be a Secret.
	cause, _, _ = strings.Cut(cause, " in '{")
	document, before := f.documents, f.before
	if unparsed {
		document, before = document+1, len(f.objects)
	}
	switch {
	case document == 0:
		return fmt.Errorf("%s: %s", name, cause)
	case before == 0:
		return fmt.Errorf("%s: document %d: %s", name, document, cause)
	}
	return fmt.Errorf("%s: document %d (after %s): %s", name, document, f.objects[before-1].Key, cause)
}
