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

// writeBriefCost is WriteCostTable in fewer lines, with a column for each kind, where there is room.
func writeBriefCost(s *screen.Screen, f Figures) {
	const roomForAnyTotal = 80
	if s.Width < roomForAnyTotal {
		WriteCostTable(s, f)
		return
	}
	columns, tokens, cost := []screen.Column{{}}, []string{"tokens"}, []string{"cost"}
	for _, k := range f.kinds() {
		columns = append(columns, screen.Column{Title: k.name, Number: true})
		tokens, cost = append(tokens, units.Number(k.tokens)), append(cost, k.cost.String())
	}
	s.Painted(screen.Bold, "", "Cost: "+f.Sentence())
	s.Table(columns, [][]string{tokens, cost})
}

type costKind struct {
	name   string
	tokens int64
	cost   USD
}

func (f Figures) kinds() []costKind {
	kinds := []costKind{
		{"input", f.InputTokens, f.InputCostUSD},
		{"output", f.OutputTokens, f.OutputCostUSD},
		{"cache write", f.CacheWriteTokens, f.CacheWriteCostUSD},
		{"cache read", f.CacheReadTokens, f.CacheReadCostUSD},
	}
	if f.WebSearches > 0 {
		kinds = append(kinds, costKind{"web search", 0, f.WebSearchCostUSD})
	}
	return kinds
}

// Table lists tokens and dollars by kind, with each kind's share of both.
func (f Figures) Table() ([]screen.Column, [][]string) {
	var rows [][]string
	for _, k := range f.kinds() {
		rows = append(rows, []string{
			k.name, units.Number(k.tokens), units.Percent(units.Share(k.tokens, f.TotalTokens)),
			k.cost.String(), units.Percent(units.Share(float64(k.cost), float64(f.CostUSD))),
		})
	}
	return []screen.Column{
		{Title: "kind"},
		{Title: "tokens", Number: true},
		{Title: "share", Number: true, Optional: true},
		{Title: "cost", Number: true},
		{Title: "share", Number: true},
	}, rows
}
