// Command ruledocs writes the tables of docs/built-in-rules.md from the built-in rules.
//
//	go run ./hack/ruledocs
package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/rules"
)

const (
	page   = "docs/built-in-rules.md"
	marker = "<!-- The rest is generated from pkg/rules/builtin by \"make generate\". -->\n"
)

func main() {
	if err := generate(); err != nil {
		fmt.Fprintln(os.Stderr, "ruledocs:", err)
		os.Exit(1)
	}
}

func generate() error {
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	introduction, _, found := strings.Cut(string(text), marker)
	if !found {
		return fmt.Errorf("%s lacks the line %q", page, marker)
	}
	kinds := table("Kinds", "Group", "Kind", "Health from", "Changes that always pass")
	references := table("References", "From", "Name", "Role", "Target", "Paths")
	providers := table("Providers", "Kind", "Lends its health to", "Named by")
	set := rules.NewSet(nil, nil)
	for _, document := range rules.Builtin() {
		spec := document.Spec
		kinds += row(escape(cmp.Or(spec.Target.Group, "core")), escape(spec.Target.Kind), origin(set, spec.Target), code(spec.IgnoreChanges, ", "))
		references += referenceRows(spec)
		if p := spec.Provides; p != nil {
			providers += row(spec.Target.Kind, p.Kind, cmp.Or(code(p.NamePaths, ", else "), "the label `"+p.NameLabel+"`"))
		}
	}
	return os.WriteFile(page, []byte(introduction+marker+kinds+references+providers), 0o644)
}

func origin(set *rules.Set, kind v1alpha1.GroupKind) string {
	if len(set.Providers(kind.Schema())) > 0 {
		return "its providers"
	}
	return set.For(kind.Schema()).Origin
}

// referenceRows gives one row to the entries that share a name.
func referenceRows(spec v1alpha1.RuleSpec) (rows string) {
	var targets, paths []string
	for i, reference := range spec.References {
		targets = appendNew(targets, kindName(v1alpha1.GroupKind{Group: reference.Defaults.Group, Kind: reference.Defaults.Kind}))
		for _, kind := range reference.Kinds {
			targets = appendNew(targets, kindName(kind))
		}
		paths = append(paths, strings.TrimSuffix(reference.Path+"."+reference.NameField, "."))
		if i+1 == len(spec.References) || spec.References[i+1].Name != reference.Name {
			rows += row(kindName(spec.Target), "`"+reference.Name+"`", string(reference.Role), strings.Join(targets, ", "), code(paths, "<br>"))
			targets, paths = nil, nil
		}
	}
	return rows
}

func kindName(kind v1alpha1.GroupKind) string {
	switch {
	case kind.Kind == "":
		return "any"
	case kind.Group == "serving.knative.dev":
		return "Knative " + kind.Kind
	}
	return escape(kind.Kind)
}

func escape(name string) string { return strings.ReplaceAll(name, "*", `\*`) }

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func table(title string, columns ...string) string {
	return "\n## " + title + "\n\n" + row(columns...) + strings.Repeat("|---", len(columns)) + "|\n"
}

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func code(items []string, separator string) string {
	if len(items) == 0 {
		return ""
	}
	return "`" + strings.Join(items, "`"+separator+"`") + "`"
}
