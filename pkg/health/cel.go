package health

import (
	"fmt"
	"time"

	"github.com/tidwall/gjson"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/expression"
	"github.com/healthgate/healthgate/pkg/object"
)

var healthScope = expression.NewScope("object", "apiVersion", "kind", "metadata", "spec", "status", "data")

// celTests are tried in order; the first that is true gives its status.
type celTests []celTest

type celTest struct {
	field, source string
	status        Status
	expression    *expression.Expression
}

// CompileCEL returns the evaluator of Flux-style health expressions.
func CompileCEL(expressions v1alpha1.HealthExpressions) (Evaluator, error) {
	var tests celTests
	for _, test := range []celTest{
		{field: "inProgress", source: expressions.InProgress, status: Progressing},
		{field: "failed", source: expressions.Failed, status: Degraded},
		{field: "current", source: expressions.Current, status: Healthy},
	} {
		if test.source == "" && test.status != Healthy {
			continue
		}
		var err error
		test.expression, err = healthScope.Compile(test.source, expression.Bool)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", test.field, err)
		}
		tests = append(tests, test)
	}
	return tests, nil
}

func (tests celTests) Evaluate(obj *object.Object) (Result, error) {
	variables := expression.NewVariables(func(name string) string {
		if name == "object" {
			return obj.JSON
		}
		return obj.Member(name).Raw
	})
	for _, test := range tests {
		holds, err := test.expression.Bool(variables, nil)
		if err != nil {
			return Result{}, fmt.Errorf("%s: %w", test.field, err)
		}
		if holds && test.status == Healthy {
			return Result{Status: Healthy}, nil
		}
		if holds {
			return Result{Status: test.status, Message: explanation(obj, test.field+" is true: "+test.source)}, nil
		}
	}
	return Result{Status: Progressing, Message: explanation(obj, "current is not yet true")}, nil
}

func (tests celTests) evaluateTimed(obj *object.Object) (Result, time.Duration, error) {
	started := time.Now()
	result, err := tests.Evaluate(obj)
	return result, time.Since(started), err
}

// explanation prefers the controller's own message, since expressions give none.
func explanation(obj *object.Object, fallback string) string {
	for _, path := range []string{`conditions.#(type=="Ready").message`, "message"} {
		if message := gjson.Get(obj.Member("status").Raw, path).Str; message != "" {
			return message
		}
	}
	return fallback
}
