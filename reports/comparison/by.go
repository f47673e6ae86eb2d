package comparison

import (
	"cmp"
	"slices"

	"hushlint/detectors/compare"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports"
	"hushlint/reports/screen"
)

func (r *Report) groupColumn() screen.Column {
	return screen.Column{Title: r.By, Elastic: true, KeepEnd: r.By == spend.ByProject}
}

func (r *Report) label(key redact.Text) redact.Text {
	return cmp.Or(key, spend.DimensionNamed(string(r.By)).Blank)
}

func (r *Report) groupFindings() reports.Section {
	s := reports.Section{Title: "Findings by " + r.By, Columns: []screen.Column{
		r.groupColumn(), screen.Detail("sessions"), screen.Number("turns"), screen.Detail("findings"), screen.Detail("high"), screen.Number("per 100 turns"),
	}}
	for _, g := range r.Groups {
		s.Rows = append(s.Rows, []redact.Text{
			r.label(g.Key), units.Number(g.Sessions), units.Number(g.Turns), units.Number(g.Findings), units.Number(g.High), per100(g.Per100Turns, g.TooFew),
		})
	}
	return s
}

func (r *Report) groupCost() reports.Section {
	s := reports.Section{Title: "Cost by " + r.By + ", with the median session's starting tokens and length", Columns: []screen.Column{r.groupColumn(), screen.Number("cost")}}
	for _, f := range habits() {
		s.Columns = append(s.Columns, screen.Detail(f.short))
	}
	for _, g := range r.Groups {
		row := []redact.Text{r.label(g.Key), g.CostText()}
		for _, f := range habits() {
			row = append(row, f.of(g))
		}
		s.Rows = append(s.Rows, row)
	}
	return s
}

// groupRates has a column for each group, if there are few enough to read across.
func (r *Report) groupRates() reports.Section {
	const mostColumns, titleWidth = 5, 18
	if len(r.Groups) > mostColumns {
		return reports.Section{}
	}
	s := reports.Section{Title: "Findings per 100 checkable turns", Columns: []screen.Column{{Title: "detector"}}}
	for _, g := range r.Groups {
		s.Columns = append(s.Columns, screen.Detail(screen.ClipStart(r.label(g.Key), titleWidth)))
	}
	for _, d := range r.found() {
		row := []redact.Text{d.Name}
		for _, rate := range d.Rates() {
			row = append(row, rateText(rate))
		}
		s.Rows = append(s.Rows, row)
	}
	return s
}

// standouts lists where a detector's rate in one group clearly differs from that in the rest.
func (r *Report) standouts(top int) reports.Section {
	var higher, lower [][]redact.Text
	for _, d := range r.Detectors {
		for _, g := range d.Groups {
			row := []redact.Text{r.label(g.Key), d.Name, rateText(g.Rate), rateText(g.Rest), g.AgainstRest, units.Number(g.Findings)}
			switch g.AgainstRest {
			case compare.Higher:
				higher = append(higher, row)
			case compare.Lower:
				lower = append(lower, row)
			}
		}
	}
	rows, rest := leading(slices.Concat(higher, lower), top)
	return reports.Section{Title: "Rates that clearly differ from the rest: " + units.Number(len(higher)+len(lower)) + rest, Rows: rows, Columns: []screen.Column{
		r.groupColumn(), {Title: "detector"}, screen.Number("rate"), screen.Number("the rest"), {Title: "is"}, screen.Detail("findings"),
	}}
}
