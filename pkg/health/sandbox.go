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

// The limits on users' scripts. gopher-lua can bound neither in process, so the scripts run in
// children, which are killed for the first and die of the second.
const (
	ScriptTimeLimit   = 750 * time.Millisecond
	ScriptMemoryLimit = 64 << 20
)

const (
	// A script runs in one child at a time, so with two a runaway holds up no other rule.
	sandboxChildren = 2
	// After this many deaths in a row a script rests, lest each of its objects cost the time limit.
	deathsBeforeRest = 3
	restAfterDeaths  = 15 * time.Second

	childStartLimit = 30 * time.Second
	childMarker     = "HEALTHGATE_LUA_SANDBOX"
)

var (
	// errStopped marks a failure that may be the machine's and not the script's, so is worth another try.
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

	running   sync.Mutex
	deaths    int
	lastDeath error
	restUntil time.Time
}

func (s *sandboxedScript) Evaluate(obj *object.Object) (Result, error) {
	s.running.Lock()
	defer s.running.Unlock()
	if time.Now().Before(s.restUntil) {
		return Result{}, s.lastDeath
	}
	reply, err := s.sandbox.run(sandboxRequest{Script: s.source, Object: obj.JSON})
	if err != nil {
		if s.deaths++; s.deaths >= deathsBeforeRest {
			s.lastDeath, s.restUntil = err, time.Now().Add(restAfterDeaths)
		}
		return Result{}, err
	}
	s.deaths = 0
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

// sandbox lends out its children, and starts each when it is first needed.
type sandbox struct {
	turns chan struct{}
	idle  chan *child
}

func newSandbox() sandbox {
	return sandbox{turns: make(chan struct{}, sandboxChildren), idle: make(chan *child, sandboxChildren)}
}

func (s sandbox) run(request sandboxRequest) (reply sandboxReply, err error) {
	s.turns <- struct{}{}
	defer func() { <-s.turns }()
	var c *child
	select {
	case c = <-s.idle:
	default:
		if c, err = startChild(); err != nil {
			return reply, fmt.Errorf("%w: starting the sandbox: %w", errStopped, err)
		}
	}
	if reply, err = c.exchange(request, ScriptTimeLimit); err == nil {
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
	// An empty script waits out the start, which must not count against the first real one.
	if _, err := c.exchange(sandboxRequest{Object: "{}"}, childStartLimit); err != nil {
		return nil, fmt.Errorf("the child did not answer: %s", command.ProcessState)
	}
	return c, nil
}

// exchange runs one script. After an error the child is gone.
func (c *child) exchange(request sandboxRequest, limit time.Duration) (reply sandboxReply, err error) {
	kill := func() { _ = c.command.Process.Kill() }
	timer := time.AfterFunc(limit, kill)
	if err = c.requests.Encode(request); err == nil {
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
