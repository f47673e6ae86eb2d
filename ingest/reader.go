package ingest

import (
	"errors"
	"hash/maphash"
	"io/fs"
	"strings"

	"github.com/bytedance/sonic/decoder"

	"hushlint/ingest/prices"
	"hushlint/ingest/shell"
)

// A reader turns the lines of one source after another into rows of a batch.
// Each core has its own.
type reader struct {
	options  Options
	visit    func(*Session)
	prices   *prices.List
	seed     maphash.Seed
	commands *commandMemo

	lines      lineReader
	json       decoder.Decoder
	spare      []byte // room for a held line, reused from file to file
	lastSkills skillList
	usage      usageDecoder
	texts      textDecoder
	shell      *shell.Analyzer

	b       *batch
	source  *Source
	session sessionState
	thread  threadState

	wire    wireRecord // the record being read
	input   wireInput  // the arguments of its latest call
	current sourceLine // its text and place
	row     int32      // its row in the record table, once a fact needs one

	found Scanned
}

// A sourceLine is the text of one record and where it stands.
type sourceLine struct {
	text       string
	file, line int32
}

// readSource adds a source's session to the batch.
func (r *reader) readSource(source *Source) {
	r.source = source
	sessions, problems := len(r.found.Sessions), len(r.found.Problems)
	r.beginSession()
	files, records := 0, 0 // counted for the thread
	for i, file := range source.Files {
		// Copies of one thread, such as an archived and a live one, are adjacent.
		if i > 0 && file.AgentID != source.Files[i-1].AgentID {
			r.endThread()
			r.beginThread(file.AgentID)
			files, records = 0, 0
		}
		filesBefore, before := r.found.Files, r.found.Records
		if i == 0 && source.live != nil {
			r.readLive(source.live, file)
		} else {
			r.readFile(int32(i), file)
		}
		// One copy is as a rule the start of the other, so only its surplus is new.
		repeated := min(records, r.found.Records-before)
		r.found.Records -= repeated
		r.session.Records -= repeated
		records += r.found.Records - before
		r.found.Files -= min(files, r.found.Files-filesBefore)
		files += r.found.Files - filesBefore
	}
	r.endSession()
	source.blank = len(r.found.Sessions) == sessions && len(r.found.Problems) == problems
}

func (r *reader) decode(at sourceLine) bool {
	r.wire.reset()
	r.texts.reset()
	r.current, r.row = at, noRow
	return decodeWith(&r.json, at.text, &r.wire)
}

// recoverLine reads the whole records in a line that is not one JSON value.
func (r *reader) recoverLine(at sourceLine) (records int, lost bool) {
	lost = salvage(at.text, func(object string) bool {
		if !r.decode(sourceLine{object, at.file, at.line}) || !r.wire.standsAlone() {
			return false
		}
		records++
		r.readRecord()
		return true
	})
	return records, lost
}

func (r *reader) countRecord() {
	r.found.Records++
	r.session.Records++
}

// readRecord takes in the record that was just decoded from a file.
func (r *reader) readRecord() {
	if r.source.Files[0].stream != nil && r.source.live == nil && r.beginsAnotherSession() {
		at := r.current
		r.endSession()
		r.beginSession()
		r.decode(at)
	}
	r.countRecord()
	r.session.fileHasConversation = r.session.fileHasConversation || r.wire.isConversation()
	r.sequence()
}

// readFacts adds the current record's facts to the batch, unless it is a repeat.
func (r *reader) readFacts() {
	w := &r.wire
	if !w.isConversation() {
		r.readBookkeeping()
		return
	}
	if r.isRepeat() {
		return
	}
	r.readEnvelope()
	switch w.Type {
	case "assistant":
		r.readAssistant()
	case "user":
		r.readUser()
	case "attachment":
		r.readAttachment()
	case "system":
		r.readSystem()
	case "progress":
		r.readProgress()
	}
}

// isRepeat reports whether the session has had the current record before, as it
// does after a compaction. A repeat may still carry a fuller token count.
func (r *reader) isRepeat() bool {
	if r.wire.UUID == "" {
		return false
	}
	key := r.hash(r.wire.UUID)
	response, seen := r.session.seen[key]
	if !seen {
		r.session.seen[key] = noRow
	} else if response != noRow {
		r.session.responses[response].keepFullest(r.billedCall(r.wire.Message.Model, r.currentUsage()))
	}
	return seen
}

// record returns the current record's row, adding it on first use.
func (r *reader) record() int32 {
	if r.row == noRow {
		t := &r.b.records
		t.thread.add(int32(len(r.b.threads) - 1))
		t.file.add(r.current.file)
		t.line.add(r.current.line)
		t.version.add(int32(r.thread.version))
		t.time.add(r.thread.unixMilli)
		t.uuid.add(r.wire.UUID)
		r.row = t.addRow()
	}
	return r.row
}

func (r *reader) hash(id string) uint64 { return maphash.String(r.seed, id) }

// keep returns a string equal to s that outlives the line, reusing kept if it can.
func keep(kept *string, s string) string {
	if *kept != s {
		*kept = strings.Clone(s)
	}
	return *kept
}

// newProblem words an error without repeating the path.
func newProblem(path string, err error) Problem {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return Problem{path, err}
}
