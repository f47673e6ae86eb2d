package html

import (
	"sort"
	"time"

	"hushlint/detectors/units"
)

// A timeline is a span of time cut into calendar periods, one for each bar.
type timeline struct {
	unit        string
	tick, title string // layouts for the axis and for the table of figures
	starts      []time.Time
}

// newTimeline picks the period that gives at most about thirty bars, so that each has room for its total.
func newTimeline(first, last time.Time, zone *time.Location) timeline {
	const day = 24 * time.Hour
	year, month, date := first.In(zone).Date()
	start := time.Date(year, month, date, 0, 0, 0, 0, zone)
	var t timeline
	var nth func(n int) time.Time
	switch span := last.Sub(start); {
	case span < day:
		t = timeline{unit: "hour", tick: "15:04", title: "Mon 2 Jan 2006, 15:04"}
		nth = func(n int) time.Time { return start.Add(time.Duration(n) * time.Hour) }
		last = start.AddDate(0, 0, 1).Add(-time.Second)
	case span < 32*day:
		t = timeline{unit: "day", tick: "2 Jan", title: "Mon 2 Jan 2006"}
		nth = func(n int) time.Time { return start.AddDate(0, 0, n) }
	case span < 30*7*day:
		t = timeline{unit: "week", tick: "2 Jan", title: "Week of 2 Jan 2006"}
		sinceMonday := (int(start.Weekday()) + 6) % 7
		nth = func(n int) time.Time { return start.AddDate(0, 0, 7*n-sinceMonday) }
	case span < 30*31*day:
		t = timeline{unit: "month", tick: "Jan 2006", title: "January 2006"}
		nth = func(n int) time.Time { return start.AddDate(0, n, 1-date) }
	default:
		t = timeline{unit: "year", tick: "2006", title: "2006"}
		nth = func(n int) time.Time { return start.AddDate(n, 1-int(month), 1-date) }
	}
	for n := 0; n == 0 || !nth(n).After(last); n++ {
		t.starts = append(t.starts, nth(n))
	}
	return t
}

// index is the period that holds a moment. One that is unknown counts with the first.
func (t timeline) index(at time.Time) int {
	return max(sort.Search(len(t.starts), func(i int) bool { return t.starts[i].After(at) })-1, 0)
}

// ticks labels as many periods as have room.
func (t timeline) ticks() (ticks []tick) {
	const most = 16
	step := (len(t.starts) + most - 1) / most
	for i := 0; i < len(t.starts); i += step {
		ticks = append(ticks, tick{t.centre(i), units.Date(t.starts[i], t.tick)})
	}
	return ticks
}

func (t timeline) width() percent       { return 100 / percent(len(t.starts)) }
func (t timeline) centre(i int) percent { return (percent(i) + 0.5) * t.width() }
