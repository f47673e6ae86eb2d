package ingest

import (
	"sort"

	"hushlint/ingest/wire"
)

// A Thread is one conversation with the model.
type Thread struct {
	Span
	Session   *Session
	AgentID   string // empty for the main thread
	AgentType string // empty if the call that started the subagent was not found
	Model     string // of the first response
	Version   wire.Version
	FromSDK   bool // a program ran the client for its last record

	started Call // the zero Call if unknown
	turns   []Turn
}

// IsSubagent tells a subagent from the main thread.
func (t *Thread) IsSubagent() bool { return t.AgentID != "" }

// StartedBy is the Agent call that started a subagent.
func (t *Thread) StartedBy() (Call, bool) { return t.started, t.started.b != nil }

// IsWarmup reports a subagent that the client started by itself, with no work to do.
func (t *Thread) IsWarmup() bool { return t.AgentType == wire.WarmupTask }

// Task is the first prompt of the thread.
func (t *Thread) Task() string {
	for m := range t.Messages().All() {
		if m.Kind() == wire.Prompt {
			return m.Text()
		}
	}
	return ""
}

// MainTurn is the number of the person's turn that a record is part of, through
// any subagents, or 0 if a call that started one was not found.
func (r Record) MainTurn() int {
	for range r.Thread().Session.Threads { // a transcript could claim a cycle
		if !r.Thread().IsSubagent() {
			return r.Turn().Number
		}
		call, ok := r.Thread().StartedBy()
		if !ok {
			break
		}
		r = call.Record
	}
	return 0
}

// Subagent is the thread that an Agent call started, if its transcript was found.
func (c Call) Subagent() (*Thread, bool) {
	thread, ok := c.Thread().Session.subagents[c]
	return thread, ok
}

// RecordsInstructions reports whether the instruction files that the thread began with would show.
func (t *Thread) RecordsInstructions() bool { return t.Version >= wire.RecordsInstructions }

// ReportWithheld reports whether the client ever kept the subagent's report from its parent.
func (t *Thread) ReportWithheld() bool {
	call, ok := t.StartedBy()
	if !ok {
		return false
	}
	for job := range call.Onward().Jobs().All() {
		if job.ID() == t.AgentID && job.State() == wire.JobReportWithheld {
			return true
		}
	}
	return call.Has(wire.ReportWithheld)
}

// RecordAt is the last record with facts at or before a line of one of the session's files, else the first.
func (t *Thread) RecordAt(file, line int32) (Record, bool) {
	records := &t.b.records
	after := sort.Search(int(t.to-t.from), func(i int) bool {
		row := t.from + int32(i)
		return records.file.At(row) > file || records.file.At(row) == file && records.line.At(row) > line
	})
	if t.to == t.from {
		return Record{}, false
	}
	return Record{t.b, t.from + int32(max(after-1, 0))}, true
}
