package cost

import (
	"cmp"
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports"
	"hushlint/reports/screen"
)

// A Layout says how much of the report a table or Markdown shows.
type Layout struct {
	Top    int  // the most groups with a row of their own; 0 for all
	Tokens bool // also the table of each session's tokens
}

func (r *Report) sections(layout Layout) []reports.Section {
	if r.Usage.Responses == 0 {
		return nil
	}
	lines, tokens := r.lines(layout.Top), reports.Section{}
	if layout.Tokens || r.Groups[0].Session == nil {
		tokens = r.tokenSection(lines)
	}
	return []reports.Section{
		r.dollarSection(lines), tokens, r.monthSection(), r.rereadingSection(), r.instructionSection(), r.rebuildSection(),
	}
}

// A line is one row of the two tables of groups.
type line struct {
	labels []redact.Text // one for each dimension
	spend.Figures
}

// lines lists the latest periods or the dearest groups, the sum of the rest, and the total.
func (r *Report) lines(top int) (lines []line) {
	shown, folded := r.Groups, r.folded(top)
	if len(folded) > 0 && r.Dimensions[0].IsPeriod() {
		shown, lines = shown[len(folded):], []line{r.sumLine(units.Number(len(folded))+" earlier", spend.Total(folded))}
		folded = nil
	}
	for _, g := range shown[:len(shown)-len(folded)] {
		lines = append(lines, line{r.labels(g), g.Figures})
	}
	if len(folded) > 0 {
		lines = append(lines, r.sumLine(units.Number(len(folded))+" more", spend.Total(folded)))
	}
	if len(r.Groups) > 1 {
		lines = append(lines, r.sumLine("total", r.Usage.Figures))
	}
	return lines
}

func (r *Report) sumLine(label redact.Text, sum spend.Figures) line {
	return line{[]redact.Text{label, ""}[:len(r.Dimensions)], sum}
}

// folded is the groups that share one row. A single group never does.
func (r *Report) folded(top int) []*spend.Group {
	switch n := len(r.Groups); {
	case top == 0 || n <= top+1:
		return nil
	case r.Dimensions[0].IsPeriod():
		return r.Groups[:n-top]
	}
	return r.Groups[top:]
}

// groupColumns has the kinds that are usually smallest last, where a narrow terminal drops them.
func (r *Report) groupColumns(first ...screen.Column) (columns []screen.Column) {
	const recognisable = 22 // a session's short id and two words, or a path's last two folders
	for _, d := range r.Dimensions {
		columns = append(columns, screen.Column{Title: d.Name, Elastic: true, MinWidth: recognisable, KeepEnd: d.Name == spend.ByProject})
	}
	return append(append(columns, first...), screen.Detail("cache read"), screen.Detail("cache write"), screen.Detail("output"), screen.Detail("input"))
}

func (r *Report) byWhat() redact.Text { return redact.Replace(r.By, ",", " and ") }

func (r *Report) tokenSection(lines []line) reports.Section {
	s := reports.Section{Title: "Tokens by " + r.byWhat(), Columns: r.groupColumns(screen.Number("tokens"), screen.Number("% read"))}
	for _, l := range lines {
		s.Rows = append(s.Rows, slices.Concat(l.labels, []redact.Text{
			units.Number(l.TotalTokens), units.Percent(l.CacheReadTokenShare),
			units.Number(l.CacheReadTokens), units.Number(l.CacheWriteTokens), units.Number(l.OutputTokens), units.Number(l.InputTokens),
		}))
	}
	return s
}

