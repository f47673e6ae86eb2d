package spend

import (
	"cmp"
	"math"
	"time"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
)

// A Trend sets a period's cost beside that of the period of the same length before it.
type Trend struct {
	Previous Period `json:"previous"`
	Current  Period `json:"current"`
}

// A Period is a stretch of time and what it cost. Until itself is outside.
type Period struct {
	Since   units.Time `json:"since"`
	Until   units.Time `json:"until"`
	CostUSD USD        `json:"cost_usd"`
}

// PreviousStart is where the period before a filter's window begins, or zero if the window has no start.
func PreviousStart(window ingest.Filter, now time.Time) time.Time {
	if window.Since.IsZero() {
		return time.Time{}
	}
	return window.Since.Add(-max(cmp.Or(window.Until, now).Sub(window.Since), 0))
}

// Trend compares the window with the period before it. With no start to the window, it compares the last 30 days
// of use with the 30 before, or 7 or 1 where the transcripts do not reach that far. It is nil if the previous period
// cost nothing, or began before readSince, the start of what the scan read.
func (in Scope) Trend(now, readSince time.Time) *Trend {
	start, middle, end := PreviousStart(in.Filter, now), in.Filter.Since, cmp.Or(in.Filter.Until, now)
	if middle.IsZero() {
		start, middle, end = in.lastPeriods()
	}
	if start.IsZero() || start.Before(readSince) {
		return nil
	}
	trend := &Trend{Previous: in.period(start, middle), Current: in.period(middle, end)}
	if trend.Previous.CostUSD == 0 {
		return nil
	}
	return trend
}

func (in Scope) lastPeriods() (start, middle, end time.Time) {
	var first, last time.Time
	for r := range in.Responses() {
		if at := r.Time(); !at.IsZero() {
			if first.IsZero() || at.Before(first) {
				first = at
			}
			if at.After(last) {
				last = at
			}
		}
	}
	year, month, day := last.In(in.Zone).Date()
	end = time.Date(year, month, day+1, 0, 0, 0, 0, in.Zone)
	if until := in.Filter.Until; !until.IsZero() && until.Before(end) {
		end = until.In(in.Zone)
	}
	for _, days := range []int{30, 7, 1} {
		if start = end.AddDate(0, 0, -2*days); !first.IsZero() && first.Before(start.AddDate(0, 0, 1)) {
			return start, end.AddDate(0, 0, -days), end
		}
	}
	return time.Time{}, time.Time{}, time.Time{}
}

func (in Scope) period(since, until time.Time) Period {
	in.Filter.Since, in.Filter.Until = since, until
	p := Period{Since: units.Time{Time: since.UTC()}, Until: units.Time{Time: until.UTC()}}
	for r := range in.Responses() {
		p.CostUSD += USD(r.Cost().Total())
	}
	return p
}

// Change is the rise in cost as a share of the previous period's: -0.25 is a quarter less.
func (t *Trend) Change() float64 { return float64(t.Current.CostUSD/t.Previous.CostUSD) - 1 }

// Length words how long each period is.
func (t *Trend) Length() redact.Text {
	hours := int(math.Round(t.Current.Until.Sub(t.Current.Since.Time).Hours()))
	if hours < 48 {
		return units.Count(max(hours, 1), "hour")
	}
	return units.Count((hours+12)/24, "day")
}

// Sentence gives both costs and the change.
func (t *Trend) Sentence(zone *time.Location) redact.Text {
	return redact.Sprintf("%s in the %s from %s, against %s in the %s before (%s)", t.Current.CostUSD.Text(), t.Length(),
		t.Current.Since.Minute(zone), t.Previous.CostUSD.Text(), t.Length(), units.Change(t.Change()))
}
