package ingest

import (
	"errors"

	"hushlint/ingest/shell"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

// A reader takes the files of one source after another through the builders into a batch.
// Each core has its own.
type reader struct {
	options *Options
	visit   func(*Session)

	lines   source.LineReader
	decoder wire.Decoder
	batch   *batch
	session sessionBuilder

	share  *Share   // of the source that is being read
	shares []*Share // of each session in the batch
}

func newReader(options *Options, visit func(*Session)) *reader {
	r := &reader{options: options, visit: visit, lines: source.NewLineReader(source.LargeBuffer), batch: newBatch()}
	r.session.options, r.session.analyzer = options, shell.NewAnalyzer()
	return r
}

// readSource adds a source's session to the batch. The share is complete once that is flushed.
func (r *reader) readSource(files *source.Session) *Share {
	r.share = &Share{Source: files}
	r.session.begin(r.batch, files)
	longest := 0 // the most records in a copy of the thread
	for i, file := range files.Files {
		// Copies of one thread, such as an archived and a live one, are adjacent.
		if i > 0 && file.AgentID != files.Files[i-1].AgentID {
			r.session.endThread()
			r.session.beginThread(file.AgentID)
			longest = 0
		}
		records := r.readFile(int32(i), file)
		if longest == 0 && records > 0 {
			r.share.Files++
		}
		// One copy is as a rule the start of the other, so only its surplus is new.
		r.share.Records += max(records-longest, 0)
		r.session.Records -= min(records, longest)
		longest = max(longest, records)
		if i == 0 && r.options.Live != nil {
			r.session.addLiveEnding(r.options.Live)
		}
	}
	r.endSession()
	return r.share
}

func (r *reader) endSession() {
	r.share.RefusedCommands += r.session.end()
	if len(r.session.Threads) > 0 {
		r.share.Sessions = append(r.share.Sessions, r.session.SessionInfo)
		r.shares = append(r.shares, r.share)
		if r.batch.full() {
			r.flush()
		}
	}
}

// flush hands the batch's sessions to the visitor and begins a new batch.
func (r *reader) flush() {
	r.batch.seal(r.session.responses.endBatch())
	for i, session := range r.batch.sessions {
		session.linkSubagents()
		if r.options.Need == WithTurns {
			session.describeTurns()
		}
		r.visit(session)
		r.shares[i].Problems = append(r.shares[i].Problems, session.laterProblems...)
	}
	r.batch = newBatch()
	r.shares = r.shares[:0]
}

var errNoRecord = errors.New("none of its records could be read; a transcript has one JSON object on each line")

// readFile returns the number of records, or 0 for a file that holds no conversation.
func (r *reader) readFile(index int32, file source.File) (records int) {
	f := fileReader{reader: r, at: place{file: index}, damage: Damage{File: file.Path}}
	f.manySessions = file.Stream != nil && r.options.Live == nil
	if err := r.lines.Each(file, r.options.Progress, f.readLine); err != nil {
		r.share.Problems = append(r.share.Problems, source.NewProblem(file.Path, err))
	}
	if f.damage.Lines > 0 {
		if !f.sawJSON && f.damage.Cause != LineTooLong {
			f.damage.Cause = NotJSON
		}
		r.share.Damage = append(r.share.Damage, f.damage)
	}
	if f.records == 0 && f.damage.Cause >= RecordLost && r.session.Source.HasID() {
		r.share.Problems = append(r.share.Problems, source.NewProblem(file.Path, errNoRecord))
	}
	if !f.hasConversation {
		return 0
	}
	return f.records
}

// A fileReader reads the lines of one file, and keeps count of the damaged ones.
type fileReader struct {
	*reader
	at           place
	manySessions bool // files may have been joined into this stream

	records                  int
	damage                   Damage
	sawJSON, hasConversation bool
}

func (f *fileReader) readLine(l source.Line) bool {
	f.at.line = l.Number
	switch {
	case len(l.Text) == 0:
		f.damage.add(l.Number, LineTooLong)
	case wire.HoldsNoFacts(l.Text):
		f.countRecord()
	default:
		condition, isObject := f.decoder.Decode(l.Text, f.readRecord), l.Text[0] == '{'
		f.sawJSON = f.sawJSON || isObject && len(l.Text) > 1
		if beingWritten := l.Unclosed && isObject; condition == wire.PartLost && !beingWritten {
			f.damage.add(l.Number, RecordLost)
		} else if l.TooLong {
			f.damage.add(l.Number, Shortened)
		} else if condition == wire.Recovered {
			f.damage.add(l.Number, Recovered)
		}
	}
	return true
}

func (f *fileReader) readRecord(record *wire.Record) {
	if record.IsStreamed() && f.share.passesOver(record.SessionID) {
		return
	}
	if f.manySessions && f.session.isLeftBy(record) {
		f.endSession()
		f.session.begin(f.batch, f.session.Source)
	}
	f.countRecord()
	f.hasConversation = f.hasConversation || record.IsConversation()
	f.session.add(placed{record, f.at})
}

func (f *fileReader) countRecord() {
	f.sawJSON = true
	f.records++
	f.session.Records++
}
