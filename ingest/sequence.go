package ingest

import (
	"cmp"
	"slices"
	"strings"
)

// File order is nearly, not always, conversation order. This file holds back
// the few records that come too early, so that rows are in the true order.

// maxHeld bounds the wait for a record that may never come.
const maxHeld = 64

// heldRecords are the records of a thread that wait for another.
type heldRecords struct {
	opened       bool         // the first prompt has been read, or given up on
	beforePrompt []sourceLine // a fast reply can be written before its prompt
	firstHeldAt  string
	beforeCall   map[uint64]sourceLine // and a result before its call
	due          []sourceLine
}

// A sidechain is a subagent's records found in another thread's file.
type sidechain struct {
	agentID string
	lines   []sourceLine
}

// inlineAgentID stands in for the id that 1.0 clients do not give a subagent.
const inlineAgentID = "sidechain"

// sequence reads the current record now, or holds it until its time.
func (r *reader) sequence() {
	w, held := &r.wire, &r.thread.held
	switch {
	case !w.isConversation():
		r.readFacts()
	case w.IsSidechain && !r.thread.IsSubagent():
		r.holdSidechain()
	case !held.opened:
		r.awaitPrompt()
	case r.awaitsCall():
		if len(held.beforeCall) >= maxHeld || held.beforeCall == nil {
			held.beforeCall = map[uint64]sourceLine{}
		}
		held.beforeCall[r.hash(w.Message.Content[0].ToolUseID)] = r.cloneCurrent()
	default:
		r.readFacts()
		due := held.due
		held.due = nil
		r.replay(due)
	}
}

func (r *reader) awaitPrompt() {
	w, held := &r.wire, &r.thread.held
	isPrompt := w.Type == "user" && !w.isToolResult()
	if len(held.beforePrompt) == 0 {
		if w.Type != "assistant" || field(r.current.text, "parentUuid") == "" {
			held.opened = isPrompt || w.Type == "assistant"
			r.readFacts()
			return
		}
		held.firstHeldAt = strings.Clone(w.Timestamp)
	}
	if isPrompt && w.Timestamp < held.firstHeldAt {
		held.beforePrompt = slices.Insert(held.beforePrompt, 0, r.cloneCurrent())
	} else {
		held.beforePrompt = append(held.beforePrompt, r.cloneCurrent())
	}
	if isPrompt || len(held.beforePrompt) >= maxHeld {
		r.releaseBeforePrompt()
	}
}

func (r *reader) releaseBeforePrompt() {
	held := &r.thread.held
	lines := held.beforePrompt
	held.opened, held.beforePrompt = true, nil
	r.replay(lines)
}

func (r *reader) awaitsCall() bool {
	if r.options.Need == UsageOnly || len(r.wire.Message.Content) != 1 || !r.wire.isToolResult() {
		return false
	}
	_, known := r.session.callByID[r.hash(r.wire.Message.Content[0].ToolUseID)]
	return !known
}

// callArrived makes a result that waited for this call due.
func (h *heldRecords) callArrived(id uint64) {
	if result, ok := h.beforeCall[id]; ok {
		delete(h.beforeCall, id)
		h.due = append(h.due, result)
	}
}

func (r *reader) holdSidechain() {
	s, id := &r.session, cmp.Or(r.wire.AgentID, inlineAgentID)
	i, ok := s.sidechainByID[id]
	if !ok {
		id, i = strings.Clone(id), len(s.sidechains)
		s.sidechainByID[id] = i
		s.sidechains = append(s.sidechains, sidechain{agentID: id})
	}
	s.sidechains[i].lines = append(s.sidechains[i].lines, r.cloneCurrent())
}

func (r *reader) cloneCurrent() sourceLine {
	return sourceLine{strings.Clone(r.current.text), r.current.file, r.current.line}
}

func (r *reader) replay(lines []sourceLine) {
	for _, l := range lines {
		r.decode(l)
		r.sequence()
	}
}
