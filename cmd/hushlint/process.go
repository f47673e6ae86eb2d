package main

import (
	"os"
	"os/signal"
	"runtime/debug"
	"sync"
	"syscall"

	"hushlint/ingest/atomicfile"
)

// handleSignals makes Ctrl-C leave no half-written file, and a closed pipe an ordinary write error.
func (a *app) handleSignals() {
	signal.Ignore(syscall.SIGPIPE)
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(interrupt, syscall.SIGHUP)
	}
	go func() {
		<-interrupt
		atomicfile.Abandon()
		a.warnf("interrupted; no file was left half-written")
		os.Exit(exitInterrupted)
	}()
}

// heapFloor is never touched, so it takes no real memory. With it the collector waits
// for 32 MB of garbage plus a quarter of what is live. By default it would begin at 4 MB
// and run all through a small scan, and would let a large one take twice what it holds.
var heapFloor []byte //nolint:unused // only the collector looks at it

var raiseHeapFloor = sync.OnceFunc(func() {
	debug.SetGCPercent(25)
	heapFloor = make([]byte, 128<<20)
})
