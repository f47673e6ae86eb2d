// Package parallel shares work out among the cores.
package parallel

import (
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// OnAllCores starts a worker on each core and shares the items out among them,
// in order. A worker ranges over its share.
func OnAllCores[T any](items []T, worker func(share iter.Seq2[int, T])) {
	if len(items) == 0 {
		return
	}
	var next atomic.Int64
	share := func(yield func(int, T) bool) {
		for {
			if i := int(next.Add(1) - 1); i >= len(items) || !yield(i, items[i]) {
				return
			}
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) - 1 {
		others.Go(func() { worker(share) })
	}
	worker(share)
	others.Wait()
}
