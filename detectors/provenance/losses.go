package provenance

import (
	"cmp"
	"slices"
	"time"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/search"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

// A loss is text that neither reached the model nor stayed on record.
type loss struct {
	time time.Time
	text redact.Text
}

func newestLosses(losses []loss) []loss {
	slices.SortFunc(losses, func(a, b loss) int { return cmp.Or(b.time.Compare(a.time), cmp.Compare(a.text, b.text)) })
	return losses[:min(len(losses), maxLosses)]
}

func (n *narrator) losses() (losses []loss) {
	noted := map[redact.Text]bool{}
	add := func(record ingest.Record, what redact.Text) {
		if !noted[what] {
			noted[what] = true
			losses = append(losses, loss{record.Time(), redact.Sprintf("In session %s, %s. Text in the missing part was neither sent nor recorded.",
				units.ShortID(n.name(n.Session.ID)), what)})
		}
	}
	for d := range n.Session.Deliveries().All() {
		name := n.name(d.Name())
		switch kind := d.Kind(); {
		case d.Arrival() == wire.Whole:
		case kind == wire.ToolDescription:
			add(d.Record, "the description of "+name+" was cut at "+units.Count(d.Characters(), "character"))
		case kind == wire.ServerInstructions:
			add(d.Record, "the instructions of the MCP server "+name+" were cut at "+units.Count(d.Characters(), "character"))
		case kind.Mentioned(), kind == wire.Memory, kind == wire.SkillList:
			add(d.Record, n.Path(d.Name())+" did not arrive whole")
		}
	}
	for cut := range n.Session.Cuts().All() {
		if call, ok := cut.Call(); ok && cut.Kind() != wire.CutSaved && cut.Kind() != wire.LargeDownload {
			add(cut.Record, "only part of "+n.call(call)+" arrived")
		}
	}
	return losses
}

// Someone who plants a phrase and finds no hit has usually just run the session in question.
const (
	recentSessions = 3
	maxLosses      = 5
)

// WorthReading picks the sources that hold the phrase or, if none does, the newest, whose losses may explain that.
func WorthReading(shortlist search.Shortlist, sources []*source.Session) []*source.Session {
	if len(shortlist.Holding) > 0 {
		return shortlist.Holding
	}
	newest := source.NewestFirst(sources)
	return slices.DeleteFunc(newest[:min(len(newest), recentSessions)], isTooLargeToReread)
}

// isTooLargeToReread keeps a note on losses from costing more than the search itself.
func isTooLargeToReread(files *source.Session) bool { return files.Size > 64<<20 }
