package baseline

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"hushlint/detectors"
)

func lastNight(t *testing.T) *Baseline {
	t.Helper()
	b, err := Parse([]byte(`{"schema": 1, "findings": [
		{"id": "a", "cause_id": "cause-a", "severity": "medium"},
		{"id": "b", "cause_id": "cause-b", "severity": "high", "confidence": "possible"}],
		"earlier": {"90-days": "2026-10-02", "91-days": "2026-10-01", "was-low": "2026-10-01"},
		"earlier_severity": {"was-low": "low"}}`), time.Time{}, Night{Now: time.Date(2026, 12, 31, 3, 0, 0, 0, time.UTC)})
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func event(id, cause string, severity detectors.Severity) *detectors.Reported {
	return &detectors.Reported{IDs: detectors.IDs{ID: id, CauseID: cause}, Finding: detectors.Finding{Severity: severity}}
}

func condition(id, cause string, severity detectors.Severity) *detectors.Reported {
	f := event(id, cause, severity)
	f.Standing = true
	return f
}

func TestKnowsAnEventByItsIDAndAConditionByItsCauseUntilItWorsens(t *testing.T) {
	for finding, want := range map[*detectors.Reported]bool{
		event("a", "", detectors.Low):                 true,
		event("a", "", detectors.Medium):              true,
		event("a", "", detectors.High):                false,
		event("b", "", detectors.Low):                 false, // it was only a hint
		event("90-days", "", detectors.High):          true,  // its severity was not kept
		event("was-low", "", detectors.Medium):        false,
		event("new", "cause-a", detectors.Medium):     false,
		condition("new", "cause-a", detectors.Medium): true,
		condition("new", "cause-a", detectors.High):   false,
		condition("new", "other", detectors.Medium):   false,
	} {
		if got := lastNight(t).Knows(finding); got != want || (*Baseline)(nil).Knows(finding) {
			t.Errorf("%+v: got %v", finding, got)
		}
	}
}

func TestCarriesOverWhatIsStillFoundAndTheRestFor90Days(t *testing.T) {
	listed := event("a", "cause-a", detectors.Medium)
	found := []*detectors.Reported{listed, event("was-low", "", detectors.High), event("never-shown", "", detectors.Low)}
	m := lastNight(t).CarryOver(found, found[:1])
	const want = "map[90-days:2026-10-02 b:2026-12-31 cause-b:2026-12-31 was-low:2026-12-31] map[b:possible cause-b:possible was-low:low]"
	if got := fmt.Sprint(m.Earlier, m.EarlierSeverity); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestParseRefusesWhatIsNoAudit(t *testing.T) {
	for text, want := range map[string]string{
		"\n":                            "it is empty",
		"{\n\"schema\": \"1\"}":         "line 2: schema cannot be a JSON string",
		"{\n\n,}":                       "line 3: invalid character",
		`id,detector`:                   "it is not a report",
		`{"schema": 1, "groups": []}`:   "no findings",
		`{"findings": []}`:              "no schema",
		`{"schema": 2, "findings": []}`: "newer hushlint",
	} {
		if _, err := Parse([]byte(text), time.Time{}, Night{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
