package graph

import (
	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/healthgate/healthgate/pkg/rules"
)

// Selector is a label selector.
type Selector = rules.Selector

// NewSelector compiles a selector. With an error, it returns one that selects nothing.
func NewSelector(source *metav1.LabelSelector) (*Selector, error) {
	selector, err := metav1.LabelSelectorAsSelector(source)
	if err != nil {
		return &Selector{Selector: labels.Nothing()}, err
	}
	return &Selector{Selector: selector}, nil
}

// ParseSelector reads the JSON of a LabelSelector, or of a plain map of labels as a Service has it.
// It returns nil for one that is empty or malformed.
func ParseSelector(text string) *Selector {
	var source metav1.LabelSelector
	var err error
	if gjson.Get(text, "matchLabels").IsObject() || gjson.Get(text, "matchExpressions").IsArray() {
		err = json.Unmarshal([]byte(text), &source)
	} else {
		err = json.Unmarshal([]byte(text), &source.MatchLabels)
	}
	selector, invalid := NewSelector(&source)
	if err != nil || invalid != nil || selector.Empty() {
		return nil
	}
	return selector
}
