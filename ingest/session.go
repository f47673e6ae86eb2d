package ingest

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"hushlint/ingest/slashpath"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

// SessionInfo describes a session. Unlike a Session it holds no facts, and is kept when the scan ends.
type SessionInfo struct {
	ID         string
	Person     string
	Project    string // the first working directory, with worktrees folded into their repository
	Title      string // the session's name, else the start of its first prompt
	Branch     string
	Source     *source.Session
	Files      []string // the main thread's first
	Start, End time.Time
	Version    wire.Version // the newest client that wrote to it
	Records    int
	Subagents  int
	ForkedFrom string
	AgentTypes map[string]string // by agent id, also where the subagent's own file is gone

	// StartTokens is the size of the main thread's first request, less an estimate for what the person
	// typed and mentioned. It is 0 if the transcript begins in the middle of a conversation.
	StartTokens int64

	// Turns, and by agent id the turn that started each subagent, are filled by a scan [WithTurns].
	Turns      []TurnInfo
	AgentTurns map[string]int

	// ProjectName is what the user calls the project, if anything. [Corpus.NameProjects] sets it.
	ProjectName string

	// ClientCost is the client's own total in dollars, or 0 if it wrote none.
	// A forked session inherits it, and with it ClientCostSince.
	ClientCost      float64
	ClientCostSince time.Time

	// Rank decides who owns a record that several sessions hold: the lowest.
	// It is set when the scan ends.
	Rank int

	responses responseRange
}

// ProjectLabel is what reports call the project. Ids and rules go by its path, which a new name does not change.
func (s *SessionInfo) ProjectLabel() string { return cmp.Or(s.ProjectName, s.Project) }

// AgentType is the type of one of the session's subagents, or empty if it is unknown.
func (s *SessionInfo) AgentType(agentID string) string { return s.AgentTypes[agentID] }

func (s *SessionInfo) noteAgent(id, agentType string) {
	if id == "" {
		return
	}
	if s.AgentTypes == nil {
		s.AgentTypes = map[string]string{}
	}
	s.AgentTypes[id] = agentType
}

// Covers reports whether a folder is part of the session's project. A session
// that was started in the home folder does not cover all below it.
func (s *SessionInfo) Covers(dir string) bool {
	project, dir := slashpath.Slashed(s.Project), slashpath.Slashed(slashpath.Project(dir))
	return project == dir || len(project) > 1 && project != slashpath.Home(project) && slashpath.Within(project, dir)
}

// A Session is a main thread and its subagents.
type Session struct {
	*SessionInfo
	Span
	Threads []*Thread // the main thread first, if its file was found

	// Dir is the first working directory and Home the user's home folder, as far
	// as Dir shows it. Like all paths in facts they are slash-separated.
	Dir, Home string

	// HasBackups reports whether /rewind could restore anything at all.
	HasBackups bool

	// ListsServerFailures reports whether an MCP server that failed to start would show.
	ListsServerFailures bool

	// HasAttachments is false for a transcript that some tool has stripped of them.
	HasAttachments bool

	subagents map[Call]*Thread
	roots     []string // the folders that make up the project

	laterProblems []source.Problem // met on going back to the files
}

// Main is the thread that the person talked to, or nil if only subagents were found.
func (s *Session) Main() *Thread {
	if s.Threads[0].IsSubagent() {
		return nil
	}
	return s.Threads[0]
}

// InProject reports whether a path lies in one of the session's working
// directories or their repository. Git's own files are no part of the project.
func (s *Session) InProject(path string) bool {
	return !strings.Contains(path, "/.git/") && slices.ContainsFunc(s.roots, func(root string) bool { return slashpath.Within(root, path) })
}

// SessionIn is a session of which only the working directories are known, the first being where it started.
func SessionIn(dirs ...string) *Session {
	s := &Session{}
	for _, dir := range dirs {
		s.addRoot(slashpath.Clean(dir))
	}
	return s
}

// maxRoots keeps InProject quick, whatever a transcript claims.
const maxRoots = 64

func (s *Session) addRoot(dir string) {
	if s.Dir == "" {
		s.Dir, s.Home = dir, slashpath.Home(dir)
	} else if s.IsScratch(dir) || slashpath.Within(dir, s.Home) {
		return // a shell that wandered off does not widen the project
	}
	if root := slashpath.Repository(dir); !s.InProject(root) && len(s.roots) < maxRoots {
		s.roots = append(s.roots, root)
	}
}

// NoteProblem adds to the scan's problems one that was met on going back to the session's files.
func (s *Session) NoteProblem(problem source.Problem) {
	s.laterProblems = append(s.laterProblems, problem)
}

// linkSubagents finds the call behind each subagent: by the id in its result,
// or, where there is none yet or the client wrote none, by the task it gave.
func (s *Session) linkSubagents() {
	if s.Subagents == 0 {
		return
	}
	s.subagents = make(map[Call]*Thread, s.Subagents)
	byID, byTask := map[string]Call{}, map[string]Call{}
	for call := range s.Calls().Backward() {
		if call.Kind() != wire.AgentTool {
			continue
		}
		if result, ok := call.Result(); ok && result.AgentID() != "" {
			byID[result.AgentID()] = call
		} else {
			byTask[call.Detail()] = call
		}
	}
	for _, t := range s.Threads {
		if !t.IsSubagent() {
			continue
		}
		t.started = cmp.Or(byID[t.AgentID], byTask[t.Task()])
		if call, ok := t.StartedBy(); ok {
			s.subagents[call], t.AgentType = t, strings.Clone(call.Subject()) // or the SessionInfo would keep the column
		} else if t.Task() == wire.WarmupTask {
			t.AgentType = wire.WarmupTask
		}
		s.noteAgent(t.AgentID, t.AgentType)
	}
}

// rank orders sessions so that an original comes before its forks: by the
// client's own mark, else by which file was begun first, else by path.
func rank(sessions []*SessionInfo) {
	parents := make(map[string]string)
	for _, s := range sessions {
		if s.ForkedFrom != "" {
			parents[s.ID] = max(parents[s.ID], s.ForkedFrom)
		}
	}
	const maxGenerations = 32 // also ends a cycle
	for _, s := range sessions {
		s.Rank = 0
		for id := s.ForkedFrom; id != "" && s.Rank < maxGenerations; id = parents[id] {
			s.Rank++
		}
	}
	slices.SortStableFunc(sessions, func(a, b *SessionInfo) int {
		if order := cmp.Or(a.Rank-b.Rank, a.Start.Compare(b.Start)); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.Files[0], b.Files[0]), strings.Compare(a.ID, b.ID))
	})
	for i, s := range sessions {
		s.Rank = i
	}
}
