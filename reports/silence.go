package reports

import (
	"time"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
)

// quietDays is longer than a weekend.
const quietDays = 4

// A Silence keeps a dead sync from passing for a clean night.
type Silence struct {
	Warning redact.Text // empty if everyone's transcripts arrive
	Total   bool        // nobody's do
}

// lastActivity holds when each person's transcripts end, even if that is before the window.
func lastActivity(in *Input) map[string]units.Time {
	last := map[string]units.Time{}
	for _, source := range in.Listing.Sources {
		if !in.Opened.PicksSource(source) { // it is known only by its date
			last[source.Person] = later(last[source.Person], source.Modified)
		}
	}
	for _, session := range in.Corpus.Sessions {
		last[session.Person] = later(last[session.Person], session.End)
	}
	return last
}

// isQuiet measures against now, or against the end of a window that lies in the past.
func isQuiet(in *Input, last units.Time) bool {
	return earlier(units.Time{Time: in.Now}, in.Filter.Until).Sub(last.Time) > quietDays*24*time.Hour
}

// newSilence names the quiet people. Where nobody is named, only a nightly audit expects fresh transcripts.
func newSilence(in *Input, people []*Person, nightly bool) Silence {
	var quiet []redact.Text
	for _, p := range people {
		if p.Quiet {
			quiet = append(quiet, p.Label())
		}
	}
	var last units.Time
	for _, at := range lastActivity(in) {
		last = later(last, at.Time)
	}
	switch total := len(quiet) == len(people); {
	case total && (len(people) > 0 || nightly) && !last.IsZero() && isQuiet(in, last):
		return Silence{"Every sync may be dead: all transcripts are quiet since " + last.Minute(in.Zone) + ".", true}
	case len(quiet) > 0:
		return Silence{Warning: "Quiet for over " + units.Count(quietDays, "day") + ", so away or not syncing: " + redact.Join(quiet, ", ") + "."}
	}
	return Silence{}
}
