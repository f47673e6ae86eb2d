// Package trace reports where a phrase appears in transcripts, whether the
// model received it, and how it got into a reply.
package trace

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"hushlint/ingest"
	"hushlint/ingest/phrase"
	"hushlint/reports"
)

// A Report is the report of `hushlint trace`.
type Report struct {
	Schema   int      `json:"schema"`
	Verdict  string   `json:"verdict"`
	Searched int      `json:"sessions_searched"`
	Total    Counts   `json:"total"` // those past the limit included
	Hits     []*Hit   `json:"hits"`  // oldest first
	Sessions []*Story `json:"sessions"`
	Notes    []string `json:"notes"`

	in *reports.Input
}

// Counts sorts hits by whether the model received them.
type Counts struct {
	Hits        int `json:"hits"`
	Received    int `json:"received"`
	NotReceived int `json:"not_received"`
	Unknown     int `json:"unknown"`
	OwnWords    int `json:"own_words"`
}

func (c *Counts) add(s standing) {
	c.Hits++
	switch s {
	case received:
		c.Received++
	case notReceived:
		c.NotReceived++
	case unknown:
		c.Unknown++
	case ownWords:
		c.OwnWords++
	}
}

// A Tracer gathers the oldest hits of a scan, and counts the rest.
type Tracer struct {
	wanted *phrase.Phrase
	in     *reports.Input
	limit  int
	seed   maphash.Seed
	cutoff atomic.Int64 // in Unix milliseconds: no later hit can be among the oldest

	mu       sync.Mutex
	hits     []*Hit
	kept     int             // after the last drop
	counted  map[uint64]bool // so that a fork's copy is counted once
	total    Counts
	losses   []loss
	problems []ingest.Problem
}

// New prepares to list up to limit hits.
func New(wanted *phrase.Phrase, in *reports.Input, limit int) *Tracer {
	t := &Tracer{wanted: wanted, in: in, limit: limit, seed: maphash.MakeSeed(), counted: map[uint64]bool{}}
	t.cutoff.Store(math.MaxInt64)
	return t
}

// Visit searches one session. It is safe for concurrent use, as [ingest.Scan] needs.
func (t *Tracer) Visit(session *ingest.Session) {
	if !t.in.Filter.PicksSession(session.SessionInfo) {
		return
	}
	matches, problems := session.Search(t.wanted, t.excerpt)
	n := newNarrator(session, t.in.Policy)
	var hits []*Hit
	var story *Story
	standings := map[uint64]standing{}
	for _, m := range matches {
		if !t.in.Filter.PicksTime(m.Time) {
			continue
		}
		key := t.keyOf(m)
		standings[key] = standingOf(m)
		if m.Time.UnixMilli() > t.cutoff.Load() {
			continue
		}
		if story == nil {
			story = n.story(matches)
		}
		hits = append(hits, n.hit(m, key, story))
	}
	var losses []loss
	if len(standings) == 0 {
		losses = n.losses()
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	for key, standing := range standings {
		if !t.counted[key] {
			t.counted[key] = true
			t.total.add(standing)
		}
	}
	t.losses, t.problems = newestLosses(append(t.losses, losses...)), append(t.problems, problems...)
	t.hits = append(t.hits, hits...)
	if len(t.hits)/2 >= max(t.limit, t.kept) {
		t.dropNewest()
		t.kept = len(t.hits)
	}
}

// keyOf is equal for the copies that forks hold of a passage.
func (t *Tracer) keyOf(m ingest.Match) uint64 {
	type identity struct {
		record, name, call string
		origin             ingest.Origin
		line               int
	}
	id := identity{record: m.UUID, name: m.Name, origin: m.Origin}
	if call, ok := m.Call(); ok {
		id.call = call.ID()
	}
	if m.UUID == "" {
		id.record, id.line = m.File, m.Line
	}
	return maphash.Comparable(t.seed, id)
}

// dropNewest keeps the oldest hits, each with all its copies: which is the original is known only after the scan.
func (t *Tracer) dropNewest() {
	slices.SortStableFunc(t.hits, compareHits)
	distinct := map[uint64]bool{}
	for i, hit := range t.hits {
		if len(distinct) >= t.limit && hit.Time.UnixMilli() > t.hits[i-1].Time.UnixMilli() {
			t.cutoff.Store(t.hits[i-1].Time.UnixMilli())
			t.hits = slices.Delete(t.hits, i, len(t.hits))
			return
		}
		distinct[hit.key] = true
	}
}

func compareHits(a, b *Hit) int {
	return cmp.Or(a.Time.Compare(b.Time.Time), strings.Compare(a.File, b.File), a.Line-b.Line)
}

// Finish makes the report once the scan is over.
func (t *Tracer) Finish(sifted ingest.Sifted) *Report {
	t.in.Scanned.Problems = append(t.in.Scanned.Problems, t.problems...)
	searched := t.in.Filter.Sessions(&ingest.Scanned{Sessions: sifted.Sessions})
	r := &Report{Schema: reports.Schema, Searched: len(searched), Total: t.total, Hits: []*Hit{}, Sessions: []*Story{}, in: t.in}

	slices.SortStableFunc(t.hits, func(a, b *Hit) int { return a.story.info.Rank - b.story.info.Rank })
	listed := map[uint64]bool{}
	for _, hit := range t.hits {
		if !listed[hit.key] {
			listed[hit.key] = true
			r.Hits = append(r.Hits, hit)
		}
	}
	slices.SortStableFunc(r.Hits, compareHits)
	r.Hits = r.Hits[:min(len(r.Hits), t.limit)]
	for _, hit := range r.Hits {
		if len(hit.story.hits) == 0 {
			r.Sessions = append(r.Sessions, hit.story)
		}
		hit.story.hits = append(hit.story.hits, hit)
	}
	r.Verdict, r.Notes = r.verdict(), r.notes(searched, t.losses)
	return r
}
