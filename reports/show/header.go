package show

import (
	"cmp"
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports"
)

func (r *Report) title() redact.Text { return cmp.Or(r.Session.Title, "(untitled)") }

// A Fact is one line under the title.
type Fact struct{ Label, Text redact.Text }

func (r *Report) facts() []Fact {
	s := r.Session
	size := []redact.Text{units.Count(s.Turns, "turn"), units.Count(s.Calls, "tool call")}
	if len(r.Subagents) > 0 {
		size = append(size, units.Count(len(r.Subagents), "subagent"))
	}
	id, project := s.ID, s.Project
	if s.ForkedFrom != "" {
		id += ", forked from " + units.ShortID(s.ForkedFrom)
	}
	if s.Branch != "" && s.Branch != "HEAD" {
		project += " on " + s.Branch
	}
	if s.Person != "" {
		project += " (" + s.Person + ")"
	}
	return []Fact{
		{"session", id},
		{"project", cmp.Or(project, "unknown")},
		{"time", r.period() + "; " + redact.Join(size, ", ")},
		{"client", cmp.Or(s.Client, "unknown") + " with " + cmp.Or(redact.Join(s.Models, ", "), "no model's reply")},
		{"cost", r.cost()},
	}
}

func (r *Report) cost() redact.Text {
	u := r.Usage
	text := redact.Sprintf("%s at %s, %s of it cache reads", u.CostUSD.Text(), u.Basis(), units.Percent(u.CacheReadCostShare))
	if u.Client.Sessions > 0 && u.Client.ClientUSD.Text() != u.CostUSD.Text() {
		text += "; the client counts " + u.Client.ClientUSD.Text()
	}
	return text
}

func (r *Report) period() redact.Text {
	start, end := r.Session.Start.Minute(r.zone), r.Session.End.Minute(r.zone)
	if start == end {
		return start
	}
	return start + " to " + redact.TrimPrefix(end, r.Session.Start.Day(r.zone)+" ")
}

// where counts a detector's findings and names their first turns, as in "×3 in turns 1, 4".
func (r *Report) where(group reports.Group) redact.Text {
	const shown = 5
	var turns []int
	for _, f := range group {
		if turn := r.turnOf[f]; turn > 0 {
			turns = append(turns, turn)
		}
	}
	slices.Sort(turns)
	turns = slices.Compact(turns)
	var numbers []redact.Text
	for _, turn := range turns[:min(len(turns), shown)] {
		numbers = append(numbers, units.Digits(turn))
	}
	text := redact.Join(numbers, ", ")
	switch {
	case len(turns) > shown:
		text = redact.Sprintf("in turns %s and %s more", text, units.Digits(len(turns)-shown))
	case len(turns) > 1:
		text = "in turns " + text
	case len(turns) == 1:
		text = "in turn " + text
	}
	if len(group) > 1 {
		text = "×" + units.Number(len(group)) + " " + text
	}
	return text
}
