package health

import (
	"errors"
	"fmt"
	"os"
	"syscall"
)

// addressSlack is room for the runtime, which reserves addresses 64 MiB at a time.
const addressSlack = 32 << 20

// limitMemory lets the process grow by the given number of bytes. The data limit stops gradual growth, but
// lets one huge allocation through, since Go maps it over addresses that it has already reserved;
// the address limit stops that one.
func limitMemory(bytes uint64) error {
	usage, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return err
	}
	var addressPages, dataPages, other uint64
	if _, err := fmt.Sscan(string(usage), &addressPages, &other, &other, &other, &other, &dataPages); err != nil {
		return err
	}
	limit := func(resource int, pages, more uint64) error {
		most := pages*uint64(os.Getpagesize()) + more //nolint:gosec // A page size is positive.
		return syscall.Setrlimit(resource, &syscall.Rlimit{Cur: most, Max: most})
	}
	return errors.Join(limit(syscall.RLIMIT_DATA, dataPages, bytes), limit(syscall.RLIMIT_AS, addressPages, bytes+addressSlack))
}
