package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"hushlint/detectors"
	"hushlint/detectors/units"
	"hushlint/ingest/redact"
)

// A View says which findings a report shows.
type View struct {
	Hints       bool // also the findings that are only possible
	MinSeverity detectors.Severity
	Baseline    *Baseline // nil for none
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
	for _, found := range result.Findings {
		switch {
		case found.Confidence == detectors.Possible && !view.Hints:
			list.Hidden.Hints++
		case found.Severity < view.MinSeverity:
			list.Hidden.BelowSeverity++
		default:
			f := NewFinding(found, policy)
			list.All = append(list.All, f)
			if f.New = !view.Baseline.knows(found); f.New {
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
func (l Findings) Verdict() string {
	noun := "finding"
	if l.Hidden.Known > 0 {
		noun = "new finding"
	}
	if len(l.New) == 0 {
		return "No " + noun + "s"
	}
	var counts []string
	for s := detectors.High; s >= detectors.Low; s-- {
		if n := l.CountAtLeast(s) - l.CountAtLeast(s+1); n > 0 {
			counts = append(counts, units.Number(n)+" "+s.String())
		}
	}
	return units.Count(len(l.New), noun) + ": " + strings.Join(counts, ", ")
}

// Notes says what is not shown, and how to see it.
func (h Hidden) Notes() []string {
	var parts []string
	for _, part := range []struct {
		count int
		why   string
	}{
		{h.Known, "known from the baseline"},
		{h.Hints, "only possible (--all shows them)"},
		{h.BelowSeverity, "below --min-severity"},
		{h.Ignored, "ignored by the configuration"},
	} {
		if part.count > 0 {
			parts = append(parts, units.Number(part.count)+" "+part.why)
		}
	}
	if len(parts) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Findings not shown: %s.", strings.Join(parts, ", "))}
}

// A Group is findings that share a row. Its first is its worst.
type Group []*Finding

// Sessions is the number of sessions that the group's findings are in.
func (g Group) Sessions() int {
	sessions := map[string]bool{}
	for _, f := range g {
		sessions[f.SessionID] = true
	}
	return len(sessions)
}

// ByDetector groups the new findings, the worst and largest group first.
func (l Findings) ByDetector() []Group {
	return groupBy(l.New, func(f *Finding) string { return f.Detector })
}

// Causes groups the new findings that one change would fix, the worst and largest group first.
func (l Findings) Causes() []Group {
	return groupBy(l.New, func(f *Finding) string {
		switch f.Source.Detector.Grouping {
		case detectors.BySession:
			return f.Detector + f.SessionID
		case detectors.AsOne:
			return f.Detector
		}
		return f.CauseID
	})
}

func groupBy(findings []*Finding, keyOf func(*Finding) string) []Group {
	var groups []Group
	index := map[string]int{}
	for _, f := range findings {
		key := keyOf(f)
		if _, ok := index[key]; !ok {
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], f)
	}
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Or(cmp.Compare(b[0].Source.Severity, a[0].Source.Severity), len(b)-len(a))
	})
	return groups
}

// WorstCauses picks up to n causes, a second one of a detector only after the first of each.
func (l Findings) WorstCauses(n int) []Group {
	var first, rest []Group
	seen := map[string]bool{}
	for _, cause := range l.Causes() {
		if seen[cause[0].Detector] {
			rest = append(rest, cause)
		} else {
			first = append(first, cause)
		}
		seen[cause[0].Detector] = true
	}
	causes := slices.Concat(first, rest)
	return causes[:min(n, len(causes))]
}

// Label says what a cause's findings share, and how many they are.
func (g Group) Label() string {
	label := g[0].Subject
	switch g[0].Source.Detector.Grouping {
	case detectors.BySession:
		label = "session " + ShortID(g[0].SessionID)
	case detectors.AsOne:
		label = "in " + units.Count(g.Sessions(), "session")
	}
	if g[0].Person != "" && g[0].Source.Detector.Grouping != detectors.AsOne {
		label = g[0].Person + ": " + label
	}
	if len(g) > 1 {
		label = "×" + units.Number(len(g)) + " " + label
	}
	return label
}

// ShortID is as much of a session's id as `show` needs.
func ShortID(id string) string { return fmt.Sprintf("%.8s", id) }
