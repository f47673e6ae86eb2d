package main

import (
	"runtime"
	"runtime/debug"
	"sync"

	"hushlint/ingest"
)

// heapFloor is never touched, so it takes no real memory. With it the collector waits
// for 52 MB of garbage plus a quarter of what is live. By default it would begin at 4 MB
// and run all through a small scan, and would let a large one take twice what it holds.
var heapFloor []byte //nolint:unused // only the collector looks at it

// prepareToScan starts the work that can go on beside the search for files.
var prepareToScan = sync.OnceFunc(func() {
	debug.SetGCPercent(-1)
	// Once collected, this is where the scan's objects go. Touching it in 4 KB pages
	// took a twentieth of an audit.
	preferHugePages(make([]byte, 72<<20))
	heapFloor = make([]byte, 208<<20)
	go ingest.Prepare()
	runtime.GC()
	debug.SetGCPercent(25)
})
