// Package trace is the report of `hushlint trace`.
package trace

import (
	"time"

	"hushlint/detectors/provenance"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports"
)

// A Report says where a phrase came from.
type Report struct {
	Schema int `json:"schema"`
	reports.Imprint
	*provenance.Trail

	zone *time.Location
}

// New builds the report. The trail's Problems must be among the input's.
func New(in *reports.Input, trail *provenance.Trail) *Report {
	notes := []redact.Text{}
	if n := len(reports.UnreadablePaths(in)); n > 0 {
		notes = append(notes, units.Count(n, "path")+" could not be read, so this search is partial.")
	}
	trail.Notes = append(append(notes, reports.ClientNote(trail.NewestClient)...), trail.Notes...)
	return &Report{reports.Schema, reports.NewImprint(in), trail, in.Zone}
}

// summary counts the hits, as in "3 hits in 40 sessions searched: 2 received, 1 written by the model."
func (r *Report) summary() redact.Text {
	breakdown := units.Breakdown([]units.Tally{
		{Count: r.Total.Received, Name: "received"},
		{Count: r.Total.NotReceived, Name: "not received"},
		{Count: r.Total.Unknown, Name: "perhaps received"},
		{Count: r.Total.OwnWords, Name: "written by the model"},
	})
	return redact.Sprintf("%s in %s searched: %s.", units.Count(r.Total.Hits, "hit"), units.Count(r.Searched, "session"), breakdown)
}
