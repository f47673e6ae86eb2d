package ingest

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// sessionState is what the reader remembers while it reads one session.
type sessionState struct {
	*Session
	lastID              string
	fileHasConversation bool
	titleRank           int
	branch, model       string // the latest, kept so that responses can share them

	seen          map[uint64]int32 // by uuid: the record's response, or noRow
	callByID      map[uint64]int32
	responseByKey map[uint64]int32
	responses     []response
	tracked       map[string]bool
	sidechains    []sidechain
	sidechainByID map[string]int
}

// threadState is what the reader remembers while it reads one thread.
type threadState struct {
	*Thread
	hasConversation  bool
	unixMilli        int64
	version          Version
	versionText, cwd string
	dir              string // cwd, resolved
	afterCommand     bool   // the last message was a slash command

	firstCall   int32
	calls       []openCall
	unrequested map[uint64]uint64 // by message id: the key of a response with no request id
	todos       []string
	taskTitles  map[string]string
	downServers []string
	held        heldRecords
}

func (r *reader) beginSession() {
	info := &SessionInfo{Person: r.source.Person, Files: make([]string, len(r.source.Files))}
	for i, file := range r.source.Files {
		info.Files[i] = file.Path
	}
	old := &r.session
	r.session = sessionState{
		Session:       &Session{SessionInfo: info, Span: Span{b: r.b, from: r.b.records.rows}, source: r.source},
		seen:          emptied(old.seen),
		callByID:      emptied(old.callByID),
		responseByKey: emptied(old.responseByKey),
		tracked:       emptied(old.tracked),
		sidechainByID: emptied(old.sidechainByID),
		responses:     old.responses[:0],
	}
	r.beginThread(r.source.Files[0].AgentID)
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

func (r *reader) beginThread(agentID string) {
	thread := &Thread{Span: Span{b: r.b, from: r.b.records.rows}, Session: r.session.Session, AgentID: agentID}
	r.b.threads = append(r.b.threads, thread)
	old := &r.thread
	r.thread = threadState{
		Thread:      thread,
		firstCall:   r.b.calls.rows,
		calls:       old.calls[:0],
		unrequested: emptied(old.unrequested),
		taskTitles:  emptied(old.taskTitles),
	}
}

func (r *reader) endThread() {
	r.releaseBeforePrompt()
	t := &r.thread
	for _, call := range t.calls {
		r.b.calls.result.add(call.result)
		r.b.calls.cut.add(call.cut)
	}
	t.to = r.b.records.rows
	if !t.hasConversation {
		return
	}
	r.session.Threads = append(r.session.Threads, t.Thread)
	if t.IsSubagent() {
		r.session.Subagents++
	}
}

func (r *reader) endSession() {
	s := &r.session
	r.endThread()
	for _, chain := range s.sidechains {
		r.beginThread(chain.agentID)
		r.replay(chain.lines)
		r.endThread()
	}
	if len(s.Threads) == 0 {
		return
	}
	s.to = r.b.records.rows
	s.ID = cmp.Or(s.ID, s.lastID, r.source.Name)
	s.Project = cmp.Or(s.Project, projectOf(s.Dir))

	from := int32(len(r.b.responses))
	r.b.responses = append(r.b.responses, s.responses...)
	s.SessionInfo.responses = responseRange{from: from, to: int32(len(r.b.responses))}

	r.b.sessions = append(r.b.sessions, s.Session)
	r.found.Sessions = append(r.found.Sessions, s.SessionInfo)
	if r.b.full() {
		r.flush()
	}
}

// beginsAnotherSession finds the seams in files that were joined into one stream.
func (r *reader) beginsAnotherSession() bool {
	return r.session.lastID != "" && r.wire.SessionID != "" && r.wire.SessionID != r.session.lastID
}

// readEnvelope takes in the fields that all conversation records share.
func (r *reader) readEnvelope() {
	w, s, t := &r.wire, &r.session, &r.thread
	t.hasConversation = true
	r.readTime()
	if w.Version != "" && w.Version != t.versionText {
		t.version = ParseVersion(keep(&t.versionText, w.Version))
		t.Version = max(t.Version, t.version)
		s.Version = max(s.Version, t.version)
	}
	if w.Cwd != "" && w.Cwd != t.cwd {
		t.dir = Resolve("", "", keep(&t.cwd, w.Cwd))
		s.addRoot(t.dir)
	}
	if keep(&s.branch, w.GitBranch) != "" && s.Branch == "" {
		s.Branch = s.branch
	}
	if w.SessionID != "" && w.SessionID != s.lastID {
		r.readSessionID()
	}
	if len(w.ForkedFrom) > 0 && s.ForkedFrom == "" {
		s.ForkedFrom = strings.Clone(field(alias(w.ForkedFrom), "sessionId"))
	}
}

// readSessionID notes a new id. Older clients begin a resumed session's file
// with copies that keep the earlier session's id.
func (r *reader) readSessionID() {
	s := &r.session
	if s.lastID != "" && s.ID == "" && s.ForkedFrom == "" {
		s.ForkedFrom = s.lastID
	}
	if keep(&s.lastID, r.wire.SessionID) == r.source.Name {
		s.ID = s.lastID
	}
}

// readTime also sets the session's start: when its file was begun.
func (r *reader) readTime() {
	at := parseTime(r.wire.Timestamp)
	if at.IsZero() {
		return // the record keeps the time of the one before
	}
	r.thread.unixMilli = at.UnixMilli()
	s := &r.session
	if s.Start.IsZero() {
		s.Start = at.UTC()
	}
	if at.After(s.End) {
		s.End = at.UTC()
	}
}

// parseTime is zero for a time that is missing, or that no clock has shown and some formats cannot hold.
func parseTime(timestamp string) time.Time {
	const year2200 = 7_258_118_400
	at, err := time.Parse(time.RFC3339, timestamp)
	if err != nil || at.Unix() <= 0 || at.Unix() >= year2200 {
		return time.Time{}
	}
	return at
}

// maxRoots keeps InProject quick, whatever a transcript claims.
const maxRoots = 64

func (s *Session) addRoot(dir string) {
	if s.Dir == "" {
		s.Dir, s.Home = dir, homeOf(dir)
	} else if isScratch(dir) || Within(dir, s.Home) {
		return // a shell that wandered off does not widen the project
	}
	if root := repositoryOf(dir); !s.InProject(root) && len(s.roots) < maxRoots {
		s.roots = append(s.roots, root)
	}
}

func isScratch(dir string) bool {
	return slices.ContainsFunc([]string{"/tmp", "/private/tmp", "/var/tmp", "/var/folders", "/private/var/folders"},
		func(scratch string) bool { return Within(scratch, dir) })
}

// resolve makes a path from the current record absolute.
func (r *reader) resolve(p string) string { return Resolve(r.thread.dir, r.session.Home, p) }
