// Package fielderror gathers the problems of a gate or a rule, so that all are reported at once.
package fielderror

import (
	"errors"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// List is the problems of one document.
type List field.ErrorList

// Add notes a problem of a field. It ignores a nil error.
func (l *List) Add(path *field.Path, err error) {
	if err != nil {
		*l = append(*l, field.Invalid(path, field.OmitValueType{}, err.Error()))
	}
}

// Err returns every problem on one line, or nil if there is none.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	problems := make([]string, len(l))
	for i, problem := range l {
		problems[i] = problem.Field + ": " + problem.Detail
	}
	return errors.New(strings.Join(problems, "; "))
}
