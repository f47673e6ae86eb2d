package search

import (
	"cmp"
	"path/filepath"
	"strings"

	"hushlint/ingest"
	"hushlint/ingest/search/phrase"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

// A Match is a passage that holds a phrase.
type Match struct {
	ingest.Position // of the record, or of the place in a saved output
	Origin          wire.Origin
	Receipt         wire.Receipt
	Name            string
	Excerpt         Excerpt
	Thread          *ingest.Thread // nil if the subagent's own transcript is gone
	Sender          string         // the subagent whose report it is
	Entered         int            // the line at which it entered the context; later than Line for a queued message
	Drop            *Drop          // nil until [NoteDrops], and for a passage that never left the context

	standing bool             // it goes with every request
	likeness *phrase.Likeness // of the first match that each thread wrote

	near ingest.Record // the last record with facts at or before the match; zero if there is none
	call ingest.Call   // zero if there is none
}

// An Excerpt is a match with a little of the text around it.
type Excerpt struct{ Before, Match, After string }

// An Excerpter cuts a match's text[from:to] out, into strings of its own.
type Excerpter func(m Match, text string, from, to int) Excerpt

// Call is the tool call that the passage is an argument or an output of.
func (m Match) Call() (ingest.Call, bool) { return m.call, m.call != ingest.Call{} }

// Near is a record of the turn that the match is in.
func (m Match) Near() (ingest.Record, bool) { return m.near, m.near != ingest.Record{} }

// Turn is the person's turn that the match is in, or 0 if that is not known.
func (m Match) Turn() int {
	if near, ok := m.Near(); ok {
		return near.MainTurn()
	}
	return 0
}

func matchOf(passage wire.Passage) Match {
	return Match{Origin: passage.Origin, Receipt: passage.Receipt, Name: passage.Name}
}

// Find goes back to the session's files and saved outputs for the passages
// that hold a phrase, in file order. The client's copies of one are left out.
func Find(session *ingest.Session, wanted *phrase.Phrase, excerpt Excerpter) ([]Match, []source.Problem) {
	search := newSearch(session)
	search.wanted, search.excerpt, search.reader = wanted, excerpt, borrowReader(wanted.MayBeIn, search.consider)
	defer search.giveBack()
	search.readSession(session)
	paths, problems := session.Source.SavedOutputs()
	for _, search.saved = range paths {
		if err := search.readSaved(search.saved); err != nil {
			problems = append(problems, source.NewProblem(search.saved, err))
		}
	}
	search.deliverQueued()
	return withoutEchoes(search.matches), problems
}

type search struct {
	*reader
	session *ingest.Session
	wanted  *phrase.Phrase
	excerpt Excerpter
	saved   string // the saved output being read
	matches []Match

	threads  map[string]*ingest.Thread
	launched map[string]bool // subagents, whose transcripts a fork does not have
	calls    map[string]ingest.Call
	cuts     map[string]ingest.Cut // by the name of the saved output
	seen     map[matchKey]bool
	wrote    map[string]bool // by agent id: the thread has written the phrase
}

// A matchKey is equal for the copies of a passage within a session.
type matchKey struct {
	record                wire.Key
	agentID, name, callID string
	origin                wire.Origin
}

func newSearch(session *ingest.Session) *search {
	s := &search{
		session: session, wrote: map[string]bool{},
		threads: map[string]*ingest.Thread{}, launched: map[string]bool{},
		calls: map[string]ingest.Call{}, cuts: map[string]ingest.Cut{}, seen: map[matchKey]bool{},
	}
	for _, thread := range session.Threads {
		s.threads[thread.AgentID] = thread
	}
	for call := range session.Calls().All() {
		s.calls[call.ID()] = call
		if result, ok := call.Result(); ok {
			s.launched[result.AgentID()] = true
		}
	}
	for cut := range session.Cuts().All() {
		s.cuts[cut.SavedName()] = cut
	}
	return s
}

func (s *search) consider(passage wire.Passage) bool {
	from, to, found := s.wanted.Find(passage.Text)
	if !found {
		return false
	}
	m := matchOf(passage)
	if passage.Origin == wire.FromSaved {
		s.placeSaved(&m, passage.Text[:from])
	} else if !s.placeInRecord(&m, passage) {
		return true
	}
	if m.Origin.IsOwnWords() && !s.wrote[m.AgentID] {
		s.wrote[m.AgentID], m.likeness = true, phrase.NewLikeness(passage.Text, from, to)
	}
	m.Excerpt = s.excerpt(m, passage.Text, from, to)
	s.matches = append(s.matches, m)
	return true
}

// placeInRecord reports false for a copy of an earlier passage.
func (s *search) placeInRecord(m *Match, passage wire.Passage) bool {
	file := s.session.Source.Files[s.file]
	m.Position = ingest.Position{
		Session: s.session.SessionInfo, AgentID: s.agentID, File: file.Path, Line: int(s.line),
		Time: passage.Time, UUID: s.record.UUID,
	}
	m.Thread, m.call = s.threads[m.AgentID], s.calls[passage.CallID]
	m.Entered, m.standing = m.Line, s.record.IsStanding() || m.Origin == wire.FromDescription
	if s.nested && m.Thread != nil {
		return false
	}
	key := matchKey{s.record.Key(), m.AgentID, m.Name, passage.CallID, m.Origin}
	if m.Origin == wire.FromDescription || m.Origin == wire.FromSystemPrompt {
		key.record = 0 // every snapshot repeats them
	}
	if s.seen[key] {
		return false
	}
	s.seen[key] = true
	if host := cmp.Or(m.Thread, s.threads[file.AgentID]); host != nil {
		m.near, _ = host.RecordAt(s.file, s.line)
	}
	if near, ok := m.Near(); ok && m.Time.IsZero() {
		m.Time = near.Time()
	}
	s.markReport(m, passage.Sender)
	return true
}

// markReport tells a subagent's report from other results and notifications.
func (s *search) markReport(m *Match, sender string) {
	if call, ok := m.Call(); ok && call.Kind() == wire.AgentTool && m.Origin == wire.FromResult {
		result, answered := call.Result()
		if answered && call.Outcome() == wire.Succeeded && !result.Has(wire.Backgrounded|wire.ReportWithheld) {
			m.Origin, m.Sender = wire.FromReport, result.AgentID()
			if thread, found := call.Subagent(); found {
				m.Sender = thread.AgentID
			}
		}
	} else if sender != "" && (s.threads[sender] != nil || s.launched[sender]) {
		m.Origin, m.Name, m.Sender = wire.FromReport, "", sender
	}
}

// placeSaved dates a saved output by the record that announced it, else by the session's end.
func (s *search) placeSaved(m *Match, before string) {
	m.Position = ingest.Position{Session: s.session.SessionInfo, Time: s.session.End}
	m.Name = source.UncompressedName(filepath.Base(s.saved))
	if cut, ok := s.cuts[m.Name]; ok {
		m.Position, m.Thread, m.near = cut.Position(), cut.Thread(), cut.Record
		m.call, _ = cut.Call()
	}
	m.File, m.Line = s.saved, int(s.line)
	if filepath.Ext(m.Name) != ".json" {
		m.Line += strings.Count(before, "\n")
	}
}
