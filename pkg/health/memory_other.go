//go:build !linux

package health

// limitMemory does nothing here: only the plugin runs on these systems, and the time limit holds.
func limitMemory(uint64) error { return nil }
