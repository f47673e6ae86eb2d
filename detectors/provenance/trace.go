// Package provenance works out where things came from: a phrase, and whether the model received it;
// a change to a file, and whether /rewind undoes it. Its results are plain values whose text is masked.
package provenance

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/search"
	"hushlint/ingest/search/phrase"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

// A Trail says where a phrase appears, and how it got into a reply.
type Trail struct {
	Verdict  redact.Text   `json:"verdict"`
	Searched int           `json:"sessions_searched"`
	Total    Counts        `json:"total"` // those past the limit included
	Hits     []*Hit        `json:"hits"`  // oldest first
	Sessions []*Story      `json:"sessions"`
	Notes    []redact.Text `json:"notes"`

	within []string // the kinds asked for; empty for all
	passed passed

	NewestClient wire.Version     `json:"-"` // of the sessions searched
	Problems     []source.Problem `json:"-"` // the files that could not be searched
}

// passed sums up the matches that were not of the kinds asked for.
type passed struct {
	kinds    []redact.Text // sorted
	received bool
}

func (p *passed) add(kinds []redact.Text, received bool) {
	for _, kind := range kinds {
		if i, found := slices.BinarySearch(p.kinds, kind); !found {
			p.kinds = slices.Insert(p.kinds, i, kind)
		}
	}
	p.received = p.received || received
}

// Counts sorts hits by whether the model received them.
type Counts struct {
	Hits        int `json:"hits"`
	Received    int `json:"received"`
	NotReceived int `json:"not_received"`
	Unknown     int `json:"unknown"`
	OwnWords    int `json:"own_words"`
}

func (c *Counts) add(s Standing) {
	c.Hits++
	switch s {
	case Received:
		c.Received++
	case NotReceived:
		c.NotReceived++
	case PerhapsReceived:
		c.Unknown++
	case OwnWords:
		c.OwnWords++
	}
}

// A Tracer gathers the oldest hits of a scan, and counts the rest.
type Tracer struct {
	// Kinds, if set before the scan, limits the hits to some of [Kinds]. The other passages still count in what became of a hit.
	Kinds []string

	wanted *phrase.Phrase
	filter ingest.Filter
	policy redact.Policy
	limit  int
	seed   maphash.Seed
	cutoff atomic.Int64 // in Unix milliseconds: no later hit can be among the oldest

	mu       sync.Mutex
	hits     []*Hit
	kept     int             // after the last drop
	counted  map[uint64]bool // so that a fork's copy is counted once
	total    Counts
	passed   passed
	losses   []loss
	problems []source.Problem
}

// NewTracer prepares to list up to limit hits.
func NewTracer(wanted *phrase.Phrase, filter ingest.Filter, policy redact.Policy, limit int) *Tracer {
	t := &Tracer{wanted: wanted, filter: filter, policy: policy, limit: limit, seed: maphash.MakeSeed(), counted: map[uint64]bool{}}
	t.cutoff.Store(math.MaxInt64)
	return t
}

// Visit searches one session. It is safe for concurrent use, as [ingest.Scan] needs.
func (t *Tracer) Visit(session *ingest.Session) {
	if !t.filter.PicksSession(session.SessionInfo) {
		return
	}
	matches, problems := search.Find(session, t.wanted, t.excerpter())
	n := newNarrator(session, t.policy)
	var listed []int // of the matches
	var others passed
	standings := map[uint64]Standing{}
	for i, m := range matches {
		switch {
		case !t.filter.PicksTime(m.Time):
		case !t.wantsKind(m):
			others.add([]redact.Text{kindOf(m)}, standingOf(m) == Received)
		default:
			if standings[t.keyOf(m)] = standingOf(m); m.Time.UnixMilli() <= t.cutoff.Load() {
				listed = append(listed, i)
			}
		}
	}
	hits := t.tell(n, matches, listed)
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
	t.passed.add(others.kinds, others.received)
	t.losses, t.problems = newestLosses(append(t.losses, losses...)), append(t.problems, problems...)
	t.hits = append(t.hits, hits...)
	if len(t.hits)/2 >= max(t.limit, t.kept) {
		t.dropNewest()
		t.kept = len(t.hits)
	}
}

func (t *Tracer) wantsKind(m search.Match) bool {
	return len(t.Kinds) == 0 || slices.Contains(t.Kinds, string(kindOf(m)))
}

// lowerCutoff never raises it, since the hits that were past it have no excerpt.
func (t *Tracer) lowerCutoff(unixMilli int64) {
	for old := t.cutoff.Load(); unixMilli < old && !t.cutoff.CompareAndSwap(old, unixMilli); {
		old = t.cutoff.Load()
	}
}

// tell words the matches that may be listed. Only for them are the files read again.
func (t *Tracer) tell(n *narrator, matches []search.Match, listed []int) (hits []*Hit) {
	if len(listed) == 0 {
		return nil
	}
	search.NoteDrops(n.Session, matches)
	story := n.story(matches)
	first := -1 // the oldest that the model met or wrote, which the verdict may rest on
	for i, at := range listed {
		m := matches[at]
		hits = append(hits, n.hit(m, t.keyOf(m), story))
		if m.WasInContext() && (first < 0 || compareHits(hits[i], hits[first]) < 0) {
			first = i
		}
	}
	if first >= 0 && hits[first].DroppedBy != nil {
		hits[first].fate = n.fateOf(matches[listed[first]], matches)
	}
	return hits
}

// keyOf is equal for the copies that forks hold of a passage.
func (t *Tracer) keyOf(m search.Match) uint64 {
	type identity struct {
		record, name, call string
		origin             wire.Origin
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
			t.lowerCutoff(t.hits[i-1].Time.UnixMilli())
			t.hits = slices.Delete(t.hits, i, len(t.hits))
			return
		}
		distinct[hit.key] = true
	}
}

func compareHits(a, b *Hit) int {
	return cmp.Or(a.Time.Compare(b.Time.Time), cmp.Compare(a.File, b.File), a.Line-b.Line)
}

// Finish makes the trail once the scan is over.
func (t *Tracer) Finish(shortlist search.Shortlist) *Trail {
	searched := t.filter.Sessions(&ingest.Corpus{Sessions: shortlist.Sessions})
	r := &Trail{Searched: len(searched), Total: t.total, within: t.Kinds, passed: t.passed, Hits: []*Hit{}, Sessions: []*Story{}, Problems: t.problems}
	for _, session := range searched {
		r.NewestClient = max(r.NewestClient, session.Version)
	}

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
		if len(hit.story.Hits) == 0 {
			r.Sessions = append(r.Sessions, hit.story)
		}
		hit.story.Hits = append(hit.story.Hits, hit)
	}
	r.Verdict, r.Notes = r.verdict(), r.notes(searched, t.losses)
	return r
}
