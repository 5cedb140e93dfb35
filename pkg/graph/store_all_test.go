package graph

import (
	"slices"
	"testing"

	"github.com/healthgate/healthgate/pkg/object"
)

func TestListAcrossNamespacesFollowsChanges(t *testing.T) {
	var store Store
	query := Query{AllNamespaces: true, Selector: ParseSelector(`{"app":"operator"}`)}
	put := func(namespace, app string) {
		store.Put(&Record{Key: object.Key{Namespace: namespace, Name: "x"}, Labels: object.StringMap("").With("app", app)})
	}
	for _, step := range []struct {
		name   string
		change func()
		want   []string
	}{
		{"other labels", func() { put("a", "shop") }, nil},
		{"labelled", func() { put("a", "operator") }, []string{"a"}},
		{"created", func() { put("b", "operator"); put("c", "operator") }, []string{"a", "b", "c"}},
		{"unlabelled", func() { put("a", "shop") }, []string{"b", "c"}},
		{"deleted", func() { store.Delete("b", "x") }, []string{"c"}},
		{"omitted", func() { store.Omit("c", "x") }, nil},
	} {
		step.change()
		var got []string
		for _, record := range store.List(query) {
			got = append(got, record.Namespace)
		}
		if !slices.Equal(got, step.want) {
			t.Errorf("%s: got %v, want %v", step.name, got, step.want)
		}
	}
}
