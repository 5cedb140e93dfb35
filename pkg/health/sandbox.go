package health

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/healthgate/healthgate/pkg/object"
)

// The limits on users' scripts. gopher-lua cannot enforce them, so the scripts run in child
// processes, which are killed when they take too long and crash when they use too much memory.
const (
	ScriptTimeLimit   = 750 * time.Millisecond
	ScriptMemoryLimit = 64 << 20
)

const (
	// A script runs in one child at a time, so with two, an endless script delays no other rule.
	sandboxChildren = 2
	// A script that is stopped this many times in a row is paused. Otherwise each of its objects
	// would cost the whole time limit.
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
	return &sandboxedScript{sandbox: l.sandbox, source: source}, nil
}

type sandboxedScript struct {
	sandbox sandbox
	source  string

	running     sync.Mutex
	stops       int
	lastStop    error
	pausedUntil time.Time
}

func (s *sandboxedScript) Evaluate(obj *object.Object) (Result, error) {
	s.running.Lock()
	defer s.running.Unlock()
	if time.Now().Before(s.pausedUntil) {
		return Result{}, s.lastStop
	}
	reply, err := s.sandbox.run(sandboxRequest{Script: s.source, Object: obj.JSON})
	if err != nil {
		s.stops++
		if s.stops >= stopsBeforePause {
			s.lastStop, s.pausedUntil = err, time.Now().Add(pauseAfterStops)
		}
		return Result{}, err
	}
	s.stops = 0
	if reply.Error != "" {
		return Result{ReadClock: reply.Result.ReadClock}, errors.New(reply.Error)
	}
	return reply.Result, nil
}

type sandboxRequest struct{ Script, Object string }

type sandboxReply struct {
	Result Result
	Error  string
}

// sandbox is a pool of child processes. Each is started when it is first needed.
type sandbox struct {
	slots chan struct{}
	idle  chan *child
}

func newSandbox() sandbox {
	return sandbox{slots: make(chan struct{}, sandboxChildren), idle: make(chan *child, sandboxChildren)}
}

func (s sandbox) run(request sandboxRequest) (reply sandboxReply, err error) {
	s.slots <- struct{}{}
	defer func() { <-s.slots }()
	var c *child
	select {
	case c = <-s.idle:
	default:
		c, err = startChild()
		if err != nil {
			return reply, fmt.Errorf("%w: starting the sandbox: %w", errStopped, err)
		}
	}
	reply, err = c.exchange(request, ScriptTimeLimit)
	if err == nil {
		s.idle <- c
	}
	return reply, err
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
