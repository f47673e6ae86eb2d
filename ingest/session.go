package ingest

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// SessionInfo describes a session. Unlike a Session it outlives the batch.
type SessionInfo struct {
	ID         string
	Person     string
	Project    string // the first working directory, with worktrees folded into their repository
	Title      string // the session's name, else the start of its first prompt
	Branch     string
	Files      []string // the main thread's first
	Start, End time.Time
	Version    Version // the newest client that wrote to it
	Records    int
	Subagents  int
	ForkedFrom string

	// ClientCost is the client's own total in dollars, or 0 if it wrote none.
	// A forked session inherits it, and with it ClientCostSince.
	ClientCost      float64
	ClientCostSince time.Time

	// Rank decides who owns a record that several sessions hold: the lowest.
	// It is set when the scan ends.
	Rank int

	responses  responseRange
	agentTypes map[string]string // by agent id, also where the subagent's own file is gone
}

// AgentType is the type of one of the session's subagents, or empty if it is unknown.
func (s *SessionInfo) AgentType(agentID string) string { return s.agentTypes[agentID] }

func (s *SessionInfo) noteAgent(id, agentType string) {
	if id == "" {
		return
	}
	if s.agentTypes == nil {
		s.agentTypes = map[string]string{}
	}
	s.agentTypes[strings.Clone(id)] = strings.Clone(agentType)
}

// A Session is a main thread and its subagents.
type Session struct {
	*SessionInfo
	Span
	Threads []*Thread // the main thread first, if its file was found

	// Dir is the first working directory and Home the user's home folder, as far
	// as Dir shows it. Like all paths in facts they are slash-separated.
	Dir, Home string

	// Checkpointed reports whether /rewind could restore anything at all.
	Checkpointed bool

	// ListsServerFailures reports whether an MCP server that failed to start would show.
	ListsServerFailures bool

	subagents map[Call]*Thread
	roots     []string // the folders that make up the project
	source    *Source

	laterProblems []Problem // met on going back to the files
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
	return !strings.Contains(path, "/.git/") && slices.ContainsFunc(s.roots, func(root string) bool { return Within(root, path) })
}

// A Thread is one conversation with the model.
type Thread struct {
	Span
	Session   *Session
	AgentID   string // empty for the main thread
	AgentType string // empty if the call that started the subagent was not found
	Model     string // of the first response
	Version   Version

	started Call // the zero Call if unknown
	turns   []Turn
}

// IsSubagent tells a subagent from the main thread.
func (t *Thread) IsSubagent() bool { return t.AgentID != "" }

// StartedBy is the Agent call that started a subagent.
func (t *Thread) StartedBy() (Call, bool) { return t.started, t.started.b != nil }

// IsWarmup reports a subagent that the client started by itself, with no work to do.
func (t *Thread) IsWarmup() bool { return t.AgentType == warmupTask }

// Task is the first prompt of the thread.
func (t *Thread) Task() string {
	for m := range t.Messages().All() {
		if m.Kind() == Prompt {
			return m.Text()
		}
	}
	return ""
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
		if call.Kind() != AgentTool {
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
			s.subagents[call], t.AgentType = t, strings.Clone(call.Subject())
		} else if t.Task() == warmupTask {
			t.AgentType = warmupTask
		}
		s.noteAgent(t.AgentID, t.AgentType)
	}
}

// warmupTask is the prompt of the subagents that 2.0 clients start by themselves.
const warmupTask = "Warmup"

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
