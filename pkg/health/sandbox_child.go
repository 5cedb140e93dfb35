package health

import (
	"encoding/gob"
	"errors"
	"io"
	"os"
	"time"
)

// ServeSandbox returns at once, unless this process was started as a sandbox: then it runs scripts
// until its parent goes away, and exits.
func (l *Lua) ServeSandbox() {
	if os.Getenv(childMarker) == "" {
		return
	}
	err := limitMemory(ScriptMemoryLimit)
	if err == nil {
		err = l.serve(gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdout))
	}
	if !errors.Is(err, io.EOF) {
		os.Exit(1)
	}
	os.Exit(0)
}

func (l *Lua) serve(requests *gob.Decoder, replies *gob.Encoder) error {
	var source string
	compiled, compileErr := compile(scriptName, source)
	for {
		var request sandboxRequest
		if err := requests.Decode(&request); err != nil {
			return err
		}
		// A parent that died cannot kill a runaway.
		orphaned := time.AfterFunc(10*ScriptTimeLimit, func() { os.Exit(1) })
		if request.Script != source {
			source = request.Script
			compiled, compileErr = compile(scriptName, source)
		}
		reply, err := sandboxReply{}, compileErr
		if err == nil {
			reply.Result, err = l.newState().run(compiled, request.Object)
		}
		if err != nil {
			reply.Error = keep(err.Error())
		}
		reply.Result.bound()
		orphaned.Stop()
		if err := replies.Encode(reply); err != nil {
			return err
		}
	}
}

// bound keeps a script from moving its memory into the parent through its result.
func (r *Result) bound() {
	r.Message, r.Since, r.DegradedAfter = keep(r.Message), keep(r.Since), keep(r.DegradedAfter)
	for i := range r.Parts {
		part := &r.Parts[i]
		part.Type, part.Name, part.Hostname = keep(part.Type), keep(part.Name), keep(part.Hostname)
		part.bound()
	}
}
