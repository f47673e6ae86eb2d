package provenance

import (
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// blindSpots is what older clients give the model without recording it.
var blindSpots = []struct {
	recordedSince wire.Version
	all           redact.Text // as a list of what may have been given
	either        redact.Text // as the place that a phrase may have come from; empty for a fixed text
}{
	{wire.RecordsInstructions, "CLAUDE.md, memory, tool descriptions", "CLAUDE.md, memory or tool descriptions"},
	{wire.RecordsBashFirst, "the Bash-first steer", ""},
	{wire.RecordsAttachments, "@-files, hook context", "@-files or hook output"},
}

// Unrecorded lists what a client leaves no trace of. It is never nil.
func Unrecorded(version wire.Version) []redact.Text {
	list := []redact.Text{}
	for _, spot := range blindSpots {
		if version < spot.recordedSince {
			list = append(list, spot.all)
		}
	}
	return list
}

func blindClients(searched []*ingest.SessionInfo) (notes []redact.Text) {
	for _, spot := range blindSpots {
		blind := 0
		for _, session := range searched {
			if session.Version < spot.recordedSince {
				blind++
			}
		}
		if blind > 0 && spot.either != "" {
			notes = append(notes, redact.Sprintf("Clients before %s do not record %s, so the model may have had it from there (%s of %s).",
				redact.Word(spot.recordedSince), spot.either, units.Number(blind), units.Count(len(searched), "session")))
		}
	}
	return notes
}
