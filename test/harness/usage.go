package harness

import (
	"github.com/prometheus/procfs"
)

// PeakMemory returns the most bytes that a process has had resident, plus the same of each child
// that it has now. It needs Linux.
func PeakMemory(pid int) (int64, error) {
	processes, err := procfs.AllProcs()
	var peak int64
	for _, process := range processes {
		stat, _ := process.Stat() // It may have ended meanwhile.
		if process.PID == pid || stat.PPID == pid {
			status, _ := process.NewStatus()
			peak += int64(status.VmHWM)
		}
	}
	return peak, err
}
