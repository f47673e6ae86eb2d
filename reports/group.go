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

// Count is the number of the group's findings that have a severity.
func (g Group) Count(severity detectors.Severity) int {
	return g.count(func(f *detectors.Reported) bool { return f.Severity == severity })
}

func (g Group) count(fits func(*detectors.Reported) bool) (n int) {
	for _, f := range g {
		if fits(f.Source) {
			n++
		}
	}
	return n
}

// Sessions is the number of sessions that the group's findings are in.
func (g Group) Sessions() int {
	return len(g.distinct(func(f *Finding) redact.Text { return f.SessionID }))
}

// People names those whose findings these are, the owner of the worst first.
func (g Group) People() []redact.Text {
	return g.distinct(func(f *Finding) redact.Text { return f.Person })
}

// Projects lists the projects that the findings are in, that of the worst first.
func (g Group) Projects() []redact.Text {
	return g.distinct(func(f *Finding) redact.Text { return f.Project })
}

func (g Group) distinct(field func(*Finding) redact.Text) (values []redact.Text) {
	seen := map[redact.Text]bool{"": true}
	for _, f := range g {
		if value := field(f); !seen[value] {
			values, seen[value] = append(values, value), true
		}
	}
	return values
}

// Label says what a cause's findings share, whose they are, and how many.
func (g Group) Label() redact.Text {
	label := g[0].Subject
	switch g[0].Source.Detector.Grouping {
	case detectors.BySession:
		label = "session " + units.ShortID(g[0].SessionID)
	case detectors.AsOne:
		label = "in " + units.Count(g.Sessions(), "session")
	}
	if people := g.People(); len(people) > 0 {
		label = redact.TrimSuffix(units.Some(people)+": "+label, ": ")
	}
	if len(g) > 1 {
		label = "×" + units.Number(len(g)) + " " + label
	}
	return label
}

// Rows joins the findings of a cause that one record gave, such as the files of one command. It keeps their order.
func (g Group) Rows() []Group {
	return partition(g, func(f *Finding) rowKey { return rowKey{causeOf(f), f.File, f.Line, f.Source.Severity} })
}

type rowKey struct {
	causeKey
	file     redact.Text
	line     int
	severity detectors.Severity
}

// Message says what happened in one of [Group.Rows].
func (g Group) Message() redact.Text {
	if len(g) == 1 {
		return g[0].Message
	}
	others := make([]redact.Text, len(g)-1)
	for i, f := range g[1:] {
		others[i] = cmp.Or(units.PathEnd(f.Subject, 1), "others")
	}
	return g[0].Message + "; likewise " + units.Some(others)
}

// ByDetector groups findings, the worst and largest group first.
func (g Group) ByDetector() []Group {
	return groupBy(g, func(f *Finding) redact.Text { return f.Detector })
}

// Causes groups the findings that one change would fix, the worst and largest group first.
func (g Group) Causes() []Group { return groupBy(g, causeOf) }

// A causeKey holds the fix, since a cause is shown with only one.
type causeKey struct {
	detector, fix, project redact.Text
	shared                 string
}

func causeOf(f *Finding) causeKey {
	key := causeKey{detector: f.Detector, fix: f.Fix, shared: f.CauseID}
	switch grouping := f.Source.Detector.Grouping; {
	case grouping == detectors.AsOne:
		key.shared = ""
	case grouping == detectors.BySession:
		key.shared = f.Source.Session.ID
	case f.Source.SubjectID == "":
	case f.Source.Standing: // one server or file, whoever meets it
		key.shared = f.Source.SubjectID
	default: // one hook or command in a project, wherever each person cloned that
		key.shared, key.project = f.Source.SubjectID, units.PathEnd(f.Project, 1)
	}
	return key
}

// Leading picks every high cause, and then others until there are n: a second one of a detector only after
// the first of each. It also returns how many causes are left.
func (g Group) Leading(n int) (causes []Group, left int) {
	var high, first, rest []Group
	seen := map[redact.Text]bool{}
	for _, cause := range g.Causes() {
		switch f := cause[0]; {
		case f.Source.Severity == detectors.High:
			high = append(high, cause)
		case seen[f.Detector]:
			rest = append(rest, cause)
		default:
			first = append(first, cause)
		}
		seen[cause[0].Detector] = true
	}
	causes = slices.Concat(high, first, rest)
	n = min(max(n, len(high)), len(causes))
	return worstFirst(causes[:n]), len(causes) - n
}

func groupBy[Key comparable](findings []*Finding, keyOf func(*Finding) Key) []Group {
	return worstFirst(partition(findings, keyOf))
}

func worstFirst(groups []Group) []Group {
	slices.SortStableFunc(groups, func(a, b Group) int {
		return cmp.Or(cmp.Compare(b[0].Source.Severity, a[0].Source.Severity), len(b)-len(a))
	})
	return groups
}

func partition[Key comparable](findings []*Finding, keyOf func(*Finding) Key) (groups []Group) {
	index := map[Key]int{}
	for _, f := range findings {
		key := keyOf(f)
		i, ok := index[key]
		if !ok {
			i, groups = len(groups), append(groups, nil)
			index[key] = i
		}
		groups[i] = append(groups[i], f)
	}
	return groups
}
