package cost

import (
	"cmp"
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports/screen"
)

// A section is a table under a heading, for a terminal and for Markdown alike.
type section struct {
	title   redact.Text
	columns []screen.Column
	rows    [][]redact.Text
}

// sections lays the report out, with at most top groups unless top is 0.
func (r *Report) sections(top int) []section {
	if r.Usage.Responses == 0 {
		return nil
	}
	lines := r.lines(top)
	return slices.DeleteFunc([]section{
		r.dollarSection(lines), r.tokenSection(lines), r.monthSection(), r.rereadingSection(), r.instructionSection(), r.rebuildSection(),
	}, func(s section) bool { return len(s.rows) == 0 })
}

func number(title redact.Text) screen.Column { return screen.Column{Title: title, Number: true} }

// detail is a number that a narrow terminal can do without.
func detail(title redact.Text) screen.Column {
	return screen.Column{Title: title, Number: true, Optional: true}
}

// A line is one row of the two tables of groups.
type line struct {
	label redact.Text
	spend.Figures
}

// lines lists the latest periods or the dearest groups, the sum of the rest, and the total.
func (r *Report) lines(top int) (lines []line) {
	shown, folded := r.Groups, r.folded(top)
	if len(folded) > 0 && r.dimension.IsPeriod() {
		shown, lines = shown[len(folded):], []line{{units.Number(len(folded)) + " earlier", spend.Total(folded)}}
		folded = nil
	}
	for _, g := range shown[:len(shown)-len(folded)] {
		lines = append(lines, line{r.label(g), g.Figures})
	}
	if len(folded) > 0 {
		lines = append(lines, line{units.Number(len(folded)) + " more", spend.Total(folded)})
	}
	if len(r.Groups) > 1 {
		lines = append(lines, line{"total", r.Usage.Figures})
	}
	return lines
}

// folded is the groups that share one row. A single group never does.
func (r *Report) folded(top int) []*spend.Group {
	switch n := len(r.Groups); {
	case top == 0 || n <= top+1:
		return nil
	case r.dimension.IsPeriod():
		return r.Groups[:n-top]
	}
	return r.Groups[top:]
}

// groupColumns has the kinds that are usually smallest last, where a narrow terminal drops them.
func (r *Report) groupColumns(total redact.Text) []screen.Column {
	const recognisable = 22 // a session's short id and two words, or a path's last two folders
	return []screen.Column{
		{Title: r.By, Elastic: true, MinWidth: recognisable, KeepEnd: r.By == spend.ByProject},
		number(total), number("% read"), detail("cache read"), detail("cache write"), detail("output"), detail("input"),
	}
}

func (r *Report) tokenSection(lines []line) section {
	s := section{title: "Tokens by " + r.By, columns: r.groupColumns("tokens")}
	for _, l := range lines {
		s.rows = append(s.rows, []redact.Text{
			l.label, units.Number(l.TotalTokens), units.Percent(l.CacheReadTokenShare),
			units.Number(l.CacheReadTokens), units.Number(l.CacheWriteTokens), units.Number(l.OutputTokens), units.Number(l.InputTokens),
		})
	}
	return s
}

func (r *Report) dollarSection(lines []line) section {
	s := section{title: "Cost by " + r.By, columns: r.groupColumns("cost")}
	if r.Usage.WebSearches > 0 {
		s.columns = append(s.columns, detail("searches"))
	}
	for _, l := range lines {
		row := []redact.Text{
			l.label, l.CostUSD.Text(), units.Percent(l.CacheReadCostShare),
			l.CacheReadCostUSD.Text(), l.CacheWriteCostUSD.Text(), l.OutputCostUSD.Text(), l.InputCostUSD.Text(),
			l.WebSearchCostUSD.Text(),
		}
		switch {
		case l.UnpricedTokens > 0 && l.CostUSD == 0:
			row = []redact.Text{l.label, "unpriced", "", "", "", "", "", ""}
		case l.UnpricedTokens > 0:
			row[1] += "+"
		}
		s.rows = append(s.rows, row[:len(s.columns)])
	}
	return s
}

func (r *Report) label(g *spend.Group) redact.Text {
	if g.Session != nil {
		return sessionLabel(g.Key, g.Session)
	}
	return cmp.Or(g.Key, r.dimension.Blank)
}

func sessionLabel(id redact.Text, s *spend.Session) redact.Text {
	label := units.ShortID(id) + " "
	if s.Person != "" {
		label += s.Person + ": "
	}
	return label + cmp.Or(s.Title, s.Project)
}

func (r *Report) monthSection() section {
	s := section{title: "Daily cost, on days with any use", columns: []screen.Column{
		{Title: "month"}, number("days"), number("median"), number("highest"), detail("total"),
	}}
	for _, m := range r.Months {
		s.rows = append(s.rows, []redact.Text{m.Month, units.Number(m.ActiveDays), m.MedianUSD.Text(), m.HighestUSD.Text(), m.CostUSD.Text()})
	}
	return s
}

func (r *Report) rereadingSection() section {
	s := section{
		title: redact.Sprintf("Re-reading: an estimated %s went to context past %s tokens",
			r.Rereading.ExcessUSD.Text(), units.Number(r.Rereading.ContextTokens)),
		columns: []screen.Column{{Title: "session", Elastic: true}, detail("cost"), number("cache read"), number("excess")},
	}
	if r.Rereading.ExcessUSD == 0 {
		s.title, s.columns = "Re-reading: the sessions that spent the most", s.columns[:3]
	}
	for _, l := range r.Rereading.Sessions {
		s.rows = append(s.rows, []redact.Text{sessionLabel(l.SessionID, l.Session), l.CostUSD.Text(), l.CacheReadUSD.Text(), l.ExcessUSD.Text()}[:len(s.columns)])
	}
	return s
}

func (r *Report) instructionSection() section {
	all := r.Instructions
	s := section{
		title:   redact.Sprintf("Always-loaded instructions: an estimated %s", all.CostUSD.Text()),
		columns: []screen.Column{{Title: "project", Elastic: true, KeepEnd: true}, number("tokens"), detail("requests"), number("cost")},
	}
	for _, p := range all.Projects[:min(len(all.Projects), spend.Leaders)] {
		s.rows = append(s.rows, []redact.Text{cmp.Or(p.Project, spend.NoProject), units.Number(p.Tokens), units.Number(p.Responses), p.CostUSD.Text()})
	}
	return s
}

func (r *Report) rebuildSection() section {
	s := section{
		title:   redact.Sprintf("Caches rebuilt after a pause: an estimated %s extra", r.Rebuilds.ExtraUSD.Text()),
		columns: []screen.Column{{Title: "pause"}, number("times"), detail("tokens"), number("extra")},
	}
	add := func(pause redact.Text, c spend.RebuildCost) {
		if c.Count > 0 {
			s.rows = append(s.rows, []redact.Text{pause, units.Number(c.Count), units.Number(c.Tokens), c.ExtraUSD.Text()})
		}
	}
	add("5 to 60 minutes", r.Rebuilds.WithinHour)
	add("over an hour", r.Rebuilds.AfterHour)
	return s
}
