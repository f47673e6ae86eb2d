package detectors

import (
	"iter"
	"path"
	"slices"
	"sync"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/mention"
	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

var instructionsMissed = &Detector{
	Name:     "instructions-missed",
	Severity: Medium,
	Title:    "instructions came late or never",
	Signal: "The model wrote a file without the folder's CLAUDE.md or the path rule that governs it. The instructions arrived only afterwards " +
		"and the file was not written again, or a compaction had dropped them, or they never arrived although an earlier session of the " +
		"project shows that they exist. It also fires when an @import in a loaded file did not load. Nothing is reported if the model " +
		"read the instructions itself.",
	Blind: "It needs client 2.1.97 or later, and 2.1.268 for imports. It knows of a folder's instructions only if one of the sessions read " +
		"has loaded them, and cannot tell whether they were deleted since. Before 2.1.289, Write loaded no such instructions, so a " +
		"session that wrote in a subfolder counts as not checkable.",
	Fix:      "Have the model Read a file in that folder before it writes there, or move the rule into the root CLAUDE.md.",
	Sees:     loadsInstructionsOnWrite,
	Run:      findMissedInstructions,
	Note:     noteInstructions,
	Conclude: findInstructionsNeverLoaded,
}

// loadsInstructionsOnWrite is also true of an older client's session that wrote no whole file below its first folder.
func loadsInstructionsOnWrite(session *ingest.Session) bool {
	for change := range session.Changes().All() {
		if change.Version() < wire.LoadsInstructionsOnWrite && change.Op() == shell.Write && writesNamedFile(change) &&
			path.Dir(change.Path()) != session.Dir && session.InProject(change.Path()) {
			return false
		}
	}
	return session.Version >= wire.RecordsAttachments
}

func findMissedInstructions(p *Pass) {
	reported := firstSeen{}
	for _, thread := range p.Session.Threads {
		if thread.Deliveries().Len() == 0 {
			continue
		}
		known := sync.OnceValue(func() map[string]ingest.Record { return firstKnown(thread.Span) })
		writes := sync.OnceValue(func() lastWrites { return newLastWrites(thread) })
		reportCompactedInstructions(p, thread, writes, reported)
		for d := range thread.Deliveries().All() {
			switch d.Kind() {
			case wire.Instructions:
				reportBrokenImports(p, d, known, reported)
			case wire.NestedInstructions:
				if known()[d.Name()] != d.Record || reported[d.Name()] {
					continue
				}
				if write, ok := writes().first(d, func(c ingest.Change) bool { return c.Before(d.Record) }); ok {
					reported.add(d.Name())
					p.Report(d.Record, Finding{
						Subject: slashpath.Native(d.Name()),
						Message: redact.Sprintf("%s arrived only after %s was written", p.Path(d.Name()), p.Path(write.Path())),
					})
				}
			}
		}
	}
}

// reportCompactedInstructions finds a governed file that was last written after a compaction, before its instructions were loaded again.
func reportCompactedInstructions(p *Pass, thread *ingest.Thread, writes func() lastWrites, reported firstSeen) {
	var loaded []ingest.Delivery
	names := firstSeen{}
	for _, context := range thread.Contexts() {
		if compaction, ok := context.Compaction(); ok && len(loaded) > 0 {
			known := firstKnown(context.Span)
			for _, d := range loaded {
				back, cameBack := known[d.Name()]
				write, ok := writes().first(d, func(c ingest.Change) bool { return context.Holds(c.Record) && (!cameBack || c.Before(back)) })
				if ok && reported.add(d.Name()) {
					p.Report(compaction.Record, Finding{
						Subject: slashpath.Native(d.Name()), Confidence: Likely,
						Message: redact.Sprintf("a compaction dropped %s, and %s was then written without it", p.Path(d.Name()), p.Path(write.Path())),
					})
				}
			}
		}
		for d := range context.Deliveries().All() {
			if d.Kind() == wire.NestedInstructions && names.add(d.Name()) {
				loaded = append(loaded, d)
			}
		}
	}
}

// firstKnown holds when the model first had each file's text, by delivery or by reading or writing it.
func firstKnown(span ingest.Span) map[string]ingest.Record {
	known := map[string]ingest.Record{}
	for d := range span.Deliveries().Backward() {
		if d.Arrival() != wire.NotDelivered {
			known[d.Name()] = d.Record
		}
	}
	for file, at := range filesSeen(span) {
		if first, ok := known[file]; !ok || at.Before(first) {
			known[file] = at
		}
	}
	return known
}

// filesSeen yields the files whose text the model read or wrote itself.
func filesSeen(span ingest.Span) iter.Seq2[string, ingest.Record] {
	return func(yield func(string, ingest.Record) bool) {
		for read := range span.Reads().All() {
			if !yield(read.Path(), read.Record) {
				return
			}
		}
		for change := range span.Changes().All() {
			if change.Op() == shell.Write && !yield(change.Path(), change.Record) {
				return
			}
		}
	}
}

// lastWrites holds the last write to each file, the latest first.
type lastWrites map[shelf][]ingest.Change

func newLastWrites(thread *ingest.Thread) lastWrites {
	writes, settled := lastWrites{}, firstSeen{}
	for change := range thread.Changes().Backward() {
		if settled.add(change.Path()) && writesNamedFile(change) {
			for shelf := range shelvesOf(change.Path()) {
				writes[shelf] = append(writes[shelf], change)
			}
		}
	}
	return writes
}

// first finds the latest file that the instructions govern, and whose last write was made without them.
func (w lastWrites) first(d ingest.Delivery, without func(ingest.Change) bool) (latest ingest.Change, found bool) {
	governed := scopeOf(d)
	for _, shelf := range governed.shelves() {
		i := slices.IndexFunc(w[shelf], func(c ingest.Change) bool { return without(c) && governed.governs(c.Path()) })
		if i >= 0 && (!found || latest.Before(w[shelf][i].Record)) {
			latest, found = w[shelf][i], true
		}
	}
	return latest, found
}

func writesNamedFile(change ingest.Change) bool { return change.Authored() && !change.Hidden() }

func reportBrokenImports(p *Pass, d ingest.Delivery, known func() map[string]ingest.Record, reported firstSeen) {
	for _, imported := range mention.Imports(d.Text()) {
		file := slashpath.Resolve(path.Dir(d.Name()), p.Session.Home, imported.Path)
		if _, loaded := known()[file]; loaded || !reported.add(file) {
			continue
		}
		f := Finding{
			Subject: slashpath.Native(file), Confidence: Likely, Standing: true,
			Message: redact.Sprintf("%s imports @%s, which did not load", p.Path(d.Name()), p.Quote(imported.Path)),
			Fix:     "Correct the path. Imports stop at four levels, and one outside the project needs approval; `hushlint doctor` says which.",
		}
		if cause, fix := ExplainImport(imported.Fault); cause != "" {
			f.Message, f.Fix = f.Message+": "+cause, fix
		}
		p.Report(d.Record, f)
	}
}
