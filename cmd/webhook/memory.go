package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
)

// Garbage may grow to gcPercent of the live heap and the ballast together. The ballast is never
// touched, so takes no memory: it keeps a small heap from being collected all the time, while the low
// percentage keeps a large one from doubling.
const gcPercent, ballastBytes = 50, 24 << 20

// tuneMemory tunes the garbage collector, unless GOGC and GOMEMLIMIT are set. The ballast stays
// allocated until done is called.
func tuneMemory() (done func()) {
	// The chart passes on the container's limit. Half is for the program and the sandboxes of scripts.
	if limit, err := strconv.ParseInt(os.Getenv("MEMORY_LIMIT"), 10, 64); err == nil && limit > 0 && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(limit / 2)
	}
	var ballast []byte
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, ballastBytes)
		debug.SetGCPercent(gcPercent)
	}
	return func() { runtime.KeepAlive(ballast) }
}
