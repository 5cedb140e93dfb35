package health

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"github.com/healthgate/healthgate/pkg/object"
)

// MaxScriptBytes bounds a script, because compiling recurses and cannot be interrupted.
// The longest script that Argo CD ships is a small fraction of it.
const MaxScriptBytes = 64 << 10

// scriptName is what Lua calls a script in its errors.
const scriptName = "health.lua"

// Lua compiles and runs health scripts.
type Lua struct {
	modules fs.FS
	// moduleSources returns the text of all modules together.
	moduleSources func() string
	states        sync.Pool
	// compiled holds the modules by name.
	compiled sync.Map
	sandbox  sandbox
}

// NewLua returns a Lua whose scripts can require each NAME.lua in modules.
func NewLua(modules fs.FS) *Lua {
	return &Lua{modules: modules, moduleSources: sync.OnceValue(func() string { return readModules(modules) }), sandbox: newSandbox()}
}

type script struct {
	code    *lua.FunctionProto
	skipped *skippedFields
}

func compile(name, source string) (*script, error) {
	if len(source) > MaxScriptBytes {
		return nil, fmt.Errorf("the script has %d bytes; the limit is %d", len(source), MaxScriptBytes)
	}
	chunk, err := parse.Parse(strings.NewReader(source), name)
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		if syntax.Pos.Line == parse.EOF {
			return nil, fmt.Errorf("line %d: %s at the end of the script", strings.Count(strings.TrimSpace(source), "\n")+1, syntax.Message)
		}
		return nil, fmt.Errorf("line %d, column %d: %s near %q", syntax.Pos.Line, syntax.Pos.Column, syntax.Message, syntax.Token)
	} else if err != nil {
		return nil, err
	}
	compiled := &script{skipped: unmentioned(bulkyFields, source)}
	compiled.code, err = lua.Compile(chunk, name)
	if invalid, ok := errors.AsType[*lua.CompileError](err); ok {
		return nil, fmt.Errorf("line %d: %s", invalid.Line, invalid.Message)
	}
	return compiled, err
}

// Trusted compiles a script that ships with healthgate. It runs in this process, on a reused state
// with globals of its own, so it must end by itself and leave the libraries' tables alone.
func (l *Lua) Trusted(source string) (Evaluator, error) {
	compiled, err := compile(scriptName, source)
	if err != nil {
		return nil, err
	}
	if strings.Contains(source, "require") {
		source += l.moduleSources()
	}
	compiled.skipped = unmentioned(slices.Concat(bulkyFields, namedFields), source)
	return trustedScript{l, compiled}, nil
}

func readModules(modules fs.FS) (sources string) {
	files, _ := fs.Glob(modules, "*.lua")
	for _, file := range files {
		source, _ := fs.ReadFile(modules, file) // One that cannot be read fails its require.
		sources += string(source)
	}
	return sources
}

type trustedScript struct {
	lua    *Lua
	script *script
}

func (t trustedScript) Evaluate(obj *object.Object) (Result, error) {
	state, ok := t.lua.states.Get().(*luaState)
	if !ok {
		state = t.lua.newState()
	}
	defer t.lua.states.Put(state)
	return state.run(t.script, obj.JSON)
}

// run gives the script fresh globals, and reads its result.
func (s *luaState) run(script *script, objectJSON string) (Result, error) {
	obj, err := s.decode(objectJSON, script.skipped)
	if err != nil {
		return Result{}, err
	}
	globals := s.CreateTable(0, 4)
	globals.Metatable = s.inheritLibraries
	globals.RawSetString("obj", obj)
	globals.RawSetString("_G", globals)
	function := s.NewFunctionFromProto(script.code)
	function.Env = globals

	s.readClock = false
	defer s.SetTop(0)
	s.Push(function)
	if err := s.PCall(0, lua.MultRet, nil); err != nil {
		if raised, ok := errors.AsType[*lua.ApiError](err); ok {
			err = errors.New(raised.Object.String())
		}
		return Result{ReadClock: s.readClock}, err
	}
	result, err := readResult(s.Get(-1))
	result.ReadClock = s.readClock
	return result, err
}
