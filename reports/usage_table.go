package reports

import (
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports/screen"
)

// WriteCostTable writes the total and its CostTable.
func WriteCostTable(s *screen.Screen, f spend.Figures) {
	s.Painted(screen.Bold, "", "Cost: "+f.Sentence())
	s.Table(CostTable(f))
}

// writeBriefCost is WriteCostTable in fewer lines, with a column for each kind, where there is room.
func writeBriefCost(s *screen.Screen, f spend.Figures) {
	const roomForAnyTotal = 80
	if s.Width < roomForAnyTotal {
		WriteCostTable(s, f)
		return
	}
	columns, tokens, cost := []screen.Column{{}}, []redact.Text{"tokens"}, []redact.Text{"cost"}
	for _, k := range costKinds(f) {
		columns = append(columns, screen.Column{Title: k.name, Number: true})
		tokens, cost = append(tokens, units.Number(k.tokens)), append(cost, k.cost.Text())
	}
	s.Painted(screen.Bold, "", "Cost: "+f.Sentence())
	s.Table(columns, [][]redact.Text{tokens, cost})
}

type costKind struct {
	name   redact.Text
	tokens int64
	cost   spend.USD
}

func costKinds(f spend.Figures) []costKind {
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

// CostTable lists tokens and dollars by kind, with each kind's share of both.
func CostTable(f spend.Figures) ([]screen.Column, [][]redact.Text) {
	var rows [][]redact.Text
	for _, k := range costKinds(f) {
		rows = append(rows, []redact.Text{
			k.name, units.Number(k.tokens), units.Percent(units.Share(k.tokens, f.TotalTokens)),
			k.cost.Text(), units.Percent(units.Share(float64(k.cost), float64(f.CostUSD))),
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
