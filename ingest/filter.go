package ingest

import (
	"iter"
	"slices"
	"strings"
	"time"

	"hushlint/ingest/slashpath"
	"hushlint/ingest/source"
)

// A Filter picks the sessions and events to report. The zero value picks all.
// A session is always read and judged whole.
type Filter struct {
	Since, Until time.Time // Until itself is outside
	Person       string
	Project      string // any part of the path, or its name
	Session      string // the start of the id

	// Names lets [Filter.Read] know projects by name. It is nil unless Project is set.
	Names interface{ NameOf(path string) string }
}

// FromTheStart is the filter with no start to its window.
func (f Filter) FromTheStart() Filter {
	f.Since = time.Time{}
	return f
}

// PicksSource reports whether a session's files are worth opening.
func (f Filter) PicksSource(s *source.Session) bool {
	return !s.Modified.Before(f.Since) && f.PicksPerson(s.Person) && (!s.HasID() || f.picksID(s.Name))
}

// Sources lists the sessions whose files are worth opening.
func (f Filter) Sources(listing *source.Listing) []*source.Session {
	return slices.DeleteFunc(slices.Clone(listing.Sources), func(s *source.Session) bool { return !f.PicksSource(s) })
}

// Read scans sources for no more than the filter needs to pick among their sessions.
func (f Filter) Read(sources []*source.Session) *Corpus {
	corpus := Scan(sources, Options{Need: UsageOnly}, func(*Session) {})
	if f.Names != nil {
		corpus.NameProjects(f.Names.NameOf)
	}
	return corpus
}

// Confirmed reads the listed sources to find those with a session that the filter picks.
// One that cannot be read is added to the listing's problems.
func (f Filter) Confirmed(listing *source.Listing) []*source.Session {
	if f == (Filter{}) {
		return listing.Sources
	}
	sources := f.Sources(listing)
	corpus := f.Read(sources)
	listing.Problems = append(listing.Problems, corpus.Problems...)
	picked := map[*source.Session]bool{}
	for _, session := range f.Sessions(corpus) {
		picked[session.Source] = true
	}
	return slices.DeleteFunc(sources, func(s *source.Session) bool { return !picked[s] })
}

// PicksSession reports whether any event of the session may be picked.
func (f Filter) PicksSession(s *SessionInfo) bool {
	return f.PicksPerson(s.Person) && f.picksID(s.ID) &&
		(f.Project == "" || strings.EqualFold(s.ProjectName, f.Project) ||
			strings.Contains(strings.ToLower(slashpath.Slashed(s.Project)), strings.ToLower(slashpath.Slashed(f.Project)))) &&
		(!s.End.Before(f.Since) || s.End.IsZero() && s.Version != 0 && !s.Source.Modified.Before(f.Since)) // with no timestamps, its file dates it
}

// PicksTime reports whether an event at that time is inside the window. One with no time is inside any window that is open-ended.
func (f Filter) PicksTime(at time.Time) bool {
	if f.Until.IsZero() {
		return at.IsZero() || !at.Before(f.Since)
	}
	return !at.Before(f.Since) && at.Before(f.Until)
}

// PicksPerson reports whether a person's sessions may be picked.
func (f Filter) PicksPerson(person string) bool {
	return f.Person == "" || strings.EqualFold(person, f.Person)
}

func (f Filter) picksID(id string) bool { return strings.HasPrefix(id, f.Session) }

// Sessions lists the picked sessions that were active in the window, each id once.
func (f Filter) Sessions(corpus *Corpus) []*SessionInfo {
	var picked []*SessionInfo
	seen := make(map[string]bool, len(corpus.Sessions))
	for _, s := range corpus.Sessions {
		if f.PicksSession(s) && (f.Until.IsZero() || s.Start.Before(f.Until)) && !seen[s.ID] {
			seen[s.ID] = true
			picked = append(picked, s)
		}
	}
	return picked
}

// Responses yields the picked responses, session by session.
func (f Filter) Responses(corpus *Corpus) iter.Seq[Response] {
	return func(yield func(Response) bool) {
		var session *SessionInfo
		picked := false
		for _, r := range corpus.Responses {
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
