package ingest

// A fileReader reads the lines of one file, and keeps count of the damaged ones.
type fileReader struct {
	*reader
	index   int32
	damage  Damage
	sawJSON bool

	// A line of thinking holds no fact but its usage, which the response's next line
	// repeats. It waits here, and is decoded only if no such line follows.
	thought     line
	thoughtText []byte
}

func (r *reader) readFile(index int32, file File) {
	f := fileReader{reader: r, index: index, thoughtText: r.spare}
	recordsBefore := r.found.Records
	r.session.fileHasConversation = false
	var err error
	if file.stream != nil {
		err = r.lines.eachLine(file.Path, file.stream, r.options.Progress, f.visit)
	} else {
		err = r.lines.eachLineOf(file.Path, r.options.Progress, f.visit)
	}
	f.readThought()
	r.spare = f.thoughtText

	if err != nil {
		r.found.Problems = append(r.found.Problems, newProblem(file.Path, err))
	}
	if r.session.fileHasConversation {
		r.found.Files++
	} else {
		r.found.Records = recordsBefore
	}
	if f.damage.Lines > 0 {
		f.damage.File = file.Path
		if !f.sawJSON && f.damage.Cause != LineTooLong {
			f.damage.Cause = NotJSON
		}
		r.found.Damage = append(r.found.Damage, f.damage)
	}
}

func (f *fileReader) visit(l line) bool {
	switch skim(l.text) {
	case noFacts:
		f.sawJSON = true
		f.countRecord()
	case onlyThinking:
		f.readThought()
		f.thoughtText = append(f.thoughtText[:0], l.text...)
		f.thought = l
		f.thought.text = alias(f.thoughtText)
	default:
		f.read(l)
	}
	return true
}

func (f *fileReader) readThought() {
	if thought := f.thought; thought.text != "" {
		f.thought = line{}
		f.read(thought)
	}
}

func (f *fileReader) read(l line) {
	at := sourceLine{l.text, f.index, l.number}
	whole := !l.tooLong && f.decode(at)
	if f.thought.text != "" {
		if !whole || !f.wire.continues(f.thought.text) {
			f.readThought()
			f.read(l)
			return
		}
		f.thought = line{}
		f.countRecord()
	}
	switch {
	case l.tooLong:
		f.damage.add(l.number, LineTooLong)
	case whole:
		f.sawJSON = true
		f.readRecord()
	default:
		records, lost := f.recoverLine(at)
		f.sawJSON = f.sawJSON || records > 0 || l.text[0] == '{' && len(l.text) > 1
		if beingWritten := l.unclosed && l.text[0] == '{' && lost; !beingWritten {
			f.damage.add(l.number, recoveryCause(lost))
		}
	}
}
