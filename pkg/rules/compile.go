package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/expression"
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
	l := &layer{origin: origin, target: spec.Target, hasReferences: len(spec.References) > 0}
	var c compiler
	switch {
	case spec.Health == nil:
	case spec.Health.CEL != nil:
		evaluator, err := health.CompileCEL(*spec.Health.CEL)
		l.evaluator = evaluator
		c.note("spec.health.cel", err)
	default:
		evaluator, err := compileLua(spec.Health.Lua)
		l.evaluator = evaluator
		c.note("spec.health.lua", err)
	}
	if spec.Target.Kind == "" {
		c.note("spec.target.kind", errors.New("is required"))
	}
	for i, reference := range spec.References {
		l.references = append(l.references, c.reference(fmt.Sprintf("spec.references[%d]", i), reference))
	}
	if spec.IgnoreChanges != nil {
		l.ignoreChanges = []object.Path{}
	}
	for i, text := range spec.IgnoreChanges {
		l.ignoreChanges = append(l.ignoreChanges, c.path(fmt.Sprintf("spec.ignoreChanges[%d]", i), text))
	}
	if spec.PodTemplate != "" {
		l.templatePath = c.path("spec.podTemplate", spec.PodTemplate)
		l.podTemplate = object.NewPaths(l.templatePath)
	}
	if spec.Provides != nil {
		l.provides = c.provides(*spec.Provides, spec.Target)
	}
	if len(c.problems) == 0 {
		return l
	}
	broken := &layer{origin: origin, target: spec.Target, hasReferences: l.hasReferences, err: errors.New(strings.Join(c.problems, "; "))}
	if spec.Health != nil {
		broken.evaluator = failing{broken.failure()}
	}
	return broken
}

func (l *layer) failure() error {
	return fmt.Errorf("%s does not compile: %w", l.origin, l.err)
}

type failing struct{ err error }

func (f failing) Evaluate(*object.Object) (health.Result, error) { return health.Result{}, f.err }

// compiler gathers every problem of a document, so that all are reported at once.
type compiler struct{ problems []string }

func (c *compiler) note(field string, err error) {
	if err != nil {
		c.problems = append(c.problems, field+": "+err.Error())
	}
}

func (c *compiler) path(field, text string) object.Path {
	path, err := object.ParsePath(text)
	c.note(field, err)
	return path
}

var referenceScope = expression.NewScope("object", "self")

func (c *compiler) reference(field string, spec v1alpha1.Reference) *Reference {
	r := &Reference{Reference: spec}
	if r.Role == "" {
		r.Role = v1alpha1.Parent
	}
	if !slices.Contains([]v1alpha1.Role{v1alpha1.Parent, v1alpha1.Backend, v1alpha1.Advisory}, r.Role) {
		c.note(field+".role", fmt.Errorf("%q is not Parent, Backend or Advisory", r.Role))
	}
	var err error
	switch {
	case (spec.Path == "") == (spec.CEL == ""):
		c.note(field, errors.New("give exactly one of path and cel"))
	case spec.Path != "":
		r.path = c.path(field+".path", spec.Path)
	default:
		r.expression, err = referenceScope.Compile(spec.CEL, expression.Any)
		c.note(field+".cel", err)
	}
	if spec.Unless != "" {
		r.unless, err = referenceScope.Compile(spec.Unless, expression.Bool)
		c.note(field+".unless", err)
	}
	if spec.HostnamesPath != "" {
		r.hostnames = object.NewPaths(c.path(field+".hostnamesPath", spec.HostnamesPath))
	}
	return r
}

func (c *compiler) provides(spec v1alpha1.Provides, target v1alpha1.GroupKind) *provides {
	if IsWildcard(target) {
		c.note("spec.provides", errors.New("needs a target without wildcards"))
	}
	p := &provides{kind: spec.Schema(), nameLabel: spec.NameLabel}
	for i, text := range spec.NamePaths {
		p.namePaths = append(p.namePaths, object.NewPaths(c.path(fmt.Sprintf("spec.provides.namePaths[%d]", i), text)))
	}
	return p
}
