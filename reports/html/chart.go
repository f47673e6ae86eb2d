package html

import (
	"math"
	"slices"
	"strconv"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports"
)

// A percent is a place in a chart, from its left or its top. So a chart fits any width, and its text keeps its size.
type percent float64

func (p percent) String() string { return strconv.FormatFloat(float64(p), 'f', 2, 64) + "%" }

// A chart is a stack of bars for each period that has data, with its total written above it.
type chart struct {
	Title  string
	Legend []series
	Ticks  []tick
	Stacks []stack
	Dense  bool // its totals need more room than a phone has
}

// A series has its colour in the style sheet, under its class.
type series struct {
	Name  redact.Text
	Class string
}

type tick struct {
	At    percent
	Label redact.Text
}

type stack struct {
	Period, Brief, Total redact.Text
	Parts                []redact.Text // for each series
	Centre, Top          percent
	Bars                 []bar
}

type bar struct {
	Class               string
	X, Y, Width, Height percent
}

func findingsChart(t timeline, in *reports.Input, audit *reports.Audit) chart {
	c := chart{Title: "Findings per " + t.unit}
	if audit.Hidden.Known > 0 {
		c.Title = "New findings per " + t.unit
	}
	for _, severity := range audit.Severities() {
		c.Legend = append(c.Legend, series{severity.Name, string(severity.Name)})
	}
	counts := make([][]float64, len(t.starts))
	for i := range counts {
		counts[i] = make([]float64, len(c.Legend))
	}
	for _, f := range audit.New {
		if in.Filter.PicksTime(f.Time.Time) {
			counts[t.index(f.Time.Time)][detectors.High-f.Source.Severity]++
		}
	}
	whole := func(n float64) redact.Text { return units.Number(int(n)) }
	c.draw(t, counts, whole, whole)
	return c
}

func costChart(t timeline, in *reports.Input) chart {
	c := chart{Title: "Cost per " + t.unit, Legend: []series{
		{"cache read", "read"}, {"cache write", "write"}, {"output", "output"}, {"input", "input"},
	}}
	spends := make([]spend.Sum, len(t.starts))
	for response := range in.Spend().Responses() {
		spends[t.index(response.Time())].Add(response)
	}
	if slices.ContainsFunc(spends, func(s spend.Sum) bool { return s.Cost.WebSearch > 0 }) {
		c.Legend = append(c.Legend, series{"web search", "low"})
	}
	costs := make([][]float64, len(spends))
	for i, s := range spends {
		costs[i] = []float64{s.Cost.CacheRead, s.Cost.CacheWrite, s.Cost.Output, s.Cost.Input, s.Cost.WebSearch}[:len(c.Legend)]
	}
	c.draw(t, costs, units.Dollars, briefDollars)
	return c
}

// briefDollars is narrow enough to stand above a bar.
func briefDollars(usd float64) redact.Text {
	switch {
	case usd < 10:
		return units.Dollars(usd)
	case usd < 10_000:
		return "$" + units.Digits(int(math.Round(usd)))
	}
	return "$" + units.Digits(int(math.Round(usd/1000))) + "k"
}

// draw stacks, for each period, the values of the legend's series.
func (c *chart) draw(t timeline, values [][]float64, exact, brief func(float64) redact.Text) {
	const (
		widest      = 7 // so that three days do not look like three walls
		fitOnAPhone = 8
	)
	c.Ticks, c.Dense = t.ticks(), len(values) > fitOnAPhone
	tallest, width := 0.0, min(t.width()*0.7, widest)
	for _, parts := range values {
		tallest = max(tallest, sum(parts))
	}
	for i, parts := range values {
		total := sum(parts)
		if total == 0 {
			continue
		}
		s := stack{Period: units.Date(t.starts[i], t.title), Brief: brief(total), Total: exact(total), Centre: t.centre(i), Top: 100}
		for k, value := range parts {
			s.Parts = append(s.Parts, exact(value))
			if height := percent(100 * value / tallest); height > 0 {
				s.Top -= height
				s.Bars = append(s.Bars, bar{c.Legend[k].Class, s.Centre - width/2, s.Top, width, height})
			}
		}
		c.Stacks = append(c.Stacks, s)
	}
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}
