package rules_test

import (
	"io/fs"
	"os"
	"testing"

	argocd "github.com/argoproj/argo-cd/v3/resource_customizations"
	lua "github.com/yuin/gopher-lua"

	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/pkg/rules/ruletest"
)

// BenchmarkScripts evaluates one case per iteration. healthgate starts from the object's JSON. The
// fresh state, as in Argo CD, starts from the decoded object, and compiles the script each time.
func BenchmarkScripts(b *testing.B) {
	set, folder := rules.NewSet(nil, nil), rules.ReadFolder(argocd.Embedded)
	var catalogue []ruletest.Case
	var sources []string
	var decoded []any
	for _, c := range loadCases(b, argocd.Embedded) {
		if file, found := folder.Find(c.Object.GroupKind()); found && set.For(c.Object.GroupKind()).Origin == "argo-cd" {
			source, _ := fs.ReadFile(argocd.Embedded, file)
			var value any
			if err := c.Object.Decode(&value); err != nil {
				b.Fatal(err)
			}
			catalogue, sources, decoded = append(catalogue, c), append(sources, string(source)), append(decoded, value)
		}
	}
	b.Run("catalogue/fresh-state", func(b *testing.B) {
		for i := 0; b.Loop(); i = (i + 1) % len(catalogue) {
			state := lua.NewState(lua.Options{SkipOpenLibs: true})
			for _, open := range []lua.LGFunction{lua.OpenPackage, lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath, lua.OpenOs} {
				state.Push(state.NewFunction(open))
				state.Call(0, 0)
			}
			state.SetGlobal("obj", toLua(state, decoded[i]))
			if err := state.DoString(sources[i]); err != nil {
				b.Fatal(err)
			}
			state.Close()
		}
	})
	for name, cases := range map[string][]ruletest.Case{"catalogue/healthgate": catalogue, "built-in/healthgate": loadCases(b, os.DirFS("builtin"))} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i = (i + 1) % len(cases) {
				if _, err := set.For(cases[i].Object.GroupKind()).Evaluator.Evaluate(cases[i].Object); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func toLua(state *lua.LState, value any) lua.LValue {
	switch value := value.(type) {
	case bool:
		return lua.LBool(value)
	case float64:
		return lua.LNumber(value)
	case string:
		return lua.LString(value)
	case []any:
		table := state.CreateTable(len(value), 0)
		for _, item := range value {
			table.Append(toLua(state, item))
		}
		return table
	case map[string]any:
		table := state.CreateTable(0, len(value))
		for name, field := range value {
			table.RawSetString(name, toLua(state, field))
		}
		return table
	}
	return lua.LNil
}
