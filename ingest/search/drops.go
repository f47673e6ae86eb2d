package search

import (
	"slices"

	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// WasInContext reports whether the model had the passage before it at some time.
func (m Match) WasInContext() bool { return m.Receipt == wire.Received || m.Origin.IsOwnWords() }

// NoteDrops goes back to the session's files to set the Drop of each match that has left the context.
func NoteDrops(session *ingest.Session, matches []Match) {
	given := map[*ingest.Thread][]int{} // the lines in which the client gave each thread the phrase, in order
	for _, m := range matches {
		if m.Receipt == wire.Received && m.Origin != wire.FromPrompt {
			given[m.Thread] = append(given[m.Thread], m.Entered)
		}
	}
	for _, lines := range given {
		slices.Sort(lines)
	}
	histories := Histories(session)
	for i, m := range matches {
		if h := histories[m.Thread]; h != nil && m.WasInContext() && !m.standing && m.File == session.Files[h.file] {
			matches[i].Drop = h.dropOf(m, given[m.Thread])
		}
	}
}

func (h *History) dropOf(m Match, given []int) *Drop {
	later, _ := slices.BinarySearchFunc(h.Drops, m.Entered+1, func(d *Drop, line int) int { return d.Line - line })
	for _, d := range h.Drops[later:] {
		if !d.takes(m, given) {
			continue
		}
		// Going back to before a compaction brings back what it took.
		if undone := h.RewindOf(d.Line); d.Cause == Rewind || undone == nil || undone.lines.holds(m.Entered) {
			return d
		}
	}
	return nil
}

func (d *Drop) takes(m Match, given []int) bool {
	switch d.Cause {
	case Rewind:
		return d.lines.holds(m.Entered)
	case Cleared:
		call, known := m.Call()
		return known && !m.Origin.IsOwnWords() && slices.Contains(d.Calls, call.ID()) || slices.Contains(d.cleared, m.Entered)
	}
	return !d.lines.holds(m.Entered) && !d.carries(given)
}

// carries reports whether the summary, or what the client attached to it, holds the phrase.
func (d *Drop) carries(given []int) bool {
	i, _ := slices.BinarySearch(given, d.Line)
	return i < len(given) && given[i] <= d.givesUntil
}

// deliverQueued turns the queued messages that an older client gave the model into what they were to it.
func (s *search) deliverQueued() {
	var byLine map[int]Queued
	for i := range s.matches {
		m := &s.matches[i]
		if m.Origin != wire.FromQueue || m.Thread == nil {
			continue
		}
		if near, ok := m.Near(); ok && near.Version() >= wire.RecordsAttachments {
			continue
		}
		if byLine == nil {
			byLine = map[int]Queued{}
			for _, queued := range Histories(s.session)[m.Thread].Queued {
				byLine[queued.enqueued] = queued
			}
		}
		if queued, ok := byLine[m.Line]; ok {
			passage := wire.QueuedPassage(queued.Text)
			m.Origin, m.Name, m.Receipt = passage.Origin, passage.Name, wire.Received
			m.Entered, m.near = queued.Line, queued.Near
			s.markReport(m, passage.Sender)
		}
	}
}
