package reports

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"hushlint/detectors"
	"hushlint/detectors/baseline"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
)

var start = time.Date(2026, 12, 1, 10, 0, 0, 0, time.UTC)

// team reads one session of each person, begun that many days after the start.
func team(t *testing.T, filter ingest.Filter, days map[string]int) *Input {
	t.Helper()
	var roots []source.Root
	for person, day := range days {
		s := ingesttest.NewSession(person, ingesttest.Options{Start: start.AddDate(0, 0, day)})
		s.Prompt("Go.")
		s.Say("Done.")
		roots = append(roots, source.ParseRoot(person+"="+ingesttest.TempDir(t, s), nil))
	}
	in := &Input{Listing: source.Discover(roots, time.Time{}), Filter: filter, Zone: time.UTC, Now: start.AddDate(0, 0, 5)}
	in.Corpus = ingest.Scan(in.Listing.Sources, ingest.Options{}, func(*ingest.Session) {})
	return in
}

// found makes a finding of each text: a detector, a cause and a severity from 0 (info) to 3, with "?" after a hint.
func found(in *Input, texts ...string) *detectors.Result {
	result := &detectors.Result{}
	for i, text := range texts {
		f := &detectors.Reported{IDs: detectors.IDs{ID: fmt.Sprint(i), CauseID: text[:2]}, Detector: &detectors.Detector{Name: text[:1]}}
		f.Severity = detectors.Info + detectors.Severity(text[2]-'0')
		if f.Session = in.Corpus.Sessions[0]; strings.HasSuffix(text, "?") {
			f.Confidence = detectors.Possible
		}
		result.Findings = append(result.Findings, f)
	}
	return result
}

func TestEveryHiddenFindingIsCounted(t *testing.T) {
	in := team(t, ingest.Filter{}, map[string]int{"a": 0})
	result := found(in, "ax3", "ax3?", "bx2", "cx1")
	for view, want := range map[View]string{
		{}:                              "3 findings: 1 high, 1 medium, 1 low {1 0 0 0 0}",
		{Hints: true}:                   "4 findings: 2 high, 1 medium, 1 low {0 0 0 0 0}",
		{MinSeverity: detectors.Medium}: "2 findings: 1 high, 1 medium {1 1 0 0 0}",
	} {
		if list := NewFindings(result, view, in.Policy); fmt.Sprint(list.Verdict(), " ", list.Hidden) != want {
			t.Errorf("%+v: got %s %v, want %s", view, list.Verdict(), list.Hidden, want)
		}
	}
}

func TestInfoIsCountedButListedOnlyOnRequest(t *testing.T) {
	in := team(t, ingest.Filter{}, map[string]int{"a": 0})
	for view, want := range map[View]string{
		{}:                           "1 finding: 1 medium (and 2 info), 3 in JSON",
		{Info: true}:                 "3 findings: 1 medium, 2 info, 3 in JSON",
		{MinSeverity: detectors.Low}: "1 finding: 1 medium, 1 in JSON",
		{Hints: true, Info: true}:    "4 findings: 1 high, 1 medium, 2 info, 4 in JSON",
	} {
		list := NewFindings(found(in, "cx3?", "ax2", "ax0", "bx0"), view, in.Policy)
		if got := fmt.Sprintf("%s, %d in JSON", list.Verdict(), len(list.All)); got != want || list.Failing(detectors.Low) != 1 {
			t.Errorf("%+v: got %q and %d failing, want %q and 1", view, got, list.Failing(detectors.Low), want)
		}
	}
}

func TestSummaryCountsInfoInItsOwnColumn(t *testing.T) {
	in := team(t, ingest.Filter{}, map[string]int{"a": 0})
	_, rows := NewFindings(found(in, "ax2", "ax0", "ay0", "bx0"), View{}, in.Policy).detectorTable(func(f *Finding) redact.Text { return f.Severity })
	if got, want := fmt.Sprint(rows), "[[medium a 1 2 ] [info b 0 1 ]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryHighCauseLeadsAndThenEachDetectorHasATurn(t *testing.T) {
	in := team(t, ingest.Filter{}, map[string]int{"a": 0})
	list := NewFindings(found(in, "ax3", "ay3", "ay3", "bx2", "by2", "cx1"), View{}, in.Policy)
	for n, want := range map[int]string{1: "ay×2 ax×1 3", 4: "ay×2 ax×1 bx×1 cx×1 1", 9: "ay×2 ax×1 bx×1 by×1 cx×1 0"} {
		causes, left := list.New.Leading(n)
		var got string
		for _, cause := range causes {
			got += fmt.Sprint(cause[0].CauseID, "×", len(cause), " ")
		}
		if got += fmt.Sprint(left); got != want {
			t.Errorf("%d: got %q, want %q", n, got, want)
		}
	}
}

func TestACauseHasOneFixAndACommandOneRow(t *testing.T) {
	in := team(t, ingest.Filter{}, map[string]int{"a": 0})
	result := found(in, "aw2", "ax2", "ay2", "az2")
	for i, f := range result.Findings {
		f.Detector.Grouping, f.Subject, f.Message, f.Line = detectors.BySession, "/app/f"+units.Digits(i), "changed f"+units.Digits(i), i/2
	}
	result.Findings[3].Fix = "another"
	var got [][]redact.Text
	for _, cause := range NewFindings(result, View{}, in.Policy).New.Causes() {
		var rows []redact.Text
		for _, row := range cause.Rows() {
			rows = append(rows, row.Message())
		}
		got = append(got, rows)
	}
	if want := `[["changed f0; likewise f1" "changed f2"] ["changed f3"]]`; fmt.Sprintf("%q", got) != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestAReportIsTheNextBaseline(t *testing.T) {
	in := team(t, ingest.Filter{}, map[string]int{"a": 0})
	known := baseline.Empty(baseline.Night{Now: start})
	for night, tc := range []struct {
		findings []string
		want     redact.Text
	}{
		{[]string{"ax3"}, "1 finding: 1 high"},
		{nil, "No findings"},
		{[]string{"ax3", "bx1"}, "1 new finding: 1 low"}, // the first is remembered through the clean night
	} {
		audit := NewAudit(in, found(in, tc.findings...), View{Baseline: known})
		var text strings.Builder
		err := audit.WriteJSON(&text)
		if err == nil {
			known, err = baseline.Parse([]byte(text.String()), start, baseline.Night{Now: start})
		}
		if err != nil || audit.Verdict() != tc.want {
			t.Fatalf("night %d: got %q (%v), want %q", night, audit.Verdict(), err, tc.want)
		}
	}
}

func TestAPersonWhoseTranscriptsStoppedIsQuiet(t *testing.T) {
	in := team(t, ingest.Filter{}, map[string]int{"away": 0, "weekend": 2, "working": 5})
	for _, p := range NewAudit(in, found(in), View{}).People {
		if p.Quiet != (p.Name == "away") || p.Sessions != 1 || p.CostUSD == 0 {
			t.Errorf("got %+v", p)
		}
	}
}

func TestHeadlineSaysWhatWasRead(t *testing.T) {
	for filter, want := range map[ingest.Filter]string{
		{}:                             "records), 2026-12-01 to 2026-12-03.",
		{Person: "b"}:                  "Read 1 session (picked from 2), 2026-12-03.",
		{Until: start.Add(-time.Hour)}: "No sessions match the time window until 2026-12-01 09:00.",
	} {
		if got := NewIntake(team(t, filter, map[string]int{"a": 0, "b": 2})).Headline(); !strings.HasSuffix(string(got), want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
