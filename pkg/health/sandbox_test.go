package health_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

var scripts = health.NewLua(fstest.MapFS{})

func TestMain(m *testing.M) {
	scripts.ServeSandbox()
	m.Run()
}

func judge(t *testing.T, compile func(string) (health.Evaluator, error), source string) health.Verdict {
	t.Helper()
	evaluator, err := compile(source)
	if err != nil {
		t.Fatal(err)
	}
	obj, _ := object.Parse(`{"kind": "Widget", "spec": {"size": 3}}`)
	return health.Judge(evaluator, obj, nil, health.Known{})
}

func TestScriptsReachNothingOutside(t *testing.T) {
	for _, call := range []string{
		`io.open("go.mod")`, `dofile("a")`, `loadfile("a")`, `loadstring("")`, `require("io")`, `os.getenv("PATH")`, `os.execute("true")`,
		`os.exit(0)`, `require("os").remove("a")`, `debug.traceback()`, `getfenv(0)`, `package.loadlib("a")`,
	} {
		if got := judge(t, scripts.Sandboxed, call+` return {status = "Healthy"}`); got.Status != health.Unknown || !strings.Contains(got.Message, "health.lua:1") {
			t.Errorf("%s: got %+v", call, got.State)
		}
	}
}

func TestNoRunSeesAnother(t *testing.T) {
	const clean = `return {status = (left == nil and string.left == nil and obj.spec.size == 3 and ("a"):upper() == "A") and "Healthy" or "Degraded"}`
	judge(t, scripts.Sandboxed, `left, string.left, obj.spec.size, string.upper = 1, 1, 4, nil`)
	judge(t, scripts.Trusted, `left, obj.spec.size = 1, 4`)
	for name, compile := range map[string]func(string) (health.Evaluator, error){"sandboxed": scripts.Sandboxed, "trusted": scripts.Trusted} {
		if got := judge(t, compile, clean); got.Status != health.Healthy {
			t.Errorf("%s: got %+v", name, got.State)
		}
	}
}

func TestRunawayScriptsAreUnknown(t *testing.T) {
	for _, source := range []string{`while true do end`, `::again:: pcall(error) goto again`, `local function f() return 1 + f() end f()`} {
		if got := judge(t, scripts.Sandboxed, source); got.Status != health.Unknown || !got.Failed {
			t.Errorf("%s: got %+v", source, got)
		}
	}
}

func TestOnlyAScriptThatReadsTheClockIsVolatile(t *testing.T) {
	for call, want := range map[string]bool{`os.time()`: true, `os.date("!*t")`: true, `os.time({year = 2026, month = 1, day = 1})`: false} {
		if got := judge(t, scripts.Sandboxed, call+` return {status = "Healthy"}`); got.Status != health.Healthy || got.Volatile != want {
			t.Errorf("%s: got %+v", call, got)
		}
	}
}
