package ingest

import (
	"cmp"
	"path/filepath"
	"sort"
	"strings"

	"hushlint/ingest/phrase"
)

// A Match is a passage that holds a phrase.
type Match struct {
	Position // of the record, or of the place in a saved output
	Origin   Origin
	Receipt  Receipt
	Name     string
	Excerpt  Excerpt
	Thread   *Thread // nil if the subagent's own transcript is gone
	Sender   string  // the subagent whose report it is

	near Record // the last record with facts at or before the match; zero if there is none
	call Call   // zero if there is none
}

// An Excerpt is a match with a little of the text around it.
type Excerpt struct{ Before, Match, After string }

// An Excerpter cuts passage.Text[from:to] out, into strings of its own.
type Excerpter func(passage Passage, from, to int) Excerpt

// Call is the tool call that the passage is an argument or an output of.
func (m Match) Call() (Call, bool) { return m.call, m.call.b != nil }

// Near is a record of the turn that the match is in.
func (m Match) Near() (Record, bool) { return m.near, m.near.b != nil }

// Search goes back to the session's files and saved outputs for the passages
// that hold a phrase, in file order. The client's copies of one are left out.
func (s *Session) Search(wanted *phrase.Phrase, excerpt Excerpter) ([]Match, []Problem) {
	search := newSearch(s, wanted, excerpt)
	defer search.giveBack()
	search.readSession(s)
	paths, problems := s.source.savedOutputs()
	for _, search.saved = range paths {
		if err := search.readSaved(search.saved); err != nil {
			problems = append(problems, newProblem(search.saved, err))
		}
	}
	return withoutEchoes(search.matches), problems
}

// readSession offers the passages of all threads. The scan reports a file that has gone since it was first read.
func (p *passageReader) readSession(s *Session) {
	for i, file := range s.source.Files {
		err := p.records.lines.eachLineOf(file.Path, nil, func(l line) bool {
			p.readLine(sourceLine{l.text, int32(i), l.number}, file.AgentID)
			return true
		})
		if err != nil {
			s.laterProblems = append(s.laterProblems, newProblem(file.Path, err))
		}
	}
}

type search struct {
	*passageReader
	session *Session
	wanted  *phrase.Phrase
	excerpt Excerpter
	saved   string // the saved output being read
	matches []Match

	threads  map[string]*Thread
	launched map[string]bool // subagents, whose transcripts a fork does not have
	calls    map[string]Call
	cuts     map[string]Cut // by the name of the saved output
	seen     map[matchKey]bool
}

// A matchKey is equal for the copies of a passage within a session.
type matchKey struct {
	record, agentID, name, callID string
	origin                        Origin
}

func newSearch(session *Session, wanted *phrase.Phrase, excerpt Excerpter) *search {
	s := &search{
		passageReader: borrowPassageReader(), session: session, wanted: wanted, excerpt: excerpt,
		threads: map[string]*Thread{}, launched: map[string]bool{},
		calls: map[string]Call{}, cuts: map[string]Cut{}, seen: map[matchKey]bool{},
	}
	s.wants, s.take = wanted.MayBeIn, s.consider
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

func (s *search) consider(passage Passage) bool {
	from, to, found := s.wanted.Find(passage.Text)
	if !found {
		return false
	}
	m := Match{Origin: passage.Origin, Receipt: passage.Receipt, Name: strings.Clone(passage.Name)}
	if passage.Origin == FromSaved {
		s.placeSaved(&m, passage.Text[:from])
	} else if !s.placeInRecord(&m, passage) {
		return true
	}
	passage.Time = m.Time
	m.Excerpt = s.excerpt(passage, from, to)
	s.matches = append(s.matches, m)
	return true
}

// placeInRecord reports false for a copy of an earlier passage.
func (s *search) placeInRecord(m *Match, passage Passage) bool {
	at, file := s.records.current, s.session.source.Files[s.records.current.file]
	m.Position = Position{
		Session: s.session.SessionInfo, AgentID: strings.Clone(s.agentID), File: file.Path, Line: int(at.line),
		Time: passage.Time.UTC(), UUID: strings.Clone(s.records.wire.UUID),
	}
	m.Thread, m.call = s.threads[m.AgentID], s.calls[passage.callID]
	if nested := m.AgentID != file.AgentID && !s.records.wire.IsSidechain; nested && m.Thread != nil {
		return false
	}
	key := matchKey{m.UUID, m.AgentID, m.Name, strings.Clone(passage.callID), m.Origin}
	if m.Origin == FromDescription || m.Origin == FromSystemPrompt {
		key.record = "" // every snapshot repeats them
	} else if m.UUID == "" {
		key.record = strings.Clone(at.text)
	}
	if s.seen[key] {
		return false
	}
	s.seen[key] = true
	if host := cmp.Or(m.Thread, s.threads[file.AgentID]); host != nil {
		m.near = host.recordAt(at.file, at.line)
	}
	if m.Time.IsZero() && m.near.b != nil {
		m.Time = m.near.Time()
	}
	s.markReport(m, passage.sender)
	return true
}

// markReport tells a subagent's report from other results and notifications.
func (s *search) markReport(m *Match, sender string) {
	if call, ok := m.Call(); ok && call.Kind() == AgentTool && m.Origin == FromResult {
		result, answered := call.Result()
		if answered && call.Outcome() == Succeeded && !result.Has(Backgrounded|ReportWithheld) {
			m.Origin, m.Sender = FromReport, result.AgentID()
			if thread, found := call.Subagent(); found {
				m.Sender = thread.AgentID
			}
		}
	} else if sender != "" && (s.threads[sender] != nil || s.launched[sender]) {
		m.Origin, m.Name, m.Sender = FromReport, "", strings.Clone(sender)
	}
}

// placeSaved dates a saved output by the record that announced it, else by the session's end.
func (s *search) placeSaved(m *Match, before string) {
	m.Position = Position{Session: s.session.SessionInfo, Time: s.session.End}
	m.Name = uncompressedName(filepath.Base(s.saved))
	if cut, ok := s.cuts[m.Name]; ok {
		m.Position, m.Thread, m.near = cut.Position(), cut.Thread(), cut.Record
		m.call, _ = cut.Call()
	}
	m.File, m.Line = s.saved, int(s.records.current.line)
	if filepath.Ext(m.Name) != ".json" {
		m.Line += strings.Count(before, "\n")
	}
}

func (t *Thread) recordAt(file, line int32) Record {
	if t.to == t.from {
		return Record{}
	}
	records := &t.b.records
	after := sort.Search(int(t.to-t.from), func(i int) bool {
		row := t.from + int32(i)
		return records.file.at(row) > file || records.file.at(row) == file && records.line.at(row) > line
	})
	return Record{t.b, t.from + int32(max(after-1, 0))}
}
