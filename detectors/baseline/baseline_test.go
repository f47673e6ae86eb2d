package baseline

import (
	"maps"
	"strings"
	"testing"
	"time"

	"hushlint/detectors"
)

func lastNight(t *testing.T) *Baseline {
	t.Helper()
	b, err := Parse([]byte(`{"schema": 1, "findings": [{"id": "a", "cause_id": "cause-a"}, {"id": "b", "cause_id": "cause-b"}],
		"earlier": {"90-days": "2026-10-02", "91-days": "2026-10-01"}}`), time.Date(2026, 12, 31, 3, 0, 0, 0, time.UTC))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestKnowsAnEventByItsIDAndAConditionByItsCause(t *testing.T) {
	standing := detectors.Finding{Standing: true}
	for finding, want := range map[*detectors.Reported]bool{
		{ID: "a"}:                       true,
		{ID: "90-days"}:                 true,
		{ID: "new", CauseID: "cause-a"}: false,
		{ID: "new", CauseID: "cause-a", Finding: standing}: true,
		{ID: "new", CauseID: "other", Finding: standing}:   false,
	} {
		if got := lastNight(t).Knows(finding); got != want || (*Baseline)(nil).Knows(finding) {
			t.Errorf("%+v: got %v", finding, got)
		}
	}
}

func TestCarriesOverWhatIsNotListedFor90Days(t *testing.T) {
	got := lastNight(t).CarryOver([]*detectors.Reported{{ID: "a", CauseID: "cause-a"}})
	if want := map[string]string{"b": "2026-12-31", "cause-b": "2026-12-31", "90-days": "2026-10-02"}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestParseRefusesWhatIsNoAudit(t *testing.T) {
	for text, want := range map[string]string{
		`id,detector`:                   "it is not a report",
		`{"schema": 1, "groups": []}`:   "no findings",
		`{"findings": []}`:              "no schema",
		`{"schema": 2, "findings": []}`: "newer hushlint",
	} {
		if _, err := Parse([]byte(text), time.Time{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
