package health

import (
	"io/fs"

	lua "github.com/yuin/gopher-lua"
)

// allowedGlobals is all that a script gets. Nothing here reaches files, the environment, the
// process's output or a second chunk of code.
var allowedGlobals = []string{
	"_VERSION", "assert", "error", "getmetatable", "ipairs", "next", "pairs", "pcall", "rawequal", "rawget",
	"rawset", "select", "setmetatable", "tonumber", "tostring", "type", "unpack", "xpcall",
	lua.MathLibName, lua.StringLibName, lua.TabLibName,
}

type luaState struct {
	*lua.LState
	// inheritLibraries is the metatable of each run's globals.
	inheritLibraries *lua.LTable
	modules          map[string]lua.LValue
	readClock        bool
	decoder          luaDecoder
}

func (l *Lua) newState() *luaState {
	s := &luaState{
		// The registry may grow, since table.concat and unpack put every item on it.
		LState:  lua.NewState(lua.Options{SkipOpenLibs: true, RegistrySize: 512, RegistryMaxSize: 256 << 10, RegistryGrowStep: 4096}),
		modules: map[string]lua.LValue{},
	}
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenMath, lua.OpenString, lua.OpenTable, lua.OpenOs} {
		s.Push(s.NewFunction(open))
		s.Call(0, 0)
	}
	libraries := s.NewTable()
	for _, name := range allowedGlobals {
		libraries.RawSetString(name, s.GetGlobal(name))
	}
	// The generator is shared by the whole process.
	s.SetField(s.GetGlobal(lua.MathLibName), "random", lua.LNil)
	s.SetField(s.GetGlobal(lua.MathLibName), "randomseed", lua.LNil)
	libraries.RawSetString(lua.OsLibName, s.safeOS())
	libraries.RawSetString("print", s.NewFunction(func(*lua.LState) int { return 0 }))
	libraries.RawSetString("require", s.NewFunction(func(*lua.LState) int { return l.require(s, libraries) }))
	s.inheritLibraries = s.NewTable()
	s.inheritLibraries.RawSetString("__index", libraries)
	// A function that falls back to the state's own globals must find only the allowed ones.
	s.G.Global, s.Env = libraries, libraries
	return s
}

// safeOS returns the time functions of os, and has them record when they read the clock. They do
// so when they are called without a time.
func (s *luaState) safeOS() *lua.LTable {
	full, safe := s.GetGlobal(lua.OsLibName), s.NewTable()
	safe.RawSetString("difftime", s.GetField(full, "difftime"))
	for name, timeArgument := range map[string]int{"time": 1, "date": 2, "clock": 1} {
		original, _ := s.GetField(full, name).(*lua.LFunction)
		safe.RawSetString(name, s.NewFunction(func(state *lua.LState) int {
			s.readClock = s.readClock || state.Get(timeArgument) == lua.LNil
			return original.GFunction(state)
		}))
	}
	return safe
}

func (l *Lua) require(s *luaState, libraries *lua.LTable) int {
	name := s.CheckString(1)
	if library, ok := libraries.RawGetString(name).(*lua.LTable); ok {
		s.Push(library)
		return 1
	}
	if s.modules[name] == nil {
		module, err := l.module(name)
		if err != nil {
			s.RaiseError("module %q: %v", name, err)
		}
		function := s.NewFunctionFromProto(module.code)
		function.Env = libraries
		s.Push(function)
		s.Call(0, 1)
		s.modules[name] = s.Get(-1)
	}
	s.Push(s.modules[name])
	return 1
}

func (l *Lua) module(name string) (*script, error) {
	cached, _ := l.compiled.Load(name)
	if module, ok := cached.(*script); ok {
		return module, nil
	}
	source, err := fs.ReadFile(l.modules, name+".lua")
	if err != nil {
		return nil, fs.ErrNotExist
	}
	module, err := compile(name+".lua", string(source))
	if err == nil {
		l.compiled.Store(name, module)
	}
	return module, err
}
