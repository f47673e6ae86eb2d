package search

import (
	"math"
	"slices"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

// A Cause is why something left the model's context.
type Cause string

func (c Cause) String() string { return string(c) }

// The causes.
const (
	Compaction Cause = "compaction"
	Rewind     Cause = "rewind"
	Cleared    Cause = "cleared"
)

// A Moment is a line of a thread's file, which may hold no facts.
type Moment struct {
	Line int
	Time time.Time
	Near ingest.Record // the last record with facts at or before it
}

// A Drop is a moment at which earlier records left the context.
type Drop struct {
	Moment
	Cause Cause
	Calls []string // whose results were cleared

	lines      lineRange // those that a rewind took, or that a compaction kept
	cleared    []int     // the lines of the attachments that were cleared
	givesUntil int       // a compaction gives things back up to this line, that of the model's next response
}

// A lineRange includes both its ends.
type lineRange struct{ first, last int }

func (r lineRange) holds(line int) bool { return r.first <= line && line <= r.last }

// A Queued is a message that an older client gave the model in the middle of a turn. Only its queue shows that.
type Queued struct {
	Moment
	Text string

	enqueued int // the line
}

// A History says how a thread's context changed in ways that the facts leave out.
type History struct {
	Drops  []*Drop
	Queued []Queued

	file int32
}

// RewindOf returns the rewind that took a line of the thread out of the conversation, or nil.
func (h *History) RewindOf(line int) *Drop {
	for _, d := range h.Drops {
		if d.Cause == Rewind && d.lines.holds(line) {
			return d
		}
	}
	return nil
}

// Histories goes back to the session's files for the history of each thread.
func Histories(session *ingest.Session) map[*ingest.Thread]*History {
	histories, historians := map[*ingest.Thread]*History{}, map[string]*historian{}
	for _, thread := range session.Threads {
		h := &historian{thread: thread, History: &History{}}
		histories[thread] = h.History
		if _, hasFacts := thread.RecordAt(0, 0); hasFacts {
			historians[thread.AgentID] = h
		}
	}
	r := borrowReader(nil, nil)
	defer r.giveBack()
	for i, file := range session.Source.Files {
		if i > 0 && file.AgentID == session.Source.Files[i-1].AgentID {
			continue // a shorter copy
		}
		err := r.lines.Each(file, nil, func(l source.Line) bool {
			if !wire.IsCopy(l.Text) {
				r.decoder.Decode(l.Text, func(record *wire.Record) {
					agentID := file.AgentID
					if id, ok := record.Sidechain(); ok && agentID == "" {
						agentID = id
					}
					if h := historians[agentID]; h != nil {
						h.file = int32(i)
						h.read(record, int(l.Number))
					}
				})
			}
			return true
		})
		if err != nil {
			session.NoteProblem(source.NewProblem(file.Path, err))
		}
	}
	return histories
}

// A historian follows one thread's records.
type historian struct {
	*History
	thread *ingest.Thread

	lineOf     map[wire.Key]int32 // of each record
	children   map[wire.Key]child // by parent: the latest prompt that follows it
	lastAnswer int                // the line of the model's latest response
	compaction *Drop              // that the model has not yet answered after

	version  wire.Version
	queue    wire.Queue
	enqueued map[wire.Key]int // the line of each message that entered the queue
}

type child struct {
	line    int
	command bool
}

func (h *historian) read(record *wire.Record, line int) {
	if h.lineOf == nil {
		h.lineOf, h.children, h.enqueued = map[wire.Key]int32{}, map[wire.Key]child{}, map[wire.Key]int{}
	}
	if record.UUID == "" {
		h.followQueue(record, line)
		return
	}
	if h.lineOf[record.Key()] > 0 {
		return // a compaction may write records again
	}
	h.lineOf[record.Key()], h.version = int32(line), record.Version
	if record.IsResponse() {
		if h.lastAnswer = line; h.compaction != nil {
			h.compaction.givesUntil, h.compaction = line, nil
		}
	} else if branch, ok := record.AsBranch(); ok && !h.thread.IsSubagent() {
		h.followBranch(record, line, branch)
	} else if first, last, ok := record.Kept(); ok {
		h.compaction = h.drop(record, line, Compaction)
		h.compaction.givesUntil = math.MaxInt
		if h.lineOf[first] > 0 {
			h.compaction.lines = lineRange{int(h.lineOf[first]), int(h.lineOf[last])}
		}
	} else if calls, records := record.Cleared(); len(calls)+len(records) > 0 {
		d := h.drop(record, line, Cleared)
		d.Calls = calls
		for _, id := range records {
			d.cleared = append(d.cleared, int(h.lineOf[wire.KeyOf(id)]))
		}
	}
}

func (h *historian) moment(record *wire.Record, line int) Moment {
	near, _ := h.thread.RecordAt(h.file, int32(line))
	return Moment{line, record.Time(), near}
}

func (h *historian) drop(record *wire.Record, line int, cause Cause) *Drop {
	d := &Drop{Moment: h.moment(record, line), Cause: cause}
	h.Drops = append(h.Drops, d)
	return d
}

// followBranch takes two prompts with one parent for a rewind to before the first.
func (h *historian) followBranch(record *wire.Record, line int, branch wire.Branch) {
	// A branch that goes on was never left: the session was open twice.
	parent := int(h.lineOf[branch.Parent])
	h.Drops = slices.DeleteFunc(h.Drops, func(d *Drop) bool { return d.Cause == Rewind && d.lines.holds(parent) })

	if earlier, ok := h.children[branch.Parent]; ok && branch.MayRewind && (!earlier.command || h.lastAnswer > earlier.line) {
		h.drop(record, line, Rewind).lines = lineRange{earlier.line, line - 1}
		h.children[branch.Parent] = child{line, true}
	}
	if branch.Prompt || branch.Command {
		h.children[branch.Parent] = child{line, branch.Command}
	}
}

func (h *historian) followQueue(record *wire.Record, line int) {
	switch added, delivered := h.queue.Absorb(record); {
	case added != "":
		h.enqueued[wire.KeyOf(added)] = line
	case delivered != "" && h.version < wire.RecordsAttachments:
		h.Queued = append(h.Queued, Queued{h.moment(record, line), delivered, h.enqueued[wire.KeyOf(delivered)]})
	}
}
