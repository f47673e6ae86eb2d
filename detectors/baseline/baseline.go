// Package baseline remembers the findings of earlier reports, so that a nightly audit shows each once.
//
// An audit with a baseline judges every transcript, so nothing here tracks files: a finding is new
// until a report has held it, however old it is and whenever it arrived.
package baseline

import (
	"maps"
	"time"

	"hushlint/detectors"
)

// retention is how long a baseline remembers a finding whose transcript is gone, or a standing cause
// that has not recurred. A late sync stays known; a fault that returns much later is news.
const retention = 90 * 24 * time.Hour

// A Night is the run that consults a baseline.
type Night struct {
	Now   time.Time
	Since time.Time // the start of its window, if it has one
}

// A Baseline is the findings of earlier reports. A nil one knows none and keeps none.
type Baseline struct {
	night   Night
	entries map[string]entry // by finding id and by cause id
	damage  map[damage]bool
	past    past
}

type entry struct {
	level    level
	lastSeen string    // a date
	late     time.Time // when it was reported, if it then lay before the window
}

// A level is the worst that a finding was reported as.
type level uint8

const (
	hint    level = 0 // below every severity, since a hint asserts nothing
	unknown       = level(detectors.High + 1)
)

func levelOf(f *detectors.Reported) level {
	if f.Confidence == detectors.Possible {
		return hint
	}
	return level(f.Severity)
}

// Empty is the baseline of a first night.
func Empty(night Night) *Baseline {
	return &Baseline{night: night, entries: map[string]entry{}, past: past{before: night.Since}}
}

// Knows reports whether an earlier report had the finding or, if it is a standing one, its cause, at this severity or worse.
func (b *Baseline) Knows(f *detectors.Reported) bool {
	had := func(id string) bool {
		e, ok := b.entries[id]
		return ok && e.level >= levelOf(f)
	}
	return b != nil && (had(f.ID) || f.Standing && had(f.CauseID))
}

// Admits reports whether a finding from before the window belongs in the report:
// it has not been reported yet, or was reported so lately that the window holds that night.
func (b *Baseline) Admits(f *detectors.Reported) bool {
	switch {
	case b == nil:
		return false
	case b.Knows(f):
		return !b.entries[f.ID].late.Before(b.night.Since)
	}
	return !b.past.holds(f)
}

// ReportedLate is when a finding from before the window was reported, tonight if it is new. It is zero for any other.
func (b *Baseline) ReportedLate(f *detectors.Reported) time.Time {
	switch {
	case b == nil:
		return time.Time{}
	case !b.Knows(f) && f.Time.Before(b.night.Since):
		return b.night.Now
	}
	return b.entries[f.ID].late
}

// KnowsDamage reports whether the last report told of as many damaged lines in that file.
func (b *Baseline) KnowsDamage(file string, lines int) bool {
	return b != nil && b.damage[damage{file, lines}]
}

// CarryOver is what the next baseline must remember of all that was found, besides the findings that it lists.
func (b *Baseline) CarryOver(found, listed []*detectors.Reported) Memory {
	if b == nil {
		return Memory{}
	}
	entries, today := maps.Clone(b.entries), date(b.night.Now)
	for _, f := range found {
		e, remembered := entries[f.ID]
		if b.Knows(f) && (e.level == unknown || e.level < levelOf(f)) {
			e.level = levelOf(f)
		}
		if remembered || b.Knows(f) {
			e.lastSeen = today
			entries[f.ID] = e
		}
	}
	for _, f := range listed {
		for _, id := range []string{f.ID, f.CauseID} {
			if l := entries[id].level; l <= levelOf(f) || l == unknown {
				delete(entries, id)
			}
		}
	}
	forgotten := date(b.night.Now.Add(-retention))
	maps.DeleteFunc(entries, func(_ string, e entry) bool { return e.lastSeen < forgotten })
	return newMemory(entries, b.past)
}

func date(t time.Time) string { return t.UTC().Format(time.DateOnly) }
