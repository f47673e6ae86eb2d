package export

import (
	"cmp"
	"slices"
	"strings"

	"hushlint/detectors/compare"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/reports"
)

type sideRow struct {
	*compare.Side
	index int
}

// Comparison is the table of a comparison's sides, with three columns for each detector.
func Comparison(in *reports.Input, c *compare.Comparison) *Table {
	rows := make([]sideRow, len(c.Sides()))
	for i, side := range c.Sides() {
		rows[i] = sideRow{side, i}
	}
	columns := sideColumns(cmp.Or(string(c.By), "period"))
	for _, d := range slices.SortedFunc(slices.Values(c.Detectors), func(a, b compare.Detector) int { return cmp.Compare(a.Name, b.Name) }) {
		rates, prefix := d.Rates(), strings.ReplaceAll(string(d.Name), "-", "_")
		columns = append(columns,
			integer(prefix+"_findings", "The detector's findings.", func(s *sideRow) int { return rates[s.index].Findings }),
			integer(prefix+"_checkable_turns", "The turns that it could check.", func(s *sideRow) int { return rates[s.index].Turns }),
			ifKnown(prefix+"_per_100_turns", "Its rate.", func(s *sideRow) *float64 { return rates[s.index].Per100 }),
		)
	}
	return newTable(in, columns, slices.Values(rows), func(s sideRow) sideRow { return s })
}

func sideColumns(key string) []column[sideRow] {
	type row = sideRow
	figures := func(s *row) *spend.Figures { return &s.Figures }
	return slices.Concat([]column[row]{
		text(key, "`before` or `after`, or the group.", func(s *row) redact.Text { return s.Key }),
		integer("sessions", "Sessions with a part on this side.", func(s *row) int { return s.Sessions }),
		turnCount(figures),
		boolean("too_few", "There are too few turns for a rate to mean much.", func(s *row) bool { return s.TooFew }),
		integer("findings", "Findings that the audit would list.", func(s *row) int { return s.Findings }),
		integer("high_findings", "The high ones among them.", func(s *row) int { return s.High }),
		ifKnown("findings_per_100_turns", "All findings, over all turns.", func(s *row) *float64 { return s.Per100Turns }),
		ifKnown("cost_per_turn_usd", "Dollars, over all turns.", func(s *row) *float64 { return (*float64)(s.CostPerTurnUSD) }),
		ifKnown("median_start_tokens", "The context that a session starts with.", func(s *row) *float64 { return s.MedianStartTokens }),
		ifKnown("median_session_turns", "A session's turns.", func(s *row) *float64 { return s.MedianSessionTurns }),
		ifKnown("median_session_minutes", "From a session's first response to its last.", func(s *row) *float64 { return s.MedianSessionMinutes }),
	}, totalColumns(figures))
}

func ifKnown(title, description string, value func(*sideRow) *float64) column[sideRow] {
	return optionalDecimal(title, description, func(s *sideRow) (float64, bool) {
		x := value(s)
		return *cmp.Or(x, new(float64)), x != nil
	})
}
