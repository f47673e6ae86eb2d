package comparison

import (
	"math"

	"hushlint/detectors/compare"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
)

const (
	unknown = "-"
	doubt   = "?" // follows a rate that rests on too few turns
)

// A figure is one thing that is said of each side.
type figure struct {
	title, short redact.Text // as a row's name, and as a column's
	value        func(*compare.Side) *float64
	text         func(float64) redact.Text
	relative     bool // it does not grow with the amount of work, so its change means something
}

func (f figure) of(s *compare.Side) redact.Text {
	if value := f.value(s); value != nil {
		return f.text(*value)
	}
	return unknown
}

// habits are the figures that show whether a change of setup or habit paid.
func habits() []figure {
	return []figure{
		{"cost per turn", "per turn", func(s *compare.Side) *float64 { return (*float64)(s.CostPerTurnUSD) }, units.Dollars, true},
		{"starting context, median tokens", "start", func(s *compare.Side) *float64 { return s.MedianStartTokens }, whole, true},
		{"session length, median turns", "turns", func(s *compare.Side) *float64 { return s.MedianSessionTurns }, units.Tenths, true},
		{"session length, median minutes", "minutes", func(s *compare.Side) *float64 { return s.MedianSessionMinutes }, whole, true},
		{"cache reads, share of cost", "% read", func(s *compare.Side) *float64 { return cacheReadShare(s.Figures) }, units.Percent, false},
	}
}

func cacheReadShare(f spend.Figures) *float64 {
	if f.CostUSD == 0 {
		return nil
	}
	return &f.CacheReadCostShare
}

func whole(x float64) redact.Text { return units.Number(int64(math.Round(x))) }

func per100(rate *float64, tooFew bool) redact.Text {
	switch {
	case rate == nil:
		return unknown
	case tooFew:
		return units.Tenths(*rate) + doubt
	}
	return units.Tenths(*rate)
}

func rateText(r compare.Rate) redact.Text { return per100(r.Per100, r.TooFew) }

// leading cuts a list at top unless that is 0, and gives what its title should then add.
func leading[T any](list []T, top int) (shown []T, rest redact.Text) {
	if top == 0 || len(list) <= top {
		return list, ""
	}
	return list[:top], "; the first " + units.Number(top) + " (--top 0 lists all)"
}
