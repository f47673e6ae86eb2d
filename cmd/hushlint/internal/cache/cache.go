// Package cache keeps each session's results between runs, so that a run reads only the transcripts that changed.
//
// It never changes a result and never fails: whatever is stale, damaged or out of reach counts as absent.
// Its files, the segments, are written once and never altered, so runs share them without a lock.
package cache

import (
	"bytes"
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/cmd/hushlint/internal/atomicfile"
	"hushlint/detectors"
	"hushlint/ingest"
	"hushlint/ingest/parallel"
	"hushlint/ingest/source"
)

// An Entry is all that a run makes of one source by itself.
type Entry struct {
	*ingest.Share
	Checked *detectors.Checked // nil if there was no audit, or no session
}

// A Cache is one run's use of the folder: Open, Part, Load, Save. A nil Cache holds nothing and keeps nothing.
type Cache struct {
	dir      string
	settings string // begins the names of the segments that this run can use

	slots    map[uint64]*slot // of the listed sources
	slotOf   map[*source.Session]*slot
	segments []*segment // made under these settings
	others   []*segment
}

// A slot is one listed source's place in the cache.
type slot struct {
	stamp
	source  *source.Session
	settled bool // any later write to its files will show in the stamp

	holder *segment // has an entry with this stamp
	wanted bool
	entry  Entry // once it is loaded
}

// Open finds out which of the listed sources the cache holds. It must come before any of them is read.
// It returns nil if there can be no cache.
func Open(settings Settings, listing *source.Listing) *Cache {
	home, err := os.UserCacheDir()
	key, ok := settings.key()
	if err != nil || !ok {
		return nil
	}
	c := &Cache{dir: filepath.Join(home, "hushlint", "results"), settings: key}
	c.slots, c.slotOf = slotsOf(listing.Sources)
	for _, s := range listSegments(c.dir) {
		if s.settings == key {
			c.segments = append(c.segments, s)
		} else {
			c.others = append(c.others, s)
		}
	}
	readLabels(c.segments)
	for _, s := range c.segments {
		for _, l := range s.labels {
			if slot := c.current(l); slot != nil && slot.holder == nil {
				slot.holder = s
			}
		}
	}
	return c
}

// current is the slot of an entry whose source is listed and unchanged, or else nil.
func (c *Cache) current(l label) *slot {
	if slot := c.slots[l.Stamp.Slot]; slot != nil && slot.stamp == l.Stamp {
		return slot
	}
	return nil
}

// Part tells the listed sources that the cache seems to hold from those that must be read.
func (c *Cache) Part(sources []*source.Session) (held, missing []*source.Session) {
	for _, files := range sources {
		if c != nil && c.slotOf[files].holder != nil {
			held = append(held, files)
		} else {
			missing = append(missing, files)
		}
	}
	return held, missing
}

// Load returns the entries of held sources, and the sources that have none after all.
// The missing ones may be read meanwhile.
func (c *Cache) Load(sources []*source.Session) (kept []Entry, unread []*source.Session) {
	if c == nil {
		return nil, sources
	}
	for _, files := range sources {
		c.slotOf[files].wanted = true
	}
	c.retire()
	parallel.OnAllCores(c.segments, func(share iter.Seq2[int, *segment]) {
		for _, s := range share {
			c.load(s)
		}
	})
	for _, files := range sources {
		if entry := c.slotOf[files].entry; entry.Share != nil {
			kept = append(kept, entry)
		} else {
			unread = append(unread, files)
		}
	}
	return kept, unread
}

// load fills the slots that a segment holds, if any is wanted or has to move to another segment.
func (c *Cache) load(s *segment) {
	sources := make([]*source.Session, len(s.labels))
	for i, l := range s.labels {
		if slot := c.current(l); slot != nil && slot.holder == s {
			sources[i], s.used = slot.source, s.used || slot.wanted || s.retired
		}
	}
	if !s.used {
		return
	}
	entries, err := s.read(sources)
	s.retired = s.retired || err != nil
	for i, entry := range entries {
		if entry.Share != nil {
			c.slotOf[entry.Source].entry = entry
		} else if sources[i] != nil { // its twin has come or gone
			s.retired = true
		}
	}
}

// Save keeps the entries of the sources that were read, and tidies the folder.
// It only reads them, so a report may be made of them meanwhile.
func (c *Cache) Save(fresh []Entry) {
	if c == nil {
		return
	}
	entries := slices.DeleteFunc(slices.Clone(fresh), func(e Entry) bool { return !c.slotOf[e.Source].settled || len(e.Problems) > 0 })
	for _, slot := range c.slots {
		if slot.entry.Share != nil && slot.holder.retired {
			entries = append(entries, slot.entry)
		}
	}
	c.tidy()
	if len(entries) == 0 || os.MkdirAll(c.dir, 0o700) != nil {
		return
	}
	atomicfile.Sweep(c.dir)
	parallel.OnAllCores(inBatches(entries), func(share iter.Seq2[int, []Entry]) {
		scratch := bytes.NewBuffer(make([]byte, 0, fullBytes))
		for _, batch := range share {
			c.write(slices.DeleteFunc(batch, func(e Entry) bool { return !fitToKeep(e) }), scratch)
		}
	})
	trim(listSegments(c.dir), maxBytes)
}

// inBatches cuts entries into segments by age. The client deletes the oldest transcripts
// and adds to the newest, so the segments in between stay as they are.
func inBatches(entries []Entry) (batches [][]Entry) {
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(a.Source.Modified.Compare(b.Source.Modified), strings.Compare(a.Source.Name, b.Source.Name))
	})
	for len(entries) > 0 {
		n := 0
		for total := 0; n < len(entries) && total < fullWeight; n++ {
			total += entries[n].weight()
		}
		batches, entries = append(batches, entries[:n]), entries[n:]
	}
	return batches
}

// weight is roughly the entry's size, in responses.
func (e Entry) weight() int {
	const sessionWeight = 8
	return sessionWeight + e.Responses()
}
