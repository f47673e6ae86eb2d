package reports

import (
	"hushlint/detectors/units"
	"hushlint/reports/screen"
)

// WriteCostTable writes the total and its Table.
func WriteCostTable(s *screen.Screen, f Figures) {
	s.Painted(screen.Bold, "", "Cost: "+f.Sentence())
	s.Table(f.Table())
}

// Table lists tokens and dollars by kind, with each kind's share of both.
func (f Figures) Table() ([]screen.Column, [][]string) {
	row := func(kind string, tokens int64, cost USD) []string {
		return []string{
			kind, units.Number(tokens), units.Percent(units.Share(tokens, f.TotalTokens)),
			cost.String(), units.Percent(units.Share(float64(cost), float64(f.CostUSD))),
		}
	}
	rows := [][]string{
		row("input", f.InputTokens, f.InputCostUSD),
		row("output", f.OutputTokens, f.OutputCostUSD),
		row("cache write", f.CacheWriteTokens, f.CacheWriteCostUSD),
		row("cache read", f.CacheReadTokens, f.CacheReadCostUSD),
	}
	if f.WebSearches > 0 {
		rows = append(rows, row("web search", 0, f.WebSearchCostUSD))
	}
	return []screen.Column{
		{Title: "kind"},
		{Title: "tokens", Number: true},
		{Title: "share", Number: true, Optional: true},
		{Title: "cost", Number: true},
		{Title: "share", Number: true},
	}, rows
}
