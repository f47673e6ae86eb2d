package reports

import (
	"slices"

	"hushlint/detectors"
	"hushlint/detectors/baseline"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
)

// A View says which findings a report shows.
type View struct {
	Hints       bool // also the findings that are only possible
	Info        bool // list the info findings, which are otherwise only counted
	Details     bool // list every finding, also those reported before
	MinSeverity detectors.Severity
	Baseline    *baseline.Baseline // nil for none
}

// Findings is the part that an audit and a check of a project have in common.
type Findings struct {
	All    []*Finding `json:"findings"` // worst first; with a baseline, the known ones too
	Hidden Hidden     `json:"hidden"`

	// New is what formats for people list: All, less what the baseline knows and what is only Noted.
	New Group `json:"-"`
	// Noted is the new info findings, unless the view lists them.
	Noted Group `json:"-"`
	// Before is the known findings that stay in the report: the high ones, or with details all that would be listed.
	Before Group `json:"-"`
}

// Hidden counts the findings that are not shown.
type Hidden struct {
	Hints         int `json:"possible"`
	BelowSeverity int `json:"below_min_severity"`
	Ignored       int `json:"ignored"`
	Known         int `json:"known"`
	Info          int `json:"-"` // JSON hides none
}

// NewFindings applies a view to what the detectors found.
func NewFindings(result *detectors.Result, view View, policy redact.Policy) Findings {
	list := Findings{All: make([]*Finding, 0, len(result.Findings)), Hidden: Hidden{Ignored: result.Ignored}}
	names := nameCache{policy, map[*ingest.SessionInfo]sessionNames{}}
	for _, found := range view.candidates(result) {
		switch {
		case view.hidesAsHint(found):
			list.Hidden.Hints++
		case found.Severity < view.MinSeverity:
			list.Hidden.BelowSeverity++
		default:
			list.add(newFinding(found, names), view)
		}
	}
	return list
}

func (v View) hidesAsHint(f *detectors.Reported) bool {
	return f.Confidence == detectors.Possible && !v.Hints
}

// candidates is the findings in the window, and the earlier ones that the baseline admits and the view would show.
func (v View) candidates(result *detectors.Result) []*detectors.Reported {
	late := slices.DeleteFunc(slices.Clone(result.Earlier), func(f *detectors.Reported) bool {
		return v.hidesAsHint(f) || f.Severity < v.MinSeverity || !v.Baseline.Admits(f)
	})
	if len(late) == 0 {
		return result.Findings
	}
	return slices.SortedFunc(slices.Values(append(late, result.Findings...)), detectors.Compare)
}

func (l *Findings) add(f *Finding, view View) {
	f.New, f.ReportedLate.Time = !view.Baseline.Knows(f.Source), view.Baseline.ReportedLate(f.Source)
	l.All = append(l.All, f)
	switch listed := f.Source.Severity > detectors.Info || view.Info; {
	case !f.New:
		l.Hidden.Known++
		if f.Source.Severity == detectors.High || listed && view.Details {
			l.Before = append(l.Before, f)
		}
	case listed:
		l.New = append(l.New, f)
	default:
		l.Noted = append(l.Noted, f)
		l.Hidden.Info++
	}
}

// Fresh is the findings that the baseline does not know, of every severity.
func (l Findings) Fresh() Group { return slices.Concat(l.New, l.Noted) }

// Failing is the number of new findings of a severity or worse. A hint fails no run.
func (l Findings) Failing(severity detectors.Severity) int {
	return l.New.count(func(f *detectors.Reported) bool { return f.Severity >= severity && f.Confidence != detectors.Possible })
}

// Verdict counts the findings by severity, as in "3 findings: 1 high, 2 low (and 40 info)".
func (l Findings) Verdict() redact.Text {
	noun := redact.Text("finding")
	if l.Hidden.Known > 0 {
		noun = "new finding"
	}
	switch listed, info := units.Count(len(l.New), noun)+": "+units.Breakdown(l.Severities()), units.Number(len(l.Noted)); {
	case len(l.New)+len(l.Noted) == 0:
		return "No " + noun + "s"
	case len(l.New) == 0:
		return "No " + noun + "s to act on (" + info + " info)"
	case len(l.Noted) == 0:
		return listed
	default:
		return listed + " (and " + info + " info)"
	}
}

// Severities counts the listed findings of each severity, the worst first. It has info only if any is listed.
func (l Findings) Severities() (tallies []units.Tally) {
	for s := detectors.High; s >= detectors.Info; s-- {
		if n := l.New.Count(s); n > 0 || s > detectors.Info {
			tallies = append(tallies, units.Tally{Count: n, Name: redact.Word(s)})
		}
	}
	return tallies
}

// oneByOne gives each finding its own heading: two with one subject are two places to change.
func (l Findings) oneByOne() []Group {
	return groupBy(l.New, func(f *Finding) string { return f.ID })
}

// notes says what is not shown, and what was not checked.
func (l Findings) notes(notChecked []redact.Text) []redact.Text {
	notes := l.Hidden.Notes()
	for _, what := range notChecked {
		notes = append(notes, "Not checked: "+what+".")
	}
	return notes
}

// Notes says what is not shown, and how to see it.
func (h Hidden) Notes() []redact.Text {
	if h == (Hidden{}) {
		return nil
	}
	return []redact.Text{"Findings not shown: " + units.Breakdown([]units.Tally{
		{Count: h.Known, Name: "known from the baseline"},
		{Count: h.Info, Name: "info (--min-severity info lists them)"},
		{Count: h.Hints, Name: "only possible (--all shows them)"},
		{Count: h.BelowSeverity, Name: "below --min-severity"},
		{Count: h.Ignored, Name: "ignored by the configuration"},
	}) + "."}
}
