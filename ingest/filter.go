package ingest

import (
	"iter"
	"slices"
	"strings"
	"time"
)

// A Filter picks the sessions and events to report. The zero value picks all.
// A session is always read and judged whole.
type Filter struct {
	Since, Until time.Time // Until itself is outside
	Person       string
	Project      string // any part of the path
	Session      string // the start of the id
}

// PicksSource reports whether a session's files are worth opening.
func (f Filter) PicksSource(s *Source) bool {
	return !s.Modified.Before(f.Since) && f.PicksPerson(s.Person) && (!isUUID(s.Name) || f.picksID(s.Name))
}

// Sources lists the sessions whose files are worth opening.
func (f Filter) Sources(found *Found) []*Source {
	return slices.DeleteFunc(slices.Clone(found.Sources), func(s *Source) bool { return !f.PicksSource(s) })
}

// PicksSession reports whether any event of the session may be picked.
func (f Filter) PicksSession(s *SessionInfo) bool {
	return f.PicksPerson(s.Person) && f.picksID(s.ID) &&
		(f.Project == "" || strings.Contains(strings.ToLower(slashed(s.Project)), strings.ToLower(slashed(f.Project)))) &&
		!s.End.Before(f.Since)
}

// PicksTime reports whether an event at that time is inside the window.
func (f Filter) PicksTime(at time.Time) bool {
	return !at.Before(f.Since) && (f.Until.IsZero() || at.Before(f.Until))
}

// PicksPerson reports whether a person's sessions may be picked.
func (f Filter) PicksPerson(person string) bool {
	return f.Person == "" || strings.EqualFold(person, f.Person)
}

func (f Filter) picksID(id string) bool { return strings.HasPrefix(id, f.Session) }

// Sessions lists the picked sessions that were active in the window, each id once.
func (f Filter) Sessions(scanned *Scanned) []*SessionInfo {
	var picked []*SessionInfo
	seen := make(map[string]bool, len(scanned.Sessions))
	for _, s := range scanned.Sessions {
		if f.PicksSession(s) && (f.Until.IsZero() || s.Start.Before(f.Until)) && !seen[s.ID] {
			seen[s.ID] = true
			picked = append(picked, s)
		}
	}
	return picked
}

// Responses yields the picked responses, session by session.
func (f Filter) Responses(scanned *Scanned) iter.Seq[Response] {
	return func(yield func(Response) bool) {
		var session *SessionInfo
		picked := false
		for _, r := range scanned.Responses {
			if r.Session() != session {
				session = r.Session()
				picked = f.PicksSession(session)
			}
			if picked && f.PicksTime(r.Time()) && !yield(r) {
				return
			}
		}
	}
}
