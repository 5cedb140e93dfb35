package health

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/quota"
)

// The limits on users' scripts. gopher-lua cannot enforce them, so the scripts run in child
// processes, which are killed when they take too long and crash when they use too much memory.
const (
	ScriptTimeLimit   = 750 * time.Millisecond
	ScriptMemoryLimit = 64 << 20
)

const (
	// A namespace uses one child at a time, so with two, its slow objects delay no other namespace.
	sandboxChildren = 2
	// A script that is stopped this many times in a row in a namespace is paused there. Otherwise each
	// of its objects would cost the whole time limit.
	stopsBeforePause = 3
	pauseAfterStops  = 15 * time.Second

	childStartLimit = 30 * time.Second
	childMarker     = "HEALTHGATE_LUA_SANDBOX"
)

var (
	// errStopped marks a failure that a busy machine may have caused, so the script is tried again.
	errStopped      = errors.New("the script was stopped")
	errScriptTime   = fmt.Errorf("%w: it ran for more than %v", errStopped, ScriptTimeLimit)
	errScriptMemory = fmt.Errorf("%w: it used more than %d MiB", errStopped, ScriptMemoryLimit>>20)
)

// Sandboxed compiles a user's script. Each run gets a fresh state in a child process, which is this
// program started again: it must call ServeSandbox before anything else.
func (l *Lua) Sandboxed(source string) (Evaluator, error) {
	if _, err := compile(scriptName, source); err != nil {
		return nil, err
	}
	return &sandboxedScript{sandbox: l.sandbox, source: source, stops: map[string]stops{}}, nil
}

type sandboxedScript struct {
	sandbox sandbox
	source  string

	lock sync.Mutex
	// stops holds the namespaces in which the last run was stopped.
	stops map[string]stops
}

type stops struct {
	inARow int
	last   time.Time
}

func (s *sandboxedScript) Evaluate(obj *object.Object) (Result, error) {
	result, _, err := s.evaluateTimed(obj)
	return result, err
}

func (s *sandboxedScript) evaluateTimed(obj *object.Object) (Result, time.Duration, error) {
	// Cluster-scoped objects take turns by kind. No namespace has a capital in its name.
	end, err := s.sandbox.turns.Take(context.Background(), cmp.Or(obj.Namespace, obj.Kind))
	if err != nil {
		return Result{}, 0, err
	}
	defer end()
	if s.paused(obj.Namespace) {
		return Result{}, 0, ErrNotRun
	}
	reply, took, err := s.sandbox.run(sandboxRequest{Script: s.source, Object: obj.JSON})
	s.noteRun(obj.Namespace, err != nil)
	switch {
	case err != nil:
		return Result{}, took, err
	case reply.Error != "":
		return Result{ReadClock: reply.Result.ReadClock}, took, errors.New(reply.Error)
	}
	return reply.Result, took, nil
}

func (s *sandboxedScript) paused(namespace string) bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.stops[namespace].inARow >= stopsBeforePause && time.Since(s.stops[namespace].last) < pauseAfterStops
}

func (s *sandboxedScript) noteRun(namespace string, stopped bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if stopped {
		s.stops[strings.Clone(namespace)] = stops{s.stops[namespace].inARow + 1, time.Now()}
	} else {
		delete(s.stops, namespace)
	}
}

type sandboxRequest struct{ Script, Object string }

type sandboxReply struct {
	Result Result
	Error  string
}

// sandbox is a pool of child processes. Each is started when it is first needed.
type sandbox struct {
	turns *quota.Turns
	slots chan struct{}
	idle  chan *child
}

func newSandbox() sandbox {
	return sandbox{turns: &quota.Turns{}, slots: make(chan struct{}, sandboxChildren), idle: make(chan *child, sandboxChildren)}
}

func (s sandbox) run(request sandboxRequest) (reply sandboxReply, took time.Duration, err error) {
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	var c *child
	select {
	case c = <-s.idle:
	default:
		c, err = startChild()
		if err != nil {
			return reply, 0, fmt.Errorf("%w: starting the sandbox: %w", ErrNotRun, err)
		}
	}
	started := time.Now()
	reply, err = c.exchange(request, ScriptTimeLimit)
	if err == nil {
		s.idle <- c
	}
	return reply, time.Since(started), err
}

type child struct {
	command  *exec.Cmd
	requests *gob.Encoder
	replies  *gob.Decoder
}

func startChild() (*child, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	command := exec.Command(program) //nolint:gosec,noctx // This very program; it ends when its input closes.
	command.Env = []string{childMarker + "=1", "GOMAXPROCS=1", "TZ=UTC", fmt.Sprint("GOMEMLIMIT=", ScriptMemoryLimit*3/4)}
	input, inputErr := command.StdinPipe()
	output, outputErr := command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	c := &child{command, gob.NewEncoder(input), gob.NewDecoder(output)}
	// An empty script waits for the child to start, so that this time does not count against a real script.
	if _, err := c.exchange(sandboxRequest{Object: "{}"}, childStartLimit); err != nil {
		return nil, fmt.Errorf("the child did not answer: %s", command.ProcessState)
	}
	return c, nil
}

// exchange runs one script. After an error the child is gone.
func (c *child) exchange(request sandboxRequest, limit time.Duration) (reply sandboxReply, err error) {
	kill := func() { _ = c.command.Process.Kill() }
	timer := time.AfterFunc(limit, kill)
	err = c.requests.Encode(request)
	if err == nil {
		err = c.replies.Decode(&reply)
	}
	inTime := timer.Stop()
	if inTime && err == nil {
		return reply, nil
	}
	kill()
	_ = c.command.Wait()
	if inTime {
		return reply, errScriptMemory
	}
	return reply, errScriptTime
}
