package export

import (
	"slices"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/reports"
	"hushlint/reports/cost"
)

// Cost is the table of a cost report's groups. It has no row for the total, so a column can be summed.
func Cost(in *reports.Input, report *cost.Report) *Table {
	return newTable(in, costColumns(report.Dimensions), slices.Values(report.Groups), func(g *spend.Group) spend.Group { return *g })
}

func costColumns(by []spend.Dimension) (columns []column[spend.Group]) {
	type row = spend.Group
	groupsBy := func(name redact.Text) bool {
		return slices.ContainsFunc(by, func(d spend.Dimension) bool { return d.Name == name })
	}
	for i, d := range by {
		key := func(g *row) redact.Text { return g.Keys[i] }
		if d.Name != spend.BySession {
			columns = append(columns, text(string(d.Name), "What the responses share; named after `--by`.", key))
			continue
		}
		columns = append(columns, text("session_id", aboutSession, key))
		if !groupsBy(spend.ByPerson) {
			columns = append(columns, text("person", aboutPerson, func(g *row) redact.Text { return g.Person }))
		}
		if !groupsBy(spend.ByProject) {
			columns = append(columns, text("project", aboutProject, func(g *row) redact.Text { return g.Project }))
		}
		columns = append(columns, text("title", aboutTitle, func(g *row) redact.Text { return g.Title }))
	}
	figures := func(g *row) *spend.Figures { return &g.Figures }
	return slices.Concat(columns, totalColumns(figures), placeholderColumns(figures), []column[row]{turnCount(figures)})
}
