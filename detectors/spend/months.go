package spend

import (
	"slices"

	"hushlint/detectors/redact"
)

// A Month says what a typical day cost. Only days with a response count, so a weekend does not lower it.
type Month struct {
	Month      redact.Text `json:"month"`
	ActiveDays int         `json:"active_days"`
	MedianUSD  USD         `json:"median_daily_cost_usd"`
	HighestUSD USD         `json:"highest_daily_cost_usd"`
	CostUSD    USD         `json:"cost_usd"`
}

// Median takes one value or more.
func Median[N ~float64](values []N) N {
	sorted, n := slices.Sorted(slices.Values(values)), len(values)
	return (sorted[(n-1)/2] + sorted[n/2]) / 2
}

// Months lists the months with any use, oldest first.
func (in Scope) Months() []Month {
	var names []redact.Text
	daily := map[redact.Text][]USD{}
	for _, day := range in.Groups(Dimension{period: dayOf}) {
		if day.Key != "" {
			month := day.Key[:len(monthLayout)]
			names, daily[month] = append(names, month), append(daily[month], day.CostUSD)
		}
	}
	months := []Month{}
	for _, name := range slices.Compact(names) {
		days := daily[name]
		month := Month{Month: name, ActiveDays: len(days), MedianUSD: Median(days), HighestUSD: slices.Max(days)}
		for _, usd := range days {
			month.CostUSD += usd
		}
		months = append(months, month)
	}
	return months
}