func (r *Report) dollarSection(lines []line) reports.Section {
	first, incomplete := []screen.Column{screen.Number("cost"), screen.Number("% read")}, r.Usage.PlaceholderResponses > 0
	if incomplete {
		first = append(first, screen.Detail("incomplete"))
	}
	s := reports.Section{Title: "Cost by " + r.byWhat(), Columns: r.groupColumns(first...)}
	if r.Usage.WebSearches > 0 {
		s.Columns = append(s.Columns, screen.Detail("searches"))
	}
	for _, l := range lines {
		figures := []redact.Text{units.Percent(l.CacheReadCostShare)}
		if incomplete {
			figures = append(figures, units.Percent(l.PlaceholderShare))
		}
		figures = append(figures, l.CacheReadCostUSD.Text(), l.CacheWriteCostUSD.Text(), l.OutputCostUSD.Text(), l.InputCostUSD.Text(), l.WebSearchCostUSD.Text())
		if l.UnpricedTokens > 0 && l.CostUSD == 0 {
			clear(figures)
		}
		s.Rows = append(s.Rows, slices.Concat(l.labels, []redact.Text{l.CostText()}, figures)[:len(s.Columns)])
	}
	return s
}

func (r *Report) labels(g *spend.Group) (labels []redact.Text) {
	for i, d := range r.Dimensions {
		if d.Name == spend.BySession {
			labels = append(labels, sessionLabel(g.Keys[i], g.Session))
		} else {
			labels = append(labels, cmp.Or(g.Keys[i], d.Blank))
		}
	}
	return labels
}

func sessionLabel(id redact.Text, s *spend.Session) redact.Text {
	label := units.ShortID(id) + " "
	if s.Person != "" {
		label += s.Person + ": "
	}
	return label + cmp.Or(s.Title, s.Project)
}

func (r *Report) monthSection() reports.Section {
	s := reports.Section{Title: "Daily cost, on days with any use", Columns: []screen.Column{
		{Title: "month"}, screen.Number("days"), screen.Number("median"), screen.Number("highest"), screen.Detail("total"),
	}}
	for _, m := range r.Months {
		s.Rows = append(s.Rows, []redact.Text{m.Month, units.Number(m.ActiveDays), m.MedianUSD.Text(), m.HighestUSD.Text(), m.CostUSD.Text()})
	}
	return s
}

func (r *Report) rereadingSection() reports.Section {
	s := reports.Section{
		Title: redact.Sprintf("Re-reading: an estimated %s went to context past %s tokens",
			r.Rereading.ExcessUSD.Text(), units.Number(r.Rereading.ContextTokens)),
		Columns: []screen.Column{{Title: "session", Elastic: true}, screen.Detail("cost"), screen.Number("cache read"), screen.Number("excess")},
	}
	if r.Rereading.ExcessUSD == 0 {
		s.Title, s.Columns = "Re-reading: the sessions that spent the most", s.Columns[:3]
	}
	for _, l := range r.Rereading.Sessions {
		s.Rows = append(s.Rows, []redact.Text{sessionLabel(l.SessionID, l.Session), l.CostUSD.Text(), l.CacheReadUSD.Text(), l.ExcessUSD.Text()}[:len(s.Columns)])
	}
	return s
}

func (r *Report) instructionSection() reports.Section {
	all := r.Instructions
	s := reports.Section{
		Title:   redact.Sprintf("Always-loaded instructions: an estimated %s", all.CostUSD.Text()),
		Columns: []screen.Column{{Title: "project", Elastic: true, KeepEnd: true}, screen.Number("tokens"), screen.Detail("requests"), screen.Number("cost")},
	}
	for _, p := range all.Projects[:min(len(all.Projects), spend.Leaders)] {
		s.Rows = append(s.Rows, []redact.Text{cmp.Or(p.Project, spend.NoProject), units.Number(p.Tokens), units.Number(p.Responses), p.CostUSD.Text()})
	}
	return s
}

func (r *Report) rebuildSection() reports.Section {
	s := reports.Section{
		Title:   redact.Sprintf("Caches rebuilt after a pause: an estimated %s extra", r.Rebuilds.ExtraUSD.Text()),
		Columns: []screen.Column{{Title: "pause"}, screen.Number("times"), screen.Detail("tokens"), screen.Number("extra")},
	}
	add := func(pause redact.Text, c spend.RebuildCost) {
		if c.Count > 0 {
			s.Rows = append(s.Rows, []redact.Text{pause, units.Number(c.Count), units.Number(c.Tokens), c.ExtraUSD.Text()})
		}
	}
	add("5 to 60 minutes", r.Rebuilds.WithinHour)
	add("over an hour", r.Rebuilds.AfterHour)
	return s
}
