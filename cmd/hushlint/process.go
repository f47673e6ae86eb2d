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
	go paceCollector()
	go wire.Prepare()
})

// paceCollector spaces collections by what one costs, which depends on the live memory that holds pointers.
// Go's default waits until the whole heap has doubled, and a large scan's heap is mostly Arrow columns, which hold none.
func paceCollector() {
	const leastGarbage, leastLive, leastHeap = 36 << 20, 4 << 20, 64 << 20
	heap, set := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}, 0
	for tick := time.Tick(10 * time.Millisecond); ; <-tick {
		metrics.Read(heap)
		live, withPointers := max(heap[0].Value.Uint64(), leastLive), heap[1].Value.Uint64()
		heapGoal := max(live+max(leastGarbage, min(withPointers, live)/2), leastHeap)
		if percent := int(100 * (heapGoal - live) / live); percent != set {
			debug.SetGCPercent(percent)
			set = percent
		}
	}
}
