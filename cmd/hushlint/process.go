package main

import (
	"os"
	"os/signal"
	"syscall"

	"hushlint/ingest/atomicfile"
)

// handleSignals makes Ctrl-C leave no half-written file, and a closed pipe an ordinary write error.
func (a *app) handleSignals() {
	signal.Ignore(syscall.SIGPIPE)
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupt
		atomicfile.Abandon()
		a.warnf("interrupted; no file was left half-written")
		os.Exit(exitInterrupted)
	}()
}

// heapFloor is never touched, so it takes no real memory. It makes the collector
// wait for this much garbage, where it would begin at 4 MB and run all through a scan.
var heapFloor []byte

func raiseHeapFloor() { heapFloor = make([]byte, 16<<20) }
