package detectors

import (
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

// TrimInstructions is the fix for context-bloat, on disk as in a transcript.
const TrimInstructions = "Move what is seldom needed into skills, or into rules that load for their own paths."

var contextBloat = &Detector{
	Name:     "context-bloat",
	Severity: Low,
	Title:    "the instructions are very long",
	Signal: "The instruction files that load at the start, with their imports and memory, total over 40,000 characters. They are sent with " +
		"every request. The finding estimates what that cost, in the same way as `hushlint cost`.",
	Blind: "Clients record the loaded files only since 2.1.268. A CLAUDE.md so large that the client skips it leaves no trace, but `hushlint " +
		"doctor` finds it.",
	Fix:      TrimInstructions,
	Standing: true,
	Sees:     since(wire.RecordsInstructions),
	Run:      findContextBloat,
}

func findContextBloat(p *Pass) {
	files := startUpFiles(p.Session.Threads[0])
	var total int64
	var largest ingest.Delivery
	for i, file := range files {
		total += file.Characters()
		if i == 0 || file.Characters() > largest.Characters() {
			largest = file
		}
	}
	if total <= p.Config.Thresholds.InstructionChars {
		return
	}
	requests, usd := 0, 0.0
	for _, response := range p.Session.Responses() {
		if tokens, share := response.Instructions(); tokens > 0 {
			requests++
			usd += share
		}
	}
	p.Report(largest.Record, Finding{
		Subject: slashpath.Native(largest.Name()),
		Message: redact.Sprintf("%s of instructions (%s in this file) were sent with %s, at an estimated %s",
			units.Count(total, "character"), units.Number(largest.Characters()), units.Count(requests, "request"), units.Dollars(usd)),
	})
}

// startUpFiles lists the instruction files that a thread began with, each once.
func startUpFiles(thread *ingest.Thread) (files []ingest.Delivery) {
	for d := range thread.Deliveries().All() {
		if d.Kind().AtStart() && (len(files) == 0 || d.Record == files[0].Record) {
			files = append(files, d)
		}
	}
	return files
}
