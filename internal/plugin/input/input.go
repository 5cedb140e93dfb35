// Package input reads the manifests that -f, -k and --state name.
package input

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/cli-runtime/pkg/resource"
	"sigs.k8s.io/kustomize/api/konfig"
	kustomize "sigs.k8s.io/kustomize/api/types"

	"github.com/healthgate/healthgate/internal/state"
	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/object"
)

// Files is what was read.
type Files struct {
	// Objects are in the order of their files. A bad file is read up to its fault.
	Objects []*object.Object
	// Problems has an error for each bad file.
	Problems []error
	// Kustomizations names the files that were passed over because they configure kustomize.
	Kustomizations []string
}

// Hint tells of the kustomizations that were passed over. It is nil if there were none.
func (f Files) Hint() error {
	if len(f.Kustomizations) == 0 {
		return nil
	}
	names := f.Kustomizations[0]
	if more := len(f.Kustomizations) - 1; more > 0 {
		names += fmt.Sprintf(" and %d more", more)
	}
	return fmt.Errorf("passed over %s: %s", names, useKustomize)
}

const useKustomize = "to read what a kustomization builds, give its folder with -k"

// Read reads the files that the options name.
func Read(options resource.FilenameOptions) (read Files) {
	var files []*file
	for _, name := range options.Filenames {
		found, err := expand(name, options.Recursive)
		if err != nil {
			read.Problems = append(read.Problems, err)
		}
		files = append(files, found...)
	}
	if options.Kustomize != "" {
		files = append(files, &file{name: options.Kustomize, build: true})
	}
	var readers errgroup.Group
	readers.SetLimit(runtime.GOMAXPROCS(0))
	for _, f := range files {
		readers.Go(func() error {
			f.err = f.read()
			return nil
		})
	}
	// Each file keeps its own error.
	_ = readers.Wait()
	for _, f := range files {
		read.Objects = append(read.Objects, f.objects...)
		if f.err != nil {
			read.Problems = append(read.Problems, fmt.Errorf("%s: %w", f.label(), f.err))
		}
		if f.hasKustomization {
			read.Kustomizations = append(read.Kustomizations, f.name)
		}
	}
	return read
}

// file is one source of manifests, and the result of reading it.
type file struct {
	name string
	// listed says that the file was found in a folder or by a pattern.
	listed bool
	// build says that the name is a folder for kustomize to build.
	build bool

	objects          []*object.Object
	hasKustomization bool
	err              error
}

func (f *file) label() string {
	if f.name == stdin {
		return "STDIN"
	}
	return f.name
}

func (f *file) read() error {
	if f.build {
		return f.decode(resource.NewLocalBuilder().Unstructured().FilenameParam(false, &resource.FilenameOptions{Kustomize: f.name}))
	}
	text, err := readText(f.name)
	if err != nil {
		return err
	}
	documents, splitErr := manifest.Documents(text)
	for i, document := range documents {
		if err := f.readDocument(document); err != nil {
			return f.locate(i, err)
		}
	}
	if splitErr != nil {
		return f.locate(len(documents), splitErr)
	}
	return nil
}

func (f *file) readDocument(document []byte) error {
	switch {
	case document[0] != '{':
		return errors.New("it is not an object")
	case !f.isKustomization(document):
		return f.decode(resource.NewLocalBuilder().Unstructured().Stream(bytes.NewReader(document), f.name))
	case !f.listed:
		return errors.New("it is not a manifest: " + useKustomize)
	}
	f.hasKustomization = true
	return nil
}

// isKustomization holds for kustomize's Kustomizations and Components, which may leave out their
// apiVersion. The file's name is not enough: Flux's Kustomization is a manifest, and often has it.
func (f *file) isKustomization(document []byte) bool {
	if version := gjson.GetBytes(document, "apiVersion").Str; version != "" {
		return object.GroupOf(version) == object.GroupOf(kustomize.KustomizationVersion)
	}
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(f.name))
}

// decode keeps the objects that kubectl's decoder finds, with lists flattened.
func (f *file) decode(builder *resource.Builder) error {
	err := builder.Flatten().Do().Visit(f.keep)
	if err == nil {
		return nil
	}
	// The decoder flattens its errors to text.
	cause := strings.TrimPrefix(err.Error(), fmt.Sprintf("unable to decode %q: ", f.name))
	// What follows is the whole document, which may be a Secret.
	cause, _, _ = strings.Cut(cause, " in '{")
	return errors.New(cause)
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
	if err := cmp.Or(state.CheckSpelling(obj.GroupKind()), state.CheckFields(obj), checkEnums(obj)); err != nil {
		return err
	}
	f.objects = append(f.objects, obj)
	return nil
}

// locate names the document at fault, by its position and by the last object that was read.
func (f *file) locate(index int, err error) error {
	if len(f.objects) == 0 {
		return fmt.Errorf("document %d: %w", index+1, err)
	}
	return fmt.Errorf("document %d (after %s): %w", index+1, f.objects[len(f.objects)-1].Key, err)
}
