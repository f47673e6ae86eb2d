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
	return newTable(in, costColumns(string(report.By)), slices.Values(report.Groups), func(g *spend.Group) spend.Group { return *g })
}

func costColumns(by string) []column[spend.Group] {
	type row = spend.Group
	columns := []column[row]{text(by, "What the responses share; named after `--by`.", func(g *row) redact.Text { return g.Key })}
	if by == spend.BySession {
		columns = []column[row]{
			text("session_id", aboutSession, func(g *row) redact.Text { return g.Key }),
			text("person", aboutPerson, func(g *row) redact.Text { return g.Person }),
			text("project", aboutProject, func(g *row) redact.Text { return g.Project }),
			text("title", aboutTitle, func(g *row) redact.Text { return g.Title }),
		}
	}
	return append(columns, totalColumns(func(g *row) *spend.Figures { return &g.Figures })...)
}
