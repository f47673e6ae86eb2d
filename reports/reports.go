// Package reports sums up what was found and renders it. Each report is a plain
// value, whose fields are its JSON form, with one renderer for each format.
//
// Text is masked and made inert ([redact.Text]) when a report is built, so a renderer need only
// escape it for its own format.
package reports

import (
	"encoding/json"
	"io"
	"time"

	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/ingest"
	"hushlint/ingest/source"
)

// Schema is the version of the JSON formats. Fields may be added within a version.
const Schema = 1

// Input is what was read, and the user's choices that every report honours.
type Input struct {
	Listing *source.Listing
	Corpus  *ingest.Corpus
	Filter  ingest.Filter
	Policy  redact.Policy
	Zone    *time.Location
	Now     time.Time
	Config  *config.Config // nil for none

	// Opened picked the sources that were read. With a baseline, it has no window.
	Opened ingest.Filter

	// Flags and Paths are as they would be typed, for the commands that a report suggests.
	Flags, Paths redact.Text
}

// Spend is the responses that the filter picks.
func (in *Input) Spend() spend.Scope {
	scope := spend.Scope{Corpus: in.Corpus, Filter: in.Filter, Policy: in.Policy, Zone: in.Zone, Config: in.Config}
	if scope.Config == nil {
		scope.Config = config.Default()
	}
	return scope
}

// Trend sets the window's cost beside the previous period's. It is nil if that was not read, or cost nothing.
func (in *Input) Trend() *spend.Trend { return in.Spend().Trend(in.Now, in.Opened.Since) }

// WriteJSON writes a report as indented JSON.
func WriteJSON[Report any](w io.Writer, report Report) error {
	return newJSONEncoder(w, "").Encode(report)
}

func newJSONEncoder(w io.Writer, prefix string) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetIndent(prefix, "  ")
	encoder.SetEscapeHTML(false)
	return encoder
}
