package graph

import (
	"strings"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// NewMetadataRecord notes that an object exists. It runs no script, and keeps no annotation or history.
func NewMetadataRecord(rule *rules.Rule, obj *object.Object) *Record {
	return &Record{
		Key:             object.NewKey(rule.Kind, shared(obj.Namespace), shared(obj.Name)),
		Verdict:         health.Judge(existence{}, obj, nil, health.Known{}),
		ResourceVersion: strings.Clone(obj.ResourceVersion),
		Labels:          object.StringMap(shared(string(obj.Labels))),
		Deleting:        obj.Deleting(),
	}
}

type existence struct{}

func (existence) Evaluate(*object.Object) (health.Result, error) {
	return health.Result{Status: health.Healthy, Message: "only its existence was checked", Provisional: true}, nil
}
