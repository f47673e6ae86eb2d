package prices

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"hushlint/reports/docsync"
)

var update = flag.Bool("update", false, "rewrite the price table in docs/cost.md")

func TestManualHasThePriceTable(t *testing.T) {
	var table strings.Builder
	fmt.Fprintf(&table, "Dollars per million tokens, as client %s applied them on %s.\n\n", ListClient, ListDate)
	table.WriteString("| Model | Input | Output | Cache read | 5-minute write | 1-hour write | Fast mode |\n|---|--:|--:|--:|--:|--:|--:|\n")
	for _, m := range slices.SortedFunc(slices.Values(builtIn), func(a, b Model) int { return strings.Compare(a.Name, b.Name) }) {
		fast := ""
		if m.FastFactor > 0 {
			fast = fmt.Sprintf("%g × ", m.FastFactor)
		}
		row := func(when string, r Rates) {
			fmt.Fprintf(&table, "| `%s`%s | %g | %g | %g | %g | %g | %s|\n", m.Name, when, r.Input, r.Output, r.CacheRead, r.CacheWrite5m, r.CacheWrite1h, fast)
		}
		row("", m.Rates)
		if tier := m.longPrompt; tier != nil {
			when := fmt.Sprintf(", prompt over %d tokens", tier.overTokens)
			if tier.dropped {
				when, fast = when+", clients before 2.1.75", ""
			}
			row(when, tier.rates)
		}
		if m.former != nil {
			row(", before "+m.former.before, m.former.rates)
		}
	}
	fmt.Fprintf(&table, "\nA web search costs $%g. Inference pinned to a region costs %g times as much; on Bedrock that begins with the 4.5 models.\n", usdPerWebSearch, regionalFactor)
	docsync.Check(t, "../../docs/cost.md", "prices", table.String(), *update)
}
