// Command idle waits to be stopped. The throw-away cluster has no registry, so this is both
// its pod sandbox and the workload of the end-to-end tests.
package main

import (
	"os"
	"os/signal"
	"syscall"
)

func main() {
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM, syscall.SIGINT)
	<-stop
}
