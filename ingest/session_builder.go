package ingest

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

// A sessionBuilder adds one session after another to a batch. It deals with what
// concerns a whole session, and hands each thread's records to a threadBuilder.
type sessionBuilder struct {
	*Session
	options  *Options
	analyzer *shell.Analyzer

	thread    threadBuilder
	sequencer sequencer
	responses responseBuilder

	lastID, branch string // of the latest record
	titleSource    wire.TitleSource
	seen           map[wire.Key]int32 // by uuid: the record's response, or noRow
	backedUp       map[string]bool
	sidechains     map[string][]placed // subagents' records found in another thread's file
	sidechainOrder []string
}

func (s *sessionBuilder) begin(b *batch, files *source.Session) {
	info := &SessionInfo{Person: files.Person, Source: files, Files: files.Paths()}
	s.Session = &Session{SessionInfo: info, Span: Span{b: b, from: b.records.Rows()}}
	s.lastID, s.branch, s.titleSource, s.sidechainOrder = "", "", 0, nil
	s.seen, s.backedUp, s.sidechains = emptied(s.seen), emptied(s.backedUp), emptied(s.sidechains)
	s.responses.beginSession()
	s.responses.garbled = func(at place) { s.noteUnreadable(at, errGarbledCount) }
	s.thread.calls.beginSession()
	if live := s.options.Live; live != nil && live.ProjectDir != "" {
		s.addRoot(slashpath.Clean(live.ProjectDir))
	}
	s.beginThread(files.Files[0].AgentID)
}

// emptied reuses a map, unless it grew so large that clearing it for every
// small session would cost more than a new one.
func emptied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil || len(m) > 4096 {
		return map[K]V{}
	}
	clear(m)
	return m
}

func (s *sessionBuilder) beginThread(agentID string) {
	s.thread.begin(&Thread{Span: Span{b: s.b, from: s.b.records.Rows()}, Session: s.Session, AgentID: agentID}, s.options, s.analyzer)
	s.responses.beginThread()
	s.sequencer = sequencer{read: s.readConversation}
	if s.options.Need != UsageOnly {
		s.sequencer.knowsCall = s.thread.calls.knows
	}
}

func (s *sessionBuilder) endThread() {
	s.sequencer.open()
	s.thread.to = s.b.records.Rows()
	if !s.thread.hasConversation {
		return
	}
	s.Threads = append(s.Threads, s.thread.Thread)
	s.responses.instructions[s.thread.AgentID] = s.thread.opening.instructions
	if s.thread.IsSubagent() {
		s.Subagents++
	}
}

// end completes the session, if it has a conversation, and returns the number of commands that could not be analysed.
func (s *sessionBuilder) end() (refusedCommands int) {
	s.endThread()
	for _, agentID := range s.sidechainOrder {
		s.beginThread(agentID)
		for _, p := range s.sidechains[agentID] {
			s.sequencer.add(p)
		}
		s.endThread()
	}
	if len(s.Threads) == 0 {
		return 0
	}
	s.to = s.b.records.Rows()
	s.ID = cmp.Or(s.ID, s.lastID, s.Source.Name)
	s.Project = cmp.Or(s.Project, slashpath.Project(s.Dir))
	s.SessionInfo.responses = s.responses.endSession(s.b.responses, s.options.Prices)
	s.b.sessions = append(s.b.sessions, s.Session)
	return s.thread.calls.refused
}

// isLeftBy finds the seams in files that were joined into one stream.
func (s *sessionBuilder) isLeftBy(r *wire.Record) bool {
	return s.lastID != "" && r.SessionID != "" && r.SessionID != s.lastID
}

// add takes in the next record of the current thread's file.
func (s *sessionBuilder) add(p placed) {
	if !p.IsConversation() {
		s.readBookkeeping(p)
	} else if s.thread.IsSubagent() || !s.holdSidechain(p) {
		s.sequencer.add(p)
	}
}

func (s *sessionBuilder) holdSidechain(p placed) bool {
	agentID, ok := p.Sidechain()
	if ok {
		if s.sidechains[agentID] == nil {
			s.sidechainOrder = append(s.sidechainOrder, agentID)
		}
		s.sidechains[agentID] = append(s.sidechains[agentID], p.clone())
	}
	return ok
}

func (s *sessionBuilder) readConversation(p placed) {
	key := wire.KeyOf(p.UUID)
	// A compaction repeats records. A repeat may still carry a fuller token count.
	if response, repeated := s.seen[key]; repeated && p.UUID != "" {
		s.responses.repeat(response, p.Record)
		return
	}
	s.readEnvelope(p)
	facts := s.thread.read(p)
	s.seen[key] = s.readUsage(p)
	for i := range facts.Calls {
		s.sequencer.callArrived(wire.KeyOf(facts.Calls[i].ID))
	}
	for _, m := range facts.Messages {
		if m.Kind.OpensTurn() {
			s.responses.beginTurn()
		}
		if m.Kind == wire.Prompt && len(s.Threads) == 0 && s.titleSource == 0 { // a subagent's task is no title for its parent
			s.setTitle(m.Text, wire.TitleFromPrompt)
		}
	}
}

