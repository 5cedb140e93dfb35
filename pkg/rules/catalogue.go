package rules

import (
	"cmp"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"sync"

	argocd "github.com/argoproj/argo-cd/v3/resource_customizations"
	"github.com/tidwall/gjson"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

var (
	catalogue = sync.OnceValue(func() Folder { return ReadFolder(argocd.Embedded) })
	generic   = trusted(`return require("generic").health(obj)`)
	// secondOpinions gives, for the verdicts of the catalogue that need it, what the object's conditions and counts say.
	secondOpinions = map[health.Status]health.Evaluator{
		health.Degraded:    trusted(`return require("catalogue").degraded(obj)`),
		health.Progressing: trusted(`return require("catalogue").progressing(obj)`),
	}
)

// fallback returns what judges a kind for which no rule has a script, and its origin.
func fallback(kind schema.GroupKind) (health.Evaluator, string) {
	file, found := catalogue().Find(kind)
	if !found {
		return generic, "generic"
	}
	source := string(must(fs.ReadFile(argocd.Embedded, file)))
	// A script for many kinds lists by name those that never get a status.
	if path.Base(path.Dir(file)) != kind.Kind && strings.Contains(source, strconv.Quote(kind.Kind)) {
		return weighed{trusted(source)}, "argo-cd"
	}
	return awaitingStatus{weighed{trusted(source)}}, "argo-cd"
}

// awaitingStatus keeps a script from calling an object Healthy that no controller has seen.
type awaitingStatus struct{ health.Evaluator }

func (a awaitingStatus) Evaluate(obj *object.Object) (health.Result, error) {
	result, err := a.Evaluator.Evaluate(obj)
	if result.Status == health.Healthy && obj.Member("status").Type == gjson.Null {
		return health.Result{Status: health.Progressing, Message: "its controller has not reported a status yet"}, nil
	}
	return result, err
}

// weighed turns Argo CD's verdict, on whether the spec was applied, into one on whether the object
// can be used. The script's message stays.
type weighed struct{ script health.Evaluator }

func (w weighed) Evaluate(obj *object.Object) (health.Result, error) {
	original, err := w.script.Evaluate(obj)
	opinion := secondOpinions[original.Status]
	if err != nil || opinion == nil {
		return original, err
	}
	result, err := opinion.Evaluate(obj)
	result.Message, result.ReadClock = cmp.Or(original.Message, result.Message), original.ReadClock
	return result, err
}
