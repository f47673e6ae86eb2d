package reports

import (
	"cmp"
	"slices"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
)

// A Group is findings that share a row. Its first is its worst.
type Group []*Finding

// Sessions is the number of sessions that the group's findings are in.
func (g Group) Sessions() int {
	sessions := map[redact.Text]bool{}
	for _, f := range g {
		sessions[f.SessionID] = true
	}
	return len(sessions)
}

// Label says what a cause's findings share, and how many they are.
func (g Group) Label() redact.Text {
	label := g[0].Subject
	switch g[0].Source.Detector.Grouping {
	case detectors.BySession:
		label = "session " + units.ShortID(g[0].SessionID)
	case detectors.AsOne:
		label = "in " + units.Count(g.Sessions(), "session")
	}
	if g[0].Person != "" && g[0].Source.Detector.Grouping != detectors.AsOne {
		label = redact.TrimSuffix(g[0].Person+": "+label, ": ")
	}
	if len(g) > 1 {
		label = "×" + units.Number(len(g)) + " " + label
	}
	return label
}

// ByDetector groups the new findings, the worst and largest group first.
func (l Findings) ByDetector() []Group {
	return groupBy(l.New, func(f *Finding) string { return string(f.Detector) })
}

// Causes groups the new findings that one change would fix, the worst and largest group first.
func (l Findings) Causes() []Group {
	return groupBy(l.New, func(f *Finding) string {
		switch f.Source.Detector.Grouping {
		case detectors.BySession:
			return string(f.Detector + f.SessionID)
		case detectors.AsOne:
			return string(f.Detector)
		}
		return f.CauseID
	})
}

// WorstCauses picks up to n causes, a second one of a detector only after the first of each.
func (l Findings) WorstCauses(n int) []Group {
	var first, rest []Group
	seen := map[redact.Text]bool{}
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
