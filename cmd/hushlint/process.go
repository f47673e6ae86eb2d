package main

import (
	"os"
	"os/signal"
	"syscall"

	"hushlint/cmd/hushlint/internal/atomicfile"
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
