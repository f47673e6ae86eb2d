// Package search goes back to a session's files for their text, which the facts leave out:
// the passages that hold a phrase, and the inputs and outputs of calls.
package search

import (
	"sync"

	"hushlint/ingest"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

// A reader offers the passages of one line after another.
type reader struct {
	wire.Searcher
	lines   source.LineReader
	decoder wire.Decoder

	// Where the passage on offer stands.
	record     *wire.Record
	file, line int32
	agentID    string
	nested     bool // in another thread's record
}

// readers keeps their buffers, which are larger than most sessions, for the next search.
var readers = sync.Pool{New: func() any { return &reader{lines: source.NewLineReader(source.SmallBuffer)} }}

func borrowReader(wants func(json string) bool, take func(wire.Passage) bool) *reader {
	r := readers.Get().(*reader)
	r.Searcher = wire.Searcher{Wants: wants, Take: take}
	return r
}

func (r *reader) giveBack() {
	r.Searcher = wire.Searcher{}
	readers.Put(r)
}

// readSession offers the passages of all threads. The scan reports a file that has gone since it was first read.
func (r *reader) readSession(session *ingest.Session) {
	for i, file := range session.Source.Files {
		r.file = int32(i)
		err := r.lines.Each(file, nil, func(l source.Line) bool {
			r.readLine(l, file.AgentID)
			return true
		})
		if err != nil {
			session.NoteProblem(source.NewProblem(file.Path, err))
		}
	}
}

// readLine offers the passages of every whole record in a line. It reports false if something wanted may have been lost.
func (r *reader) readLine(l source.Line, agentID string) (complete bool) {
	r.line = l.Number
	return !r.WantsLine(l.Text) || r.decoder.Decode(l.Text, func(record *wire.Record) {
		r.record, r.agentID, r.nested = record, agentID, false
		if nested, id := record.Nested(); nested != nil && record.IsConversation() {
			_, marked := nested.Sidechain()
			r.record, r.agentID, r.nested = nested, id, id != agentID && !marked
		} else if id, ok := record.Sidechain(); ok && agentID == "" {
			r.agentID = id
		}
		r.Subagent = r.agentID != ""
		r.OfferRecord(r.record)
	}) != wire.PartLost
}
