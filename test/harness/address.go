package harness

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"sync"
)

var givenPorts sync.Map

// FreeAddress returns a loopback address on which nothing listens. Its port lies below those
// that the kernel gives to connections, so that none takes it while a server restarts.
func FreeAddress() (string, error) {
	var err error
	for range 100 {
		port := 20000 + rand.IntN(12000)
		if _, given := givenPorts.LoadOrStore(port, true); given {
			continue
		}
		var listener net.Listener
		if listener, err = new(net.ListenConfig).Listen(context.Background(), "tcp", fmt.Sprint("127.0.0.1:", port)); err == nil {
			return listener.Addr().String(), listener.Close()
		}
	}
	return "", fmt.Errorf("finding a free port: %w", err)
}
