package html

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports"
)

// A percent is a place in a chart, from its left or its top. So a chart fits any width, and its text keeps its size.
type percent float64

func (p percent) String() string { return strconv.FormatFloat(float64(p), 'f', 2, 64) + "%" }

type charts struct{ Findings, Cost, CacheShare chart }

type chart struct {
	Title  string
	Legend []series
	X, Y   []tick
	Slots  []slot
	Lines  []line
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

// A slot is one period's stretch of a chart.
type slot struct {
	X, Width percent
	Tooltip  redact.Text
	Bars     []bar
	Dots     []dot
}

type bar struct {
	Class               string
	X, Y, Width, Height percent
}

type dot struct {
	Class string
	X, Y  percent
}

type line struct{ Class, Points string }

func newCharts(in *reports.Input, audit *reports.Audit) charts {
	t := newTimeline(audit.Intake.First.Time, audit.Intake.Last.Time, in.Zone)
	spends := make([]spend.Sum, len(t.starts))
	for response := range in.Filter.Responses(in.Corpus) {
		spends[t.index(response.Time())].Add(response)
	}
	inWindow := slices.DeleteFunc(slices.Clone(audit.New), func(f *reports.Finding) bool { return !in.Filter.PicksTime(f.Time.Time) })
	return charts{findingsChart(t, inWindow), costChart(t, spends), cacheShareChart(t, spends)}
}

func findingsChart(t timeline, findings reports.Group) chart {
	c := chart{Title: "Findings per " + t.unit, Legend: []series{{"high", "high"}, {"medium", "medium"}, {"low", "low"}}}
	if findings.Count(detectors.Info) > 0 {
		c.Legend = append(c.Legend, series{"info", "info"})
	}
	counts := make([][]float64, len(t.starts))
	for i := range counts {
		counts[i] = make([]float64, len(c.Legend))
	}
	for _, f := range findings {
		counts[t.index(f.Time.Time)][detectors.High-f.Source.Severity]++
	}
	whole := func(n float64) redact.Text { return units.Number(int(n)) }
	c.stack(t, counts, 1, whole, whole)
	return c
}

func costChart(t timeline, spends []spend.Sum) chart {
	c := chart{Title: "Cost per " + t.unit, Legend: []series{
		{"cache read", "read"}, {"cache write", "write"}, {"output", "output"}, {"input", "input"},
	}}
	costs := make([][]float64, len(spends))
	for i, s := range spends {
		costs[i] = []float64{s.Cost.CacheRead, s.Cost.CacheWrite, s.Cost.Output, s.Cost.Input, s.Cost.WebSearch}
	}
	if slices.ContainsFunc(spends, func(s spend.Sum) bool { return s.Cost.WebSearch > 0 }) {
		c.Legend = append(c.Legend, series{"web search", "low"})
	}
	const cent = 0.01
	c.stack(t, costs, cent, units.Dollars, func(usd float64) redact.Text { return redact.TrimSuffix(units.Dollars(usd), ".00") })
	return c
}

// stack draws, for each period, the values of the legend's series on top of one another.
func (c *chart) stack(t timeline, values [][]float64, finest float64, exact, brief func(float64) redact.Text) {
	tallest := finest
	for _, stack := range values {
		tallest = max(tallest, sum(stack))
	}
	top := c.axes(t, tallest, finest, brief)
	const widest = 9 // so that three days do not look like three walls
	width := min(t.width()*0.76, widest)
	for i, stack := range values {
		if sum(stack) == 0 {
			continue
		}
		s, y := t.slot(i), percent(100)
		s.Tooltip += ": " + exact(sum(stack))
		for k, value := range stack {
			if height := percent(100 * value / top); height > 0 {
				y -= height
				s.Bars = append(s.Bars, bar{c.Legend[k].Class, t.centre(i) - width/2, y, width, height})
				s.Tooltip += "\n" + c.Legend[k].Name + " " + exact(value)
			}
		}
		c.Slots = append(c.Slots, s)
	}
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

func (t timeline) slot(i int) slot {
	return slot{X: percent(i) * t.width(), Width: t.width(), Tooltip: units.Date(t.starts[i], t.title)}
}

// axes rules the chart at round values, and returns the one at its top.
func (c *chart) axes(t timeline, tallest, finest float64, label func(float64) redact.Text) (top float64) {
	const mostSteps = 5
	step := finest
	for i := 0; tallest > step*mostSteps; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3] // 1, 2, 5, 10, ...
	}
	steps := math.Ceil(tallest / step)
	for i := 0.0; i <= steps; i++ {
		c.Y = append(c.Y, tick{percent(100 - 100*i/steps), label(i * step)})
	}
	c.X = t.ticks()
	return steps * step
}

func cacheShareChart(t timeline, spends []spend.Sum) chart {
	c := chart{Title: "Cache-read share per " + t.unit, Legend: []series{{"of cost", "read"}, {"of tokens", "input"}}}
	c.axes(t, 100, 25, func(share float64) redact.Text { return units.Digits(int(share)) + "%" })
	points := make([]strings.Builder, len(c.Legend))
	for i := range spends {
		f := spends[i].Figures()
		if f.TotalTokens == 0 {
			continue
		}
		s := t.slot(i)
		for k, share := range []float64{f.CacheReadCostShare, f.CacheReadTokenShare} {
			if k == 0 && f.CostUSD == 0 {
				continue // no model has a price
			}
			d := dot{c.Legend[k].Class, t.centre(i), percent(100 - 100*share)}
			s.Dots = append(s.Dots, d)
			s.Tooltip += "\n" + units.Percent(share) + " " + c.Legend[k].Name
			fmt.Fprintf(&points[k], "%.2f,%.2f ", d.X, d.Y)
		}
		c.Slots = append(c.Slots, s)
	}
	for k, s := range c.Legend {
		c.Lines = append(c.Lines, line{s.Class, points[k].String()})
	}
	return c
}
