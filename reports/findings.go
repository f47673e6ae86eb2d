package reports

import (
	"hushlint/detectors"
	"hushlint/detectors/baseline"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
)

// A View says which findings a report shows.
type View struct {
	Hints       bool // also the findings that are only possible
	MinSeverity detectors.Severity
	Baseline    *baseline.Baseline // nil for none
}

// Findings is the part that an audit and a check of a project have in common.
type Findings struct {
	All    []*Finding `json:"findings"` // worst first; with a baseline, the known ones too
	Hidden Hidden     `json:"hidden"`

	// New is what formats for people show: All, less what the baseline knows.
	New []*Finding `json:"-"`
}

// Hidden counts the findings that are not shown.
type Hidden struct {
	Hints         int `json:"possible"`
	BelowSeverity int `json:"below_min_severity"`
	Ignored       int `json:"ignored"`
	Known         int `json:"known"`
}

// NewFindings applies a view to what the detectors found.
func NewFindings(result *detectors.Result, view View, policy redact.Policy) Findings {
	list := Findings{All: make([]*Finding, 0, len(result.Findings)), Hidden: Hidden{Ignored: result.Ignored}}
	names := nameCache{policy, map[string]redact.Text{}}
	for _, found := range result.Findings {
		switch {
		case found.Confidence == detectors.Possible && !view.Hints:
			list.Hidden.Hints++
		case found.Severity < view.MinSeverity:
			list.Hidden.BelowSeverity++
		default:
			f := newFinding(found, names)
			f.New = !view.Baseline.Knows(found)
			list.All = append(list.All, f)
			if f.New {
				list.New = append(list.New, f)
			} else {
				list.Hidden.Known++
			}
		}
	}
	return list
}

// CountAtLeast is the number of new findings of a severity or worse.
func (l Findings) CountAtLeast(severity detectors.Severity) (n int) {
	for _, f := range l.New {
		if f.Source.Severity >= severity {
			n++
		}
	}
	return n
}

// Verdict counts the findings by severity, as in "3 findings: 1 high, 2 low".
func (l Findings) Verdict() redact.Text {
	noun := redact.Text("finding")
	if l.Hidden.Known > 0 {
		noun = "new finding"
	}
	if len(l.New) == 0 {
		return "No " + noun + "s"
	}
	return units.Count(len(l.New), noun) + ": " + units.Breakdown(l.Severities())
}

// Severities counts the new findings of each severity, the worst first.
func (l Findings) Severities() (tallies []units.Tally) {
	for s := detectors.High; s >= detectors.Low; s-- {
		tallies = append(tallies, units.Tally{Count: l.CountAtLeast(s) - l.CountAtLeast(s+1), Name: redact.Word(s)})
	}
	return tallies
}

// Notes says what is not shown, and how to see it.
func (h Hidden) Notes() []redact.Text {
	if h == (Hidden{}) {
		return nil
	}
	return []redact.Text{"Findings not shown: " + units.Breakdown([]units.Tally{
		{Count: h.Known, Name: "known from the baseline"},
		{Count: h.Hints, Name: "only possible (--all shows them)"},
		{Count: h.BelowSeverity, Name: "below --min-severity"},
		{Count: h.Ignored, Name: "ignored by the configuration"},
	}) + "."}
}
