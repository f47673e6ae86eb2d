package cache

import (
	"os"
	"slices"
	"time"
)

const (
	maxBytes = 1 << 30 // the results of some 30 GB of transcripts
	maxIdle  = 30 * 24 * time.Hour

	// A full segment is quick to write again, and large enough to be quick to open.
	fullWeight = 8192
	fullBytes  = 3 << 20 // room enough to encode most full segments
	// Each run that finds a change adds a small segment, and so many of them are joined.
	maxSmallSegments = 8
)

// retire marks the segments to be removed, whose current entries move to new ones.
func (c *Cache) retire() {
	var small []*segment
	for _, s := range c.segments {
		var all, current, outdated int
		for _, l := range s.labels {
			all += l.Weight
			if slot := c.current(l); slot != nil && slot.holder == s {
				current += l.Weight
			} else if c.slots[l.Stamp.Slot] != nil { // or else it belongs to another run's paths
				outdated += l.Weight
			}
		}
		s.retired = outdated > all/2 || c.mustGo(s)
		if all < fullWeight/4 && current+outdated == all && !s.retired {
			small = append(small, s)
		}
	}
	for _, s := range small {
		s.retired = len(small) > maxSmallSegments
	}
}

// mustGo reports whether a segment cannot be read, or holds the results of a transcript that is no longer there.
func (c *Cache) mustGo(s *segment) bool {
	return len(s.labels) == 0 || slices.ContainsFunc(s.labels, func(l label) bool {
		return c.current(l) == nil && slices.ContainsFunc(l.Paths, func(path string) bool {
			_, err := os.Lstat(path)
			return err != nil
		})
	})
}

// tidy removes the segments that have had their day, under any settings. A segment's
// modification time is the day of its last use. What cannot be done is left for the next run.
func (c *Cache) tidy() {
	readLabels(c.others)
	for _, s := range c.others {
		s.retired = c.mustGo(s)
	}
	for _, s := range slices.Concat(c.segments, c.others) {
		switch idle := time.Since(s.info.ModTime()); {
		case s.retired || !s.used && idle > maxIdle:
			os.Remove(s.path)
		case s.used && idle > 24*time.Hour:
			_ = os.Chtimes(s.path, time.Time{}, time.Now())
		}
	}
}

// trim removes the segments that were used longest ago, until the rest fit into so many bytes.
func trim(segments []*segment, room int64) {
	slices.SortFunc(segments, func(a, b *segment) int { return b.info.ModTime().Compare(a.info.ModTime()) })
	for _, s := range segments {
		if room -= s.info.Size(); room < 0 {
			os.Remove(s.path)
		}
	}
}
