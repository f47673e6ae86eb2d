package cost

import (
	"cmp"
	"fmt"
	"slices"

	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports/screen"
)

// A section is a table under a heading, for a terminal and for Markdown alike.
type section struct {
	title   string
	columns []screen.Column
	rows    [][]string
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

func number(title string) screen.Column { return screen.Column{Title: title, Number: true} }

// detail is a number that a narrow terminal can do without.
func detail(title string) screen.Column {
	return screen.Column{Title: title, Number: true, Optional: true}
}

// A line is one row of the two tables of groups.
type line struct {
	label string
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
func (r *Report) groupColumns(total string) []screen.Column {
	const recognisable = 22 // a session's short id and two words, or a path's last two folders
	return []screen.Column{
		{Title: r.By, Elastic: true, MinWidth: recognisable, KeepEnd: r.By == spend.ByProject},
		number(total), number("% read"), detail("cache read"), detail("cache write"), detail("output"), detail("input"),
	}
}

func (r *Report) tokenSection(lines []line) section {
	s := section{title: "Tokens by " + r.By, columns: r.groupColumns("tokens")}
	for _, l := range lines {
		s.rows = append(s.rows, []string{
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
		row := []string{
			l.label, l.CostUSD.String(), units.Percent(l.CacheReadCostShare),
			l.CacheReadCostUSD.String(), l.CacheWriteCostUSD.String(), l.OutputCostUSD.String(), l.InputCostUSD.String(),
			l.WebSearchCostUSD.String(),
		}
		switch {
		case l.UnpricedTokens > 0 && l.CostUSD == 0:
			row = []string{l.label, "unpriced", "", "", "", "", "", ""}
		case l.UnpricedTokens > 0:
			row[1] += "+"
		}
		s.rows = append(s.rows, row[:len(s.columns)])
	}
	return s
}

func (r *Report) label(g *spend.Group) string {
	if g.Session != nil {
		return sessionLabel(g.Key, g.Session)
	}
	return cmp.Or(g.Key, r.dimension.Blank)
}

func sessionLabel(id string, s *spend.Session) string {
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
		s.rows = append(s.rows, []string{m.Month, units.Number(m.ActiveDays), m.MedianUSD.String(), m.HighestUSD.String(), m.CostUSD.String()})
	}
	return s
}

func (r *Report) rereadingSection() section {
	s := section{
		title: fmt.Sprintf("Re-reading: an estimated %s went to context past %s tokens",
			r.Rereading.ExcessUSD, units.Number(r.Rereading.ContextTokens)),
		columns: []screen.Column{{Title: "session", Elastic: true}, detail("cost"), number("cache read"), number("excess")},
	}
	if r.Rereading.ExcessUSD == 0 {
		s.title, s.columns = "Re-reading: the sessions that spent the most", s.columns[:3]
	}
	for _, l := range r.Rereading.Sessions {
		s.rows = append(s.rows, []string{sessionLabel(l.SessionID, l.Session), l.CostUSD.String(), l.CacheReadUSD.String(), l.ExcessUSD.String()}[:len(s.columns)])
	}
	return s
}

func (r *Report) instructionSection() section {
	all := r.Instructions
	s := section{
		title:   fmt.Sprintf("Always-loaded instructions: an estimated %s", all.CostUSD),
		columns: []screen.Column{{Title: "project", Elastic: true, KeepEnd: true}, number("tokens"), detail("requests"), number("cost")},
	}
	for _, p := range all.Projects[:min(len(all.Projects), spend.Leaders)] {
		s.rows = append(s.rows, []string{cmp.Or(p.Project, spend.NoProject), units.Number(p.Tokens), units.Number(p.Responses), p.CostUSD.String()})
	}
	return s
}

func (r *Report) rebuildSection() section {
	s := section{
		title:   fmt.Sprintf("Caches rebuilt after a pause: an estimated %s extra", r.Rebuilds.ExtraUSD),
		columns: []screen.Column{{Title: "pause"}, number("times"), detail("tokens"), number("extra")},
	}
	add := func(pause string, c spend.RebuildCost) {
		if c.Count > 0 {
			s.rows = append(s.rows, []string{pause, units.Number(c.Count), units.Number(c.Tokens), c.ExtraUSD.String()})
		}
	}
	add("5 to 60 minutes", r.Rebuilds.WithinHour)
	add("over an hour", r.Rebuilds.AfterHour)
	return s
}
