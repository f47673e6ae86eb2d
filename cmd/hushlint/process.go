package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"syscall"
	"time"

	"hushlint/cmd/hushlint/internal/atomicfile"
	"hushlint/ingest/wire"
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
		noteInterrupt()
		tidying.Lock()
		atomicfile.Abandon()
		a.warnf("interrupted; no file was left half-written")
		os.Exit(exitInterrupted)
	}()
}

var (
	interrupted, noteInterrupt = context.WithCancel(context.Background())
	tidying                    sync.Mutex // keeps the process from exiting on a signal
)

// tidily runs work that must clean up after itself. A signal ends its context, and the exit waits for it.
func tidily(work func(context.Context) error) error {
	tidying.Lock()
	err := work(interrupted)
	tidying.Unlock()
	if interrupted.Err() != nil {
		select {} // the signal's handler exits
	}
	return err
}

// prepareToScan starts the work that can go on before the first line is read.
var prepareToScan = sync.OnceFunc(func() {
	relaxCollector()
	go wire.Prepare()
})

// relaxCollector suits the collector to a scan, which keeps little of what it allocates.
var relaxCollector = sync.OnceFunc(func() { go paceCollector() })

// paceCollector lets about the same amount of garbage pile up however much is live.
// What is live in a large scan is mostly Arrow columns, which cost the collector little.
func paceCollector() {
	const garbageBytes, leastPercent, mostPercent = 32 << 20, 25, 400
	live, set := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, 0
	for tick := time.Tick(10 * time.Millisecond); ; <-tick {
		metrics.Read(live)
		if percent := int(min(max(100*garbageBytes/(live[0].Value.Uint64()+1), leastPercent), mostPercent)); percent != set {
			debug.SetGCPercent(percent)
			set = percent
		}
	}
}
