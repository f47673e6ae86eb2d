package cost

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"hushlint/detectors/spend"
	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
	"hushlint/reports"
)

const million = 1_000_000

var start = time.Date(2026, 12, 1, 10, 0, 0, 0, time.UTC) // a Tuesday

func scan(dir string, need ingest.Need) *reports.Input {
	in := &reports.Input{Listing: source.Discover([]source.Root{source.ParseRoot(dir, nil)}, time.Time{}), Zone: time.UTC}
	in.Corpus = ingest.Scan(in.Listing.Sources, ingest.Options{Need: need}, func(*ingest.Session) {})
	return in
}

func report(t *testing.T, by string, filter ingest.Filter, sessions ...*ingesttest.Session) *Report {
	t.Helper()
	in := scan(ingesttest.TempDir(t, sessions...), ingest.UsageOnly)
	in.Filter = filter
	return New(in, by)
}

// begin starts a session on a model whose input costs $4, output $20, cache read $0.20 and cache write $5 or $8.
func begin(name string, at time.Time) *ingesttest.Session {
	return ingesttest.NewSession(name, ingesttest.Options{Model: "claude-opus-5-5", Start: at})
}

func turn(s *ingesttest.Session, usage ingesttest.Usage) {
	s.Prompt("Go on.")
	s.NextUsage(usage)
	s.Say("Done.")
}

func TestGroups(t *testing.T) {
	s := begin("groups", time.Date(2026, 11, 29, 16, 0, 0, 0, time.UTC)) // Sunday, and Monday in Tokyo
	turn(s, ingesttest.Usage{Output: million})
	s.Wait(24 * time.Hour)
	s.UseModel("us.anthropic.claude-opus-5-5-v1:0")
	s.Prompt("Look around.")
	s.NextUsage(ingesttest.Usage{Input: million})
	agent := s.Agent("Explore", "Look.", ingesttest.RunsOn("in-house"))
	agent.NextUsage(ingesttest.Usage{Input: 7})
	agent.Report("Seen.")
	in := scan(ingesttest.TempDir(t, s), ingest.UsageOnly)
	tokyo := time.FixedZone("Tokyo", 9*60*60)
	for _, tc := range []struct {
		by   string
		zone *time.Location
		want string
	}{
		{"day", time.UTC, "2026-11-29 $20.00; 2026-11-30 $4.40+; total $24.40+"},
		{"day", tokyo, "2026-11-30 $20.00; 2026-12-01 $4.40+; total $24.40+"},
		{"week", time.UTC, "2026-11-23 $20.00; 2026-11-30 $4.40+; total $24.40+"},
		{"week", tokyo, "2026-11-30 $24.40+"},
		{"month", tokyo, "2026-11 $20.00; 2026-12 $4.40+; total $24.40+"},
		{"model", time.UTC, "claude-opus-5-5 $24.40; in-house unpriced; total $24.40+"},
		{"agent", time.UTC, "main $24.40; Explore unpriced; total $24.40+"},
		{"person", time.UTC, "(unnamed) $24.40+"},
		{"project", time.UTC, "/home/dev/code/app $24.40+"},
		{"branch", time.UTC, "main $24.40+"},
		{"session", time.UTC, s.ID[:8] + " Go on. $24.40+"},
	} {
		in.Zone = tc.zone
		if got := costColumn(New(in, tc.by), 0); got != tc.want {
			t.Errorf("by %s in %s: %s\nwant %s", tc.by, tc.zone, got, tc.want)
		}
	}
}

func costColumn(r *Report, top int) string {
	var rows []string
	for _, row := range r.sections(Layout{Top: top})[0].Rows {
		rows = append(rows, string(row[0]+" "+row[1]))
	}
	return strings.Join(rows, "; ")
}

// days makes a session for each amount of dollars, on every second day from the start.
func days(dollars ...int) (sessions []*ingesttest.Session) {
	for i, usd := range dollars {
		s := ingesttest.NewSession(fmt.Sprint(i), ingesttest.Options{Model: "claude-opus-5-5", Cwd: fmt.Sprint("/p", i), Start: start.AddDate(0, 0, 2*i)})
		turn(s, ingesttest.Usage{Input: usd * million / 4})
		sessions = append(sessions, s)
	}
	return sessions
}

func TestTopSumsUpTheRest(t *testing.T) {
	for _, tc := range []struct {
		by   string
		top  int
		want string
	}{
		{"project", 1, "/p1 $9.00; 2 more $3.00; total $12.00"},
		{"day", 1, "2 earlier $10.00; 2026-12-05 $2.00; total $12.00"},
		{"project", 2, "/p1 $9.00; /p2 $2.00; /p0 $1.00; total $12.00"}, // "1 more" would save nothing
	} {
		if got := costColumn(report(t, tc.by, ingest.Filter{}, days(1, 9, 2)...), tc.top); got != tc.want {
			t.Errorf("by %s, top %d: %s\nwant %s", tc.by, tc.top, got, tc.want)
		}
	}
}

func TestReadingOnlyUsageChangesNothing(t *testing.T) {
	lean := scan("../../testdata/recordings", ingest.UsageOnly)
	full := scan("../../testdata/recordings", ingest.Everything)
	for _, by := range spend.Dimensions() {
		if got, want := New(lean, by), New(full, by); len(got.Groups) == 0 ||
			!reflect.DeepEqual(got.sections(Layout{}), want.sections(Layout{})) || !reflect.DeepEqual(got.Savings, want.Savings) || got.Usage.Turns != want.Usage.Turns ||
			!slices.Equal(got.Notes(), want.Notes()) {
			t.Errorf("by %s: %v\nwant %v", by, got.sections(Layout{}), want.sections(Layout{}))
		}
	}
}
