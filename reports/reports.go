// Package reports sums up what was found and renders it. Each report is a plain
// value, whose fields are its JSON form, with one renderer for each format.
//
// Text is masked and made inert when a report is built, so a renderer need only
// escape it for its own format.
package reports

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/ingest"
)

// Schema is the version of the JSON formats. Fields may be added within a version.
const Schema = 1

// Input is what was read, and the user's choices that every report honours.
type Input struct {
	Found   *ingest.Found
	Scanned *ingest.Scanned
	Filter  ingest.Filter
	Policy  redact.Policy
	Zone    *time.Location
}

// Spend is the responses that the filter picks.
func (in *Input) Spend() spend.Scope {
	return spend.Scope{Scanned: in.Scanned, Filter: in.Filter, Policy: in.Policy, Zone: in.Zone}
}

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

// A Time is written in UTC to the second, or as null if it is unknown.
type Time struct{ time.Time }

// MarshalJSON implements json.Marshaler.
func (t Time) MarshalJSON() ([]byte, error) {
	if t.IsZero() {
		return []byte("null"), nil
	}
	return append(t.UTC().AppendFormat([]byte(`"`), time.RFC3339), '"'), nil
}

// Minute shows the time to a person in their zone.
func (t Time) Minute(zone *time.Location) string {
	if t.IsZero() {
		return "unknown"
	}
	return t.In(zone).Format("2006-01-02 15:04")
}

// Day is the date in a zone.
func (t Time) Day(zone *time.Location) string {
	if t.IsZero() {
		return "unknown"
	}
	return t.In(zone).Format(time.DateOnly)
}

// ShortID is as much of a session's id as `show` needs.
func ShortID(id string) string { return fmt.Sprintf("%.8s", id) }
