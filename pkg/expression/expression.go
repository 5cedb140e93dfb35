// Package expression compiles and runs CEL over objects' JSON, in the environment that a
// ValidatingAdmissionPolicy has.
package expression

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/functions"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
	"k8s.io/apiserver/pkg/cel/environment"
)

// MaxCost bounds one evaluation, in CEL's cost units. It allows a loop over some tens of thousands
// of items, and keeps an expensive expression to a small part of a request's time.
const MaxCost = 250_000

var baseEnvironment = sync.OnceValue(func() *cel.Env {
	return environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion()).StoredExpressionsEnv()
})

// baseBindings holds the code of each function, by the name of the function or of its overload.
var baseBindings = sync.OnceValues(func() (map[string]*functions.Overload, error) {
	all := map[string]*functions.Overload{}
	for _, function := range baseEnvironment().Functions() {
		bindings, err := function.Bindings()
		if err != nil {
			return nil, err
		}
		for _, binding := range bindings {
			all[binding.Operator] = binding
		}
	}
	return all, nil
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
	ast, issues := env.Parse(source)
	if issues.Err() != nil {
		return nil, describe(issues)
	}
	shape, err := outlineOf(ast.NativeRep())
	if err != nil {
		return nil, err
	}
	ast, issues = env.Check(ast)
	if issues.Err() != nil {
		return nil, describe(issues)
	}
	if got := ast.OutputType(); !got.IsExactType(Any) && !gives.IsAssignableType(got) {
		return nil, fmt.Errorf("gives %s, not %s", got, gives)
	}
	bindings, err := baseBindings()
	if err != nil {
		return nil, err
	}
	program, err := env.Program(ast, cel.CostLimit(MaxCost), cel.CustomDecoratorV2(meter{bindings, shape.loopConditions}.decorate))
	if err != nil {
		return nil, err
	}
	return &Expression{program}, nil
}

func describe(issues *cel.Issues) error {
	var problems []string
	for _, issue := range issues.Errors() {
		problems = append(problems, fmt.Sprintf("line %d, column %d: %s", issue.Location.Line(), issue.Location.Column()+1, issue.Message))
	}
	return errors.New(strings.Join(problems, "; "))
}

// Bool evaluates an expression that gives a bool. With a nil budget, it gets one of its own.
func (e *Expression) Bool(variables *Variables, budget *Budget) (bool, error) {
	result, err := evaluate[types.Bool](e, variables, budget)
	return bool(result), err
}

// Text evaluates an expression that gives a string.
func (e *Expression) Text(variables *Variables, budget *Budget) (string, error) {
	result, err := evaluate[types.String](e, variables, budget)
	return string(result), err
}

// JSON evaluates an expression and returns what it gives as JSON.
func (e *Expression) JSON(variables *Variables) (string, error) {
	result, err := evaluate[ref.Val](e, variables, nil)
	if err != nil {
		return "", err
	}
	return encode(result)
}

func evaluate[T ref.Val](e *Expression, variables *Variables, budget *Budget) (typed T, err error) {
	if budget == nil {
		budget = &Budget{}
	}
	budget.started = time.Now()
	budget.checkClock(budget.started)
	if !budget.spend(itemWork) {
		return typed, fmt.Errorf("%w: %s", ErrTooCostly, budget.stopped)
	}
	result, details, err := e.program.Eval(&activation{variables, budget})
	budget.elapsed += time.Since(budget.started)
	if cost := details.ActualCost(); cost != nil {
		budget.work += int(min(*cost, MaxCost)) * itemWork
	}
	if cancelled, is := errors.AsType[interpreter.EvalCancelledError](err); is {
		return typed, fmt.Errorf("%w: %s", ErrTooCostly, strings.TrimPrefix(cancelled.Message, "operation cancelled: "))
	} else if err != nil {
		return typed, err
	}
	typed, ok := result.(T)
	if !ok {
		return typed, fmt.Errorf("gave %s, not %s", result.Type().TypeName(), typed.Type().TypeName())
	}
	return typed, nil
}

type activation struct {
	variables *Variables
	budget    *Budget
}

func (a *activation) ResolveName(name string) (any, bool) {
	if name == budgetVariable {
		return a.budget, true
	}
	return a.variables.value(name)
}

func (*activation) Parent() interpreter.Activation { return nil }
