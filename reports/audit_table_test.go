package reports

import (
	"strings"
	"testing"

	"hushlint/detectors"
	"hushlint/ingest"
	"hushlint/reports/screen"
)

func TestAQuietNightFitsAScreenAndStillCountsEverything(t *testing.T) {
	in := team(t, ingest.Filter{Since: start.AddDate(0, 0, -2)}, map[string]int{"away": 0, "b": 5, "c": 5, "d": 5, "e": 5, "f": 5, "g": 5, "h": 5})
	result := found(in, "ax0", "bx0", "cx0", "dx0", "ex0", "fx0", "gx0", "hx0", "ix0", "jx2?")
	for i, f := range result.Findings {
		f.Detector = detectors.All[i]
		result.Coverage = append(result.Coverage, detectors.Coverage{Detector: f.Detector, Unknown: 1})
	}
	var text strings.Builder
	if err := NewAudit(in, result, View{}).WriteTable(&text, screen.Style{Width: 80}); err != nil {
		t.Fatal(err)
	}
	if rows := strings.Count(text.String(), "\n"); rows >= 24 {
		t.Errorf("it has %d rows:\n%s", rows, &text)
	}
	for _, want := range []string{"No findings to act on (9 info)", "1 " + detectors.All[8].Name, "not syncing: away.", "Cost: $", "not checkable"} {
		if !strings.Contains(strings.Join(strings.Fields(text.String()), " "), want) {
			t.Errorf("it lacks %q:\n%s", want, &text)
		}
	}
}
