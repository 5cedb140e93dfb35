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
		// If the parent has died, nothing else would stop an endless script.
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
			reply.Error = truncate(err.Error())
		}
		reply.Result.truncateText()
		orphaned.Stop()
		if err := replies.Encode(reply); err != nil {
			return err
		}
	}
}

// truncateText keeps a script from filling the parent's memory with its result.
func (r *Result) truncateText() {
	r.Message, r.Since, r.DegradedAfter = truncate(r.Message), truncate(r.Since), truncate(r.DegradedAfter)
	for i := range r.Later {
		r.Later[i].truncateText()
	}
	for i := range r.Parts {
		part := &r.Parts[i]
		part.Type, part.Name, part.Hostname = truncate(part.Type), truncate(part.Name), truncate(part.Hostname)
		part.truncateText()
	}
}
