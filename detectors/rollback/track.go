package rollback

import (
	"strings"
	"time"

	"hushlint/ingest/secretfile"
)

const (
	lostBytes   = "it was not UTF-8, and the transcript has lost some of its bytes"
	lostEndings = "it has mixed line endings, which the transcript does not keep"
)

// A state is what is known of a file at one point of the walk.
type state struct {
	File
	known   bool
	why     string // it is not known
	source  Source
	assumes Assumptions
}

// A track follows one file backwards from the disk.
type track struct {
	state
	name, path string // in the folder, and as the transcript spells it
	now        Found
	saved      Saved
	like       string // the nearest later content, which shows line endings and encoding
	executable bool   // likewise
	settled    bool   // the first checkpoint has it, and nothing was written before that
	watched    bool   // the client's list of a command's changes would include it

	recorded  bool // a record says that the session changed it
	targeted  bool // a command wrote to a pattern or a folder that holds it
	named     bool // a program was given its very name, and it has been modified since
	exposed   bool // since this point, a program has run that may have changed it
	explained bool // that was so when it was seen to differ
	differed  bool // it was seen to differ from what the later records lead to

	moved    bool // the walk has left the state on disk
	edited   bool // the disk is not as the session left it
	verified bool // it is

	editedBetween bool // it changed while no turn was under way
}

func newTrack(name, path string, now Found) *track {
	t := &track{name: name, path: path, now: now}
	t.learn(now.File, "", 0)
	t.moved = false
	return t
}

func (s state) isText() bool { return s.known && (s.Kind == Regular || s.Kind == Executable) }

// modifiedSince allows for a clock that counts whole seconds.
func (t *track) modifiedSince(at time.Time) bool {
	return t.now.Kind != Absent && !t.now.Modified.Before(at.Truncate(time.Second))
}

func (t *track) learn(file File, source Source, assumes Assumptions) {
	t.state, t.moved = state{File: file, known: true, source: source, assumes: assumes}, true
	if t.isText() {
		t.like, t.executable = file.Content, file.Kind == Executable
	}
}

// learnText is learn for a record that does not show the file's mode, so credentials are taken to be private.
func (t *track) learnText(content string, source Source, assumes Assumptions) {
	file := File{Kind: Regular, Content: content, Private: secretfile.Is(t.path)}
	if t.executable {
		file.Kind = Executable
	}
	t.learn(file, source, assumes)
}

// learnSeen is learnText for a record that does not show line endings either.
func (t *track) learnSeen(text string, source Source) {
	switch content, ok := dressed(text, t.like, source == FromRead); {
	case garbled(text):
		t.lose(lostBytes)
	case !ok:
		t.lose(lostEndings)
	default:
		t.learnText(content, source, endingsAssumed(content))
	}
}

func (t *track) lose(why string) { t.state, t.moved = state{why: why}, true }

// loseIfKnown keeps the first cause, for a record that is of no use once the file is unknown.
func (t *track) loseIfKnown(why string) {
	if t.known {
		t.lose(why)
	}
}

// check takes in whether the file is as a record left it, and whether that record shows all of it.
func (t *track) check(fits, whole bool) {
	if !t.moved {
		t.edited, t.verified = !fits && !t.exposed, fits && whole
	}
	if !fits {
		t.differed, t.explained = t.differed || t.known, t.exposed
	}
}

func (t *track) checkLeft(text string) bool {
	fits := t.isText() && shows(plain(text), plain(t.Content))
	t.check(fits, true)
	return fits
}

// read takes in a Read of the whole file.
func (t *track) read(text string) {
	if t.checkLeft(text) {
		t.assumes, t.moved = t.assumes&^(NotChanged|FinalNewline), true
	} else {
		t.learnSeen(text, FromRead)
	}
}

// see takes in an exact copy.
func (t *track) see(file File, source Source) {
	t.check(t.known && t.Same(file), true)
	t.learn(file, source, 0)
}

// cutOff takes back text that a command appended.
func (t *track) cutOff(text string) {
	earlier, fits := strings.CutSuffix(t.Content, text)
	t.check(fits && t.isText(), false)
	switch t.recorded = true; {
	case !fits || !t.isText():
		t.loseIfKnown("it no longer ends with what a command appended")
	case earlier == "":
		t.lose("a command filled it, and does not say whether it was empty or missing")
	default:
		t.learnText(earlier, FromCommand, t.assumes)
	}
}
