package main

import (
	"os"
	"runtime/debug"
	"strconv"
)

// limitMemory keeps the heap to half of the container's limit, which the chart passes on. The rest
// is for the program itself and the sandboxes of users' scripts.
func limitMemory() {
	if limit, err := strconv.ParseInt(os.Getenv("MEMORY_LIMIT"), 10, 64); err == nil && limit > 0 && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(limit / 2)
	}
}
