package comparison

import (
	"slices"

	"hushlint/detectors/compare"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports"
	"hushlint/reports/screen"
)

// verdict answers whether things got better. Groups have none.
func (r *Report) verdict() redact.Text {
	if r.Before == nil || r.Intake.Sessions == 0 {
		return ""
	}
	at := r.At.Minute(r.zone)
	if r.Before.TooFew || r.After.TooFew {
		return redact.Sprintf("Too few turns to tell: %s before %s and %s since. Each side needs %s.",
			units.Number(r.Before.Turns), at, units.Number(r.After.Turns), units.Number(compare.FewestTurns))
	}
	var parts []redact.Text
	for _, change := range []redact.Text{compare.Lower, compare.Higher} {
		var names []redact.Text
		for _, d := range r.Detectors {
			if d.Change == change {
				names = append(names, d.Name)
			}
		}
		if len(names) > 0 {
			parts = append(parts, "the rate is "+change+" for "+units.Some(names))
		}
	}
	if len(parts) == 0 {
		parts = []redact.Text{"no detector's rate has clearly changed"}
	}
	verdict := "Since " + at + ", " + redact.Join(parts, "; ") + "."
	if before, after := r.Before.CostPerTurnUSD, r.After.CostPerTurnUSD; before != nil && after != nil {
		verdict += redact.Sprintf(" A turn costs %s, against %s before.", after.Text(), before.Text())
	}
	return verdict
}

func (r *Report) figureSection() reports.Section {
	s := reports.Section{Title: "Before and after " + r.At.Minute(r.zone), Columns: []screen.Column{
		{Elastic: true}, screen.Number("before"), screen.Number("after"), screen.Detail("change"),
	}}
	row := func(title, change redact.Text, cell func(*compare.Side) redact.Text) {
		s.Rows = append(s.Rows, []redact.Text{title, cell(r.Before), cell(r.After), change})
	}
	row("sessions", "", func(s *compare.Side) redact.Text { return units.Number(s.Sessions) })
	row("turns", "", func(s *compare.Side) redact.Text { return units.Number(s.Turns) })
	row("findings", "", func(s *compare.Side) redact.Text { return units.Number(s.Findings) })
	row("high findings", "", func(s *compare.Side) redact.Text { return units.Number(s.High) })
	row("findings per 100 turns", "", func(s *compare.Side) redact.Text { return per100(s.Per100Turns, s.TooFew) })
	row("cost", "", func(s *compare.Side) redact.Text { return s.CostText() })
	for _, f := range habits() {
		var change redact.Text
		if before, after := f.value(r.Before), f.value(r.After); f.relative && before != nil && after != nil && f.text(*before) != f.text(0) {
			change = units.Change(*after / *before - 1)
		}
		row(f.title, change, f.of)
	}
	return s
}

func (r *Report) changeSection() reports.Section {
	s := reports.Section{Title: "Findings per 100 checkable turns", Columns: []screen.Column{
		{Title: "detector"}, screen.Number("before"), screen.Number("after"), {Title: "change"}, screen.Detail("findings"), screen.Detail("turns"),
	}}
	for _, d := range r.found() {
		s.Rows = append(s.Rows, []redact.Text{
			d.Name, rateText(*d.Before), rateText(*d.After), d.Change, pair(d.Before.Findings, d.After.Findings), pair(d.Before.Turns, d.After.Turns),
		})
	}
	return s
}

func pair(before, after int) redact.Text { return units.Number(before) + "→" + units.Number(after) }

// causeSections keeps a cause that could not have been seen on the other side apart from those that came or went.
func (r *Report) causeSections(top int) (sections []reports.Section) {
	for _, kind := range []struct {
		title, status redact.Text
		unseen        bool
	}{
		{"New causes", compare.New, false},
		{"Persisting causes", compare.Persisting, false},
		{"Gone causes", compare.Gone, false},
		{"New, but not checkable before", compare.New, true},
		{"Gone, but not checkable since", compare.Gone, true},
	} {
		causes := slices.DeleteFunc(slices.Clone(r.Causes), func(c compare.Cause) bool {
			return c.Status != kind.status || kind.unseen != (c.Status != compare.Persisting && c.Change == compare.Uncheckable)
		})
		shown, rest := leading(causes, top)
		s := reports.Section{Title: kind.title + ": " + units.Number(len(causes)) + rest, Columns: []screen.Column{
			{Title: "severity"}, {Title: "detector"}, {Title: "cause", Elastic: true}, screen.Number("findings"),
		}}
		if !kind.unseen {
			s.Columns = append(s.Columns, screen.Column{Title: "rate", Optional: true})
		}
		for _, c := range shown {
			row := []redact.Text{c.Severity, c.Detector, causeLabel(c), pair(c.Before.Findings, c.After.Findings), brief(c.Change)}
			s.Rows = append(s.Rows, row[:len(s.Columns)])
		}
		sections = append(sections, s)
	}
	return sections
}

// brief leaves the room to the cause.
func brief(change redact.Text) redact.Text {
	if change == compare.Lower || change == compare.Higher {
		return change
	}
	return "unclear"
}

func causeLabel(c compare.Cause) redact.Text {
	what := c.Subject
	if !redact.Contains(what, " ") {
		what = units.PathEnd(what, 2)
	}
	if what == "" && len(c.Projects) == 1 {
		what = "in " + units.PathEnd(c.Projects[0], 2)
	} else if what == "" {
		what = "in " + units.Count(len(c.Projects), "project")
	}
	switch len(c.People) {
	case 0:
		return what
	case 1:
		return c.People[0] + ": " + what
	}
	return units.Number(len(c.People)) + " people: " + what
}
