package health

import (
	"fmt"
	"strings"
	"unique"

	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// maxListBytes bounds what a list or a selector costs the index. A longer one restricts nothing.
const maxListBytes = 4096

// List holds words in one text, each with a comma after it, and one before the first. "" is no list at all.
type List string

// Allows says whether a word is in the list, or there is no list.
func (l List) Allows(word string) bool {
	return l.has(func(item string) bool { return item == word })
}

// AllowsKind is Allows for a kind, which is written Kind.group.
func (l List) AllowsKind(kind schema.GroupKind) bool {
	return l.has(func(item string) bool { return schema.ParseGroupKind(item) == kind })
}

func (l List) has(matches func(string) bool) bool {
	for item := range strings.SplitSeq(string(l), ",") {
		if item != "" && matches(item) {
			return true
		}
	}
	return l == ""
}

func (l List) shared() List { return unique.Make(l).Value() }

// Admits says which objects may attach to a part. An empty field admits all.
type Admits struct {
	Kinds     List   `json:"kinds,omitempty"`
	Namespace string `json:"namespace,omitempty"`
	// NamespaceSelector is written as for kubectl's --selector.
	NamespaceSelector string `json:"namespaceSelector,omitempty"`
	// Selector is NamespaceSelector compiled, in a verdict.
	Selector labels.Selector `json:"-"`
}

// compile leaves out a selector that is not valid, since its controller is the one to report that.
func (a *Admits) compile() *Admits {
	if a == nil {
		return nil
	}
	compiled := &Admits{Kinds: a.Kinds.shared(), Namespace: unique.Make(a.Namespace).Value(), NamespaceSelector: strings.Clone(a.NamespaceSelector)}
	if selector, err := labels.Parse(compiled.NamespaceSelector); err == nil && !selector.Empty() {
		compiled.Selector = selector
	}
	return compiled
}

// Size estimates the bytes that it keeps in memory.
func (a *Admits) Size() int {
	const fields, perSelectorByte = 64, 16
	if a == nil {
		return 0
	}
	return fields + len(a.Kinds) + len(a.Namespace) + perSelectorByte*len(a.NamespaceSelector)
}

func readAdmits(part *lua.LTable) *Admits {
	table, ok := part.RawGetString("admits").(*lua.LTable)
	if !ok {
		return nil
	}
	bounded := func(key string) string {
		if text := lua.LVAsString(table.RawGetString(key)); len(text) <= maxListBytes {
			return text
		}
		return ""
	}
	return &Admits{Kinds: readList(table, "kinds"), Namespace: bounded("namespace"), NamespaceSelector: bounded("namespaceSelector")}
}

func readList(table *lua.LTable, key string) List {
	items, ok := table.RawGetString(key).(*lua.LTable)
	if !ok {
		return ""
	}
	text := []byte{','}
	for i := range items.Len() {
		text = fmt.Appendf(text, "%s,", lua.LVAsString(items.RawGetInt(i+1)))
		if len(text) > maxListBytes {
			return ""
		}
	}
	return List(text)
}
