package rules

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

//go:embed builtin/lib/*.lua builtin/*/*/rule.yaml builtin/*/*/health.lua
var builtinFiles embed.FS

var scripts = health.NewLua(must(fs.Sub(builtinFiles, "builtin/lib")))

// ServeSandbox must be the first call of any program that runs users' scripts. It returns at
// once, unless the program was started again to be their sandbox.
func ServeSandbox() { scripts.ServeSandbox() }

// Sandboxed compiles a user's script.
func Sandboxed(source string) (health.Evaluator, error) { return scripts.Sandboxed(source) }

// Builtin returns the built-in rules, each with its script filled in. Callers must not change them.
var Builtin = sync.OnceValue(func() (documents []v1alpha1.HealthRule) {
	for _, file := range must(fs.Glob(builtinFiles, "builtin/*/*/rule.yaml")) {
		var document v1alpha1.HealthRule
		if err := yaml.UnmarshalStrict(must(builtinFiles.ReadFile(file)), &document); err != nil {
			panic(fmt.Errorf("%s: %w", file, err))
		}
		if script, err := builtinFiles.ReadFile(path.Join(path.Dir(file), ScriptFile)); err == nil {
			document.Spec.Health = &v1alpha1.Health{Lua: string(script)}
		}
		documents = append(documents, document)
	}
	return documents
})

var builtinLayers = sync.OnceValue(func() map[schema.GroupKind]*layer {
	layers := map[schema.GroupKind]*layer{}
	for _, document := range Builtin() {
		l := compileLayer(document.Spec, "built-in", func(source string) (health.Evaluator, error) { return trusted(source), nil })
		if l.err != nil {
			panic(fmt.Errorf("built-in rule %s: %w", document.Name, l.err))
		}
		layers[document.Spec.Target.Schema()] = l
	}
	return layers
})

// builtinLayer returns the built-in rule of a kind, or nil. No two built-in wildcards overlap.
func builtinLayer(kind schema.GroupKind) *layer {
	if exact := builtinLayers()[kind]; exact != nil {
		return exact
	}
	for _, l := range builtinLayers() {
		if IsWildcard(l.target) && Matches(l.target, kind) {
			return l
		}
	}
	return nil
}

// lazyScript compiles on first use: a cluster has few of the kinds that healthgate knows.
type lazyScript func() (health.Evaluator, error)

func trusted(source string) health.Evaluator {
	return lazyScript(sync.OnceValues(func() (health.Evaluator, error) { return scripts.Trusted(source) }))
}

func (compile lazyScript) Evaluate(obj *object.Object) (health.Result, error) {
	evaluator, err := compile()
	if err != nil {
		return health.Result{}, err
	}
	return evaluator.Evaluate(obj)
}

// must is for reading what is compiled into the program.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