// readEnvelope takes in the fields that all records of a conversation share.
func (s *sessionBuilder) readEnvelope(p placed) {
	if at := p.Time(); !at.IsZero() {
		s.readTime(at)
	} else if p.HasTimestamp() {
		s.noteUnreadable(p.place, errGarbledTime)
	}
	if s.branch = p.Branch; s.Branch == "" {
		s.Branch = p.Branch
	}
	if p.SessionID != "" && p.SessionID != s.lastID {
		// Older clients begin a resumed session's file with copies that keep the earlier session's id.
		if s.ID == "" && s.ForkedFrom == "" {
			s.ForkedFrom = s.lastID
		}
		if s.lastID = p.SessionID; s.lastID == s.Source.Name {
			s.ID = s.lastID
		}
	}
	if s.ForkedFrom == "" {
		s.ForkedFrom = p.ForkedFrom()
	}
}

var (
	errGarbledTime  = errors.New("the timestamp is ambiguous or no real time, so a window may miss the record; spell it like 2026-12-01T10:00:00Z")
	errGarbledCount = errors.New("a token count is not a number, so the cost leaves it out")
)

// noteUnreadable names the first value of a file that cannot be read, without which a window or a total would be wrong.
func (s *sessionBuilder) noteUnreadable(at place, err error) {
	path := s.Files[at.file]
	if n := len(s.laterProblems); n == 0 || s.laterProblems[n-1].Path != path {
		s.NoteProblem(source.Problem{Path: path, Err: fmt.Errorf("line %d: %w", at.line, err)})
	}
}

// readTime also sets the session's start: when its file was begun. A record with no time keeps that of the one before.
func (s *sessionBuilder) readTime(at time.Time) {
	if at.IsZero() {
		return
	}
	s.thread.unixMilli = at.UnixMilli()
	if s.Start.IsZero() {
		s.Start = at
	}
	if at.After(s.End) {
		s.End = at
	}
}

// readUsage returns the thread's own response that the record is a line of, or noRow.
func (s *sessionBuilder) readUsage(p placed) int32 {
	if s.options.Need == NoUsage {
		return noRow
	}
	at := responseSite{
		place: p.place, agentID: s.thread.AgentID, branch: s.branch, unixMilli: s.thread.unixMilli,
		version: s.thread.context.Version, entrypoint: p.Entrypoint,
	}
	if nested, agentID := p.Nested(); nested != nil {
		at.agentID = agentID
		s.responses.add(nested, at)
		return noRow
	}
	index := s.responses.add(p.Record, at)
	if index == noRow {
		return noRow
	}
	response := &s.responses.staged[index]
	s.thread.Model = cmp.Or(s.thread.Model, response.Model)
	if tokens, ok := s.thread.opening.close(response.Tokens.Prompt()); ok && !s.thread.IsSubagent() {
		s.StartTokens = tokens
	}
	return index
}

func (s *sessionBuilder) readBookkeeping(p placed) {
	notes := p.Notes()
	s.readTime(notes.Time)
	s.setTitle(notes.Title, notes.TitleSource)
	if notes.InWorktree {
		s.Project = slashpath.Project(notes.OriginalDir)
	}
	if notes.Cost > s.ClientCost {
		s.ClientCost, s.ClientCostSince = notes.Cost, notes.CostSince
	}
	s.HasBackups = s.HasBackups || notes.HasBackups
	if s.options.Need == UsageOnly {
		return
	}
	s.thread.queue.Follow(p.Record)
	s.thread.moveTo(p.place, p.UUID)
	for _, backup := range notes.Backups(s.backedUp) {
		s.backedUp[backup.Name] = true
		s.b.backups.add(s.thread.record(), backup)
	}
}

// maxTitleBytes is far more than is shown, so that masking sees a secret whole.
const maxTitleBytes = 600

func (s *sessionBuilder) setTitle(title string, from wire.TitleSource) {
	if title != "" && from >= s.titleSource {
		s.Title, s.titleSource = strings.Clone(title[:min(len(title), maxTitleBytes)]), from
	}
}

// addLiveEnding adds to a running session's main thread what only the hook's input can tell.
func (s *sessionBuilder) addLiveEnding(live *Live) {
	s.sequencer.open()
	t := &s.thread
	if !t.hasConversation {
		return
	}
	t.moveTo(t.at, "")
	if reply := strings.TrimSpace(live.Reply); reply != "" {
		s.b.messages.add(t.record(), wire.Message{Kind: wire.Reply, Text: reply})
	}
	s.b.messages.add(t.record(), wire.Message{Kind: wire.TurnEnd})
}
