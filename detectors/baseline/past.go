package baseline

import (
	"fmt"
	"time"

	"github.com/zeebo/xxh3"

	"hushlint/detectors"
	"hushlint/ingest"
)

// The past is what the first night's window left out: the earlier findings of the sessions that were there.
// A session that has changed since is no part of it, and is judged whole.
type past struct {
	before   time.Time
	sessions map[string]bool // by state; nil until it is settled

	// A report made with no baseline does not say which sessions were there. They are those that arrived before it was saved.
	saved time.Time
}

// Settle takes note of the sessions that were there on the first night. Call it once they are read.
func (b *Baseline) Settle(sessions []*ingest.SessionInfo) {
	if b == nil || b.past.sessions != nil {
		return
	}
	b.past.sessions = map[string]bool{}
	for _, s := range sessions {
		if !b.past.before.IsZero() && (b.past.saved.IsZero() || s.Source.ArrivedBefore(b.past.saved)) {
			b.past.sessions[stateOf(s)] = true
		}
	}
}

func (p past) holds(f *detectors.Reported) bool {
	return f.Time.Before(p.before) && p.sessions[stateOf(f.Session)]
}

// stateOf goes by content, so a session that is moved, compressed or touched has not changed.
func stateOf(s *ingest.SessionInfo) string {
	return fmt.Sprintf("%016x", xxh3.HashString(fmt.Sprintln(s.ID, s.Records, s.End.UnixMilli())))
}
