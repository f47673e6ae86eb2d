package detectors

import (
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

// TrimMemory is the fix for memory-truncated, on disk as in a transcript.
const TrimMemory = "Keep MEMORY.md an index of short lines, under 200 in all, and move the detail into topic files."

var memoryTruncated = &Detector{
	Name:     "memory-truncated",
	Severity: Medium,
	Title:    "MEMORY.md was cut on loading",
	Signal: "MEMORY.md is longer than the 200 lines or about 25,000 characters that the client loads. The rest, which usually holds the " +
		"newest entries, never reached the model.",
	Blind:    "Clients record this only since 2.1.268.",
	Fix:      TrimMemory,
	Standing: true,
	Sees:     since(wire.RecordsInstructions),
	Run:      findCutMemory,
}

func findCutMemory(p *Pass) {
	reported := firstSeen{}
	for d := range p.Session.Deliveries().All() {
		if d.Kind() == wire.Memory && d.Arrival() == wire.Partial && reported.add(d.Name()) {
			p.Report(d.Record, Finding{Subject: slashpath.Native(d.Name()), Message: "the end of MEMORY.md never reached the model", Evidence: d.Loss()})
		}
	}
}
