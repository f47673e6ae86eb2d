package cost

import (
	"slices"

	"hushlint/reports"
)

// A Month says what a typical day cost. Only days with a response count, so a weekend does not lower it.
type Month struct {
	Month      string      `json:"month"`
	ActiveDays int         `json:"active_days"`
	MedianUSD  reports.USD `json:"median_daily_cost_usd"`
	HighestUSD reports.USD `json:"highest_daily_cost_usd"`
	CostUSD    reports.USD `json:"cost_usd"`
}

func newMonths(in *reports.Input) []Month {
	var names []string
	daily := map[string][]reports.USD{}
	for _, day := range (dimension{period: dayOf}).group(in) {
		if day.Key != "" {
			month := day.Key[:len(monthLayout)]
			names, daily[month] = append(names, month), append(daily[month], day.CostUSD)
		}
	}
	months := []Month{}
	for _, name := range slices.Compact(names) {
		days := slices.Sorted(slices.Values(daily[name]))
		n := len(days)
		month := Month{Month: name, ActiveDays: n, MedianUSD: (days[(n-1)/2] + days[n/2]) / 2, HighestUSD: days[n-1]}
		for _, usd := range days {
			month.CostUSD += usd
		}
		months = append(months, month)
	}
	return months
}
