// Package expression compiles and runs CEL over objects' JSON, in the environment that a
// ValidatingAdmissionPolicy has.
package expression

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	"github.com/tidwall/gjson"
	"k8s.io/apiserver/pkg/cel/environment"
)

// MaxCost bounds one evaluation, in CEL's cost units. It allows a loop over some tens of thousands
// of items, and keeps an expensive expression to a small part of a request's time.
const MaxCost = 250_000

var baseEnvironment = sync.OnceValue(func() *cel.Env {
	return environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()).StoredExpressionsEnv()
})

// Scope is a set of variables that expressions may use.
type Scope struct {
	environment func() (*cel.Env, error)
}

// NewScope declares variables. It costs nothing until an expression is compiled.
func NewScope(variables ...string) Scope {
	return Scope{sync.OnceValues(func() (*cel.Env, error) {
		options := make([]cel.EnvOption, len(variables))
		for i, name := range variables {
			options[i] = cel.Variable(name, cel.DynType)
		}
		return baseEnvironment().Extend(options...)
	})}
}

// The types that an expression can be asked to give.
var (
	Bool   = cel.BoolType
	String = cel.StringType
	Any    = cel.DynType
)

// Expression is compiled CEL.
type Expression struct{ program cel.Program }

// Compile checks an expression and the type that it gives. An error names the line and column.
func (s Scope) Compile(source string, gives *cel.Type) (*Expression, error) {
	env, err := s.environment()
	if err != nil {
		return nil, err
	}
	ast, issues := env.Compile(source)
	if issues.Err() != nil {
		var problems []string
		for _, issue := range issues.Errors() {
			problems = append(problems, fmt.Sprintf("line %d, column %d: %s", issue.Location.Line(), issue.Location.Column()+1, issue.Message))
		}
		return nil, errors.New(strings.Join(problems, "; "))
	}
	if got := ast.OutputType(); !got.IsExactType(Any) && !gives.IsAssignableType(got) {
		return nil, fmt.Errorf("gives %s, not %s", got, gives)
	}
	program, err := env.Program(ast, cel.CostLimit(MaxCost))
	if err != nil {
		return nil, err
	}
	return &Expression{program}, nil
}

// Variables returns the JSON of a variable, or "" if it has no value.
type Variables func(name string) string

// ResolveName implements interpreter.Activation.
func (v Variables) ResolveName(name string) (any, bool) {
	text := v(name)
	return lazyJSON{}.NativeToValue(gjson.Parse(text)), text != ""
}

// Parent implements interpreter.Activation.
func (Variables) Parent() interpreter.Activation { return nil }

// Bool evaluates an expression that gives a bool.
func (e *Expression) Bool(variables Variables) (bool, error) {
	result, err := evaluate[types.Bool](e, variables)
	return bool(result), err
}

// Text evaluates an expression that gives a string.
func (e *Expression) Text(variables Variables) (string, error) {
	result, err := evaluate[types.String](e, variables)
	return string(result), err
}

// JSON evaluates an expression and returns what it gives as JSON.
func (e *Expression) JSON(variables Variables) (string, error) {
	result, _, err := e.program.Eval(variables)
	if err != nil {
		return "", err
	}
	return encode(result)
}

func evaluate[T ref.Val](e *Expression, variables Variables) (typed T, err error) {
	result, _, err := e.program.Eval(variables)
	if err != nil {
		return typed, err
	}
	typed, ok := result.(T)
	if !ok {
		return typed, fmt.Errorf("gave %s, not %s", result.Type().TypeName(), typed.Type().TypeName())
	}
	return typed, nil
}
