package rules

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/expression"
	"github.com/healthgate/healthgate/pkg/fielderror"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

// layer is one compiled HealthRule document.
type layer struct {
	fields
	origin, revision string
	target           v1alpha1.GroupKind
	evaluator        health.Evaluator
	references       []*Reference
	// err is why the document does not compile. The layer then holds nothing but failures.
	err           error
	hasReferences bool
}

// Validate returns why a rule does not compile, with the field, line and cause, or nil.
func Validate(spec v1alpha1.RuleSpec) error {
	return compileLayer(spec, "", scripts.Sandboxed).err
}

func compileLayer(spec v1alpha1.RuleSpec, origin string, compileLua func(string) (health.Evaluator, error)) *layer {
	l := &layer{origin: origin, target: spec.Target, hasReferences: slices.ContainsFunc(spec.References, isGated)}
	var c compiler
	var err error
	root := field.NewPath("spec")
	switch {
	case spec.Health == nil:
	case spec.Health.CEL != nil:
		l.evaluator, err = health.CompileCEL(*spec.Health.CEL)
		c.Add(root.Child("health", "cel"), err)
	default:
		l.evaluator, err = compileLua(spec.Health.Lua)
		c.Add(root.Child("health", "lua"), err)
	}
	if spec.Target.Kind == "" {
		c.Add(root.Child("target", "kind"), errors.New("is required"))
	}
	for i, reference := range spec.References {
		l.references = append(l.references, c.reference(root.Child("references").Index(i), reference))
	}
	l.fields = c.fields(root, spec)
	l.controllers = c.controllers(root.Child("controller"), spec.Controller)
	if len(c.List) == 0 {
		return l
	}
	broken := &layer{origin: origin, target: spec.Target, hasReferences: l.hasReferences, err: c.Err()}
	if spec.Health != nil {
		broken.evaluator = failing{broken.failure()}
	}
	return broken
}

func isGated(reference v1alpha1.Reference) bool { return !reference.CauseOnly }

func (l *layer) failure() error {
	return fmt.Errorf("%s does not compile: %w", l.origin, l.err)
}

type failing struct{ err error }

func (f failing) Evaluate(*object.Object) (health.Result, error) { return health.Result{}, f.err }

// compiler compiles the fields of one rule, and gathers their problems.
type compiler struct{ fielderror.List }

func (c *compiler) path(at *field.Path, text string) object.Path {
	path, err := object.ParsePath(text)
	c.Add(at, err)
	return path
}

// optionalPath returns nil for "".
func (c *compiler) optionalPath(at *field.Path, text string) *object.Paths {
	if text == "" {
		return nil
	}
	return object.NewPaths(c.path(at, text))
}

// paths returns nil only for a list that is left out.
func (c *compiler) paths(at *field.Path, texts []string) []object.Path {
	if texts == nil {
		return nil
	}
	paths := make([]object.Path, len(texts))
	for i, text := range texts {
		paths[i] = c.path(at.Index(i), text)
	}
	return paths
}

func (c *compiler) fields(at *field.Path, spec v1alpha1.RuleSpec) fields {
	f := fields{ignoreChanges: c.paths(at.Child("ignoreChanges"), spec.IgnoreChanges), podSelector: c.optionalPath(at.Child("podSelector"), spec.PodSelector)}
	if spec.PodTemplate != "" {
		f.templatePath = c.path(at.Child("podTemplate"), spec.PodTemplate)
		f.podTemplate = object.NewPaths(f.templatePath)
	}
	f.templateFrom = c.optionalPath(at.Child("podTemplateFrom"), spec.PodTemplateFrom)
	if spec.Provides != nil {
		f.provides = c.provides(at.Child("provides"), *spec.Provides, spec.Target)
	}
	if spec.Revisions != nil {
		f.Revisions = c.revisions(at.Child("revisions"), *spec.Revisions)
	}
	return f
}

var (
	referenceScope = expression.NewScope("object", "self")
	fieldNames     = regexp.MustCompile(`^[\w-]+(\.[\w-]+)*$`)
)

func (c *compiler) reference(at *field.Path, spec v1alpha1.Reference) *Reference {
	r := &Reference{Reference: spec, hostnames: c.optionalPath(at.Child("hostnamesPath"), spec.HostnamesPath)}
	r.Role = cmp.Or(r.Role, v1alpha1.Parent)
	if !slices.Contains([]v1alpha1.Role{v1alpha1.Parent, v1alpha1.Backend, v1alpha1.Advisory}, r.Role) {
		c.Add(at.Child("role"), fmt.Errorf("%q is not Parent, Backend or Advisory", r.Role))
	}
	var err error
	switch {
	case (spec.Path == "") == (spec.CEL == ""):
		c.Add(at, errors.New("give exactly one of path and cel"))
	case spec.Path != "":
		r.path = c.path(at.Child("path"), spec.Path)
	default:
		r.expression, err = referenceScope.Compile(spec.CEL, expression.Any)
		c.Add(at.Child("cel"), err)
	}
	if test := spec.UnlessField; test != nil && (!fieldNames.MatchString(test.Path) || test.Equals == "") {
		c.Add(at.Child("unlessField"), errors.New("give a path of field names with dots between, and the text that it equals"))
	}
	if test := spec.GrantOptionalIf; test != nil {
		r.grantOptional = object.NewPaths(c.path(at.Child("grantOptionalIf", "path"), test.Path))
	}
	if spec.Unless != "" {
		r.unless, err = referenceScope.Compile(spec.Unless, expression.Bool)
		c.Add(at.Child("unless"), err)
	}
	return r
}

func (c *compiler) provides(at *field.Path, spec v1alpha1.Provides, target v1alpha1.GroupKind) *provides {
	if IsWildcard(target) {
		c.Add(at, errors.New("needs a target without wildcards"))
	}
	p := &provides{kind: spec.Schema(), nameLabel: spec.NameLabel}
	for _, path := range c.paths(at.Child("namePaths"), spec.NamePaths) {
		p.namePaths = append(p.namePaths, object.NewPaths(path))
	}
	return p
}

func (c *compiler) revisions(at *field.Path, spec v1alpha1.Revisions) *Revisions {
	return &Revisions{
		Kind: spec.Schema(), Ignore: c.paths(at.Child("ignore"), spec.Ignore),
		podTemplate: object.NewPaths(c.path(at.Child("podTemplate"), spec.PodTemplate)), selector: c.optionalPath(at.Child("selector"), spec.Selector),
	}
}
