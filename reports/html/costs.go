package html

import (
	"cmp"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports"
)

// costs is where the money went, and where less could.
type costs struct {
	Savings   spend.Savings
	Trend     *spend.Trend // nil if there is nothing to compare with
	PerPeriod chart
	Models    []modelCost
	Kinds     [][]redact.Text
}

type modelCost struct {
	*spend.Group
	Name  redact.Text
	Share float64
}

func newCosts(t timeline, in *reports.Input, audit *reports.Audit) costs {
	c := costs{Savings: in.Spend().Savings(), Trend: in.Trend(), PerPeriod: costChart(t, in)}
	_, c.Kinds = reports.CostTable(audit.Usage.Figures)
	for _, g := range in.Spend().Models() {
		name := cmp.Or(g.Key, spend.DimensionNamed(spend.ByModel).Blank)
		c.Models = append(c.Models, modelCost{g, name, units.Share(float64(g.CostUSD), float64(audit.Usage.CostUSD))})
	}
	return c
}
