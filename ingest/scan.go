package ingest

import (
	"cmp"
	"hash/maphash"
	"iter"
	"slices"
	"strings"
	"sync"

	"hushlint/ingest/prices"
	"hushlint/ingest/shell"
)

// Options adjust a scan. The zero value is the default.
type Options struct {
	Prices   *prices.List
	Progress func(bytes int64) // called from every core as files are read
	Need     Need
}

// Need says which facts a scan is for, so that it can spare the others.
type Need uint8

// The needs.
const (
	Everything Need = iota
	UsageOnly       // no replies or checkpoints, and only the calls that start subagents
	NoUsage         // no responses
)

// Scanned is what outlives a scan. It does not depend on the number of cores.
type Scanned struct {
	Sessions  []*SessionInfo // in order of rank
	Responses []Response     // each counted once

	Files, Records  int
	RefusedCommands int // too large or too deeply nested to analyse
	Damage          []Damage
	Problems        []Problem
}

// Scan reads the sources on all cores and calls visit once for each session.
// Calls are concurrent, and the session is valid only until visit returns.
func Scan(sources []*Source, options Options, visit func(*Session)) *Scanned {
	// Largest first, so that no core is left with a long session at the end.
	queue := slices.Clone(sources)
	slices.SortStableFunc(queue, func(a, b *Source) int { return cmp.Compare(b.Size, a.Size) })

	list, seed, commands := options.Prices, maphash.MakeSeed(), &commandMemo{}
	if list == nil {
		list = prices.NewList()
	}
	var mu sync.Mutex
	var readers []*reader
	onAllCores(queue, func(share iter.Seq2[int, *Source]) {
		r := &reader{
			options: options, visit: visit, prices: list, seed: seed, commands: commands,
			lines: newFileReader(), shell: shell.NewAnalyzer(), b: newBatch(),
		}
		for _, source := range share {
			r.readSource(source)
		}
		r.flush()
		mu.Lock()
		defer mu.Unlock()
		readers = append(readers, r)
	})
	return merge(readers)
}

// flush hands the batch's sessions to the visitor and begins a new batch.
func (r *reader) flush() {
	r.b.seal(r.prices)
	for _, session := range r.b.sessions {
		session.linkSubagents()
		r.visit(session)
		r.found.Problems = append(r.found.Problems, session.laterProblems...)
	}
	r.b.reset()
}

func merge(readers []*reader) *Scanned {
	all := &Scanned{}
	for _, r := range readers {
		all.Sessions = append(all.Sessions, r.found.Sessions...)
		all.Files += r.found.Files
		all.Records += r.found.Records
		all.RefusedCommands += r.found.RefusedCommands
		all.Damage = append(all.Damage, r.found.Damage...)
		all.Problems = append(all.Problems, r.found.Problems...)
	}
	rank(all.Sessions)
	all.Responses = countOnce(all.Sessions)
	slices.SortFunc(all.Damage, func(a, b Damage) int { return strings.Compare(a.File, b.File) })
	sortProblems(all.Problems)
	all.Problems = slices.CompactFunc(all.Problems, func(a, b Problem) bool { return a.Path == b.Path })
	return all
}

// Prepare compiles the decoders that every scan needs, which takes some
// milliseconds. Run it beside the search for files.
func Prepare() {
	decode("{}", new(wireRecord))
	decode("{}", new(wireUsage))
	decode("{}", new(wireInput))
	decode("[]", new([]wireItem))
}
