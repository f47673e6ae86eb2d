// Package baseline remembers the findings of earlier reports, so that a nightly audit shows only what is new.
package baseline

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"time"

	"hushlint/detectors"
)

// newestSchema is that of the latest reports that Parse understands.
const newestSchema = 1

// memory is how long a baseline remembers a finding that reports no
// longer hold. A late sync stays known; a fault that returns much later is news.
const memory = 90 * 24 * time.Hour

// A Baseline is the findings of earlier reports. A nil one knows none and keeps none.
type Baseline struct {
	// lastSeen holds, by finding id and cause id, the date of the last report that had it.
	lastSeen map[string]string
	now      time.Time
}

// Empty is the baseline of a first night.
func Empty(now time.Time) *Baseline { return &Baseline{map[string]string{}, now} }

// Parse reads an earlier JSON report.
func Parse(text []byte, now time.Time) (*Baseline, error) {
	var report struct {
		Schema   int `json:"schema"`
		Findings []struct {
			ID      string `json:"id"`
			CauseID string `json:"cause_id"`
		} `json:"findings"`
		Earlier map[string]string `json:"earlier"`
	}
	if err := json.Unmarshal(text, &report); err != nil {
		return nil, fmt.Errorf("it is not a report from `hushlint audit --format json`: %w", err)
	}
	switch {
	case report.Schema > newestSchema:
		return nil, fmt.Errorf("it has schema %d, from a newer hushlint; update this one", report.Schema)
	case report.Schema == 0 || report.Findings == nil:
		return nil, errors.New("it is not a report from `hushlint audit --format json`: it has no schema or no findings")
	}
	b := Empty(now)
	maps.Copy(b.lastSeen, report.Earlier)
	today := now.UTC().Format(time.DateOnly)
	for _, f := range report.Findings {
		b.lastSeen[f.ID], b.lastSeen[f.CauseID] = today, today
	}
	return b, nil
}

// Knows reports whether an earlier report had the finding or, if it is a standing one, its cause.
func (b *Baseline) Knows(f *detectors.Reported) bool {
	return b != nil && (b.lastSeen[f.ID] != "" || f.Standing && b.lastSeen[f.CauseID] != "")
}

// CarryOver is what the next baseline must remember besides the findings it lists.
func (b *Baseline) CarryOver(listed []*detectors.Reported) map[string]string {
	if b == nil {
		return nil
	}
	earlier := maps.Clone(b.lastSeen)
	forgotten := b.now.Add(-memory).UTC().Format(time.DateOnly)
	maps.DeleteFunc(earlier, func(_, seen string) bool { return seen < forgotten })
	for _, f := range listed {
		delete(earlier, f.ID)
		delete(earlier, f.CauseID)
	}
	return earlier
}
