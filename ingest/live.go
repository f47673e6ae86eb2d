package ingest

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"
	"strings"
	"time"
)

// Live is what the client tells a Stop hook about a running session. It is newer than the transcript.
type Live struct {
	Transcript string
	ProjectDir string // where the session started
	Reply      string // the turn's last text; empty if the client is too old to say

	// Jobs counts the background tasks and scheduled wake-ups. Clients before 2.1.145 do not say.
	Jobs      int
	JobsKnown bool
}

// Idle reports whether it is certain that nothing runs in the background, whatever the transcript last saw.
func (l *Live) Idle() bool { return l != nil && l.JobsKnown && l.Jobs == 0 }

const (
	firstTail    = 256 << 10 // holds most turns
	thoroughTail = 4 << 20   // holds the earlier turns that a reply may recap
	tailGrowth   = 16        // so that all the tails that were too short cost a fraction of the last

	// flushDelay is how long the client may keep records back, with some room.
	flushDelay = 150 * time.Millisecond
)

// ScanLastTurn reads as little of a transcript's end as holds the last turn, and shows that turn to judge. If judge
// objects and more could be known, from earlier turns or from records still on their way, it is asked again.
func ScanLastTurn(live *Live, judge func(*Session, Turn) (objects bool)) error {
	scan := tailScan{live: live, length: firstTail}
	for {
		source, err := scan.open()
		if err != nil {
			return err
		}
		visited, again := false, false
		scanned := Scan([]*Source{source}, Options{}, func(s *Session) {
			if main := s.Main(); main != nil {
				turns := main.Turns()
				visited, again = true, scan.visit(s, turns[len(turns)-1], judge)
			}
		})
		scan.file.Close()
		switch {
		case len(scanned.Problems) > 0:
			return scanned.Problems[0].Err
		case !visited && scan.partial():
			scan.length *= tailGrowth
		case !again:
			return nil
		}
	}
}

// A tailScan is the state of ScanLastTurn between readings.
type tailScan struct {
	live      *Live
	length    int64
	file      *os.File
	main      File
	subagents []File // nil until the turn is known to need them
	waited    bool
}

func (t *tailScan) partial() bool { return t.length < t.main.Size }

func (t *tailScan) open() (*Source, error) {
	var err error
	if t.file, t.main, err = openRegular(t.live.Transcript); err != nil {
		return nil, err
	}
	from := max(0, t.main.Size-t.length)
	tail := bufio.NewReader(io.NewSectionReader(t.file, from, t.main.Size-from))
	if from > 0 {
		_, _ = tail.ReadString('\n') // the rest of a line; the scan meets any error again
	}
	main := t.main
	main.stream = tail
	return &Source{Files: append([]File{main}, t.subagents...), live: t.live}, nil
}

// visit judges the turn if it is whole, and reports whether to read again.
func (t *tailScan) visit(s *Session, turn Turn, judge func(*Session, Turn) bool) (again bool) {
	opener, opened := turn.Opener()
	switch {
	case !opened && t.partial():
		t.length *= tailGrowth
	case t.subagents == nil && delegates(turn):
		t.findSubagents(opener, opened)
	case !judge(s, turn):
		return false
	case !t.waited && time.Since(t.main.Modified) < flushDelay && lags(turn):
		time.Sleep(min(flushDelay, flushDelay-time.Since(t.main.Modified)))
		t.waited, t.length = true, max(t.length, thoroughTail)
	case t.partial() && t.length < thoroughTail:
		t.length = thoroughTail
	default:
		return false
	}
	return true
}

func delegates(turn Turn) bool {
	for call := range turn.Calls().All() {
		if call.Kind() == AgentTool {
			return true
		}
	}
	return false
}

func (t *tailScan) findSubagents(opener Message, opened bool) {
	files, _ := companions(t.main, looseFiles{}) // one that cannot be found is judged as any absent subagent is
	t.subagents = []File{}
	for _, file := range files {
		file.locate()
		if file.AgentID != "" && (!opened || !file.Modified.Before(opener.Time())) {
			t.subagents = append(t.subagents, file)
		}
	}
}

// lags reports whether the file lacks the reply that readLive added.
func lags(turn Turn) bool {
	var added string
	for m := range turn.Messages().Backward() {
		if m.Kind() != Reply {
			continue
		}
		if m.Position().UUID != "" {
			return added != "" && !strings.HasSuffix(added, m.Text())
		}
		added = m.Text()
	}
	return added != ""
}

// readLive reads a running session's main file, then adds what only the hook's input can tell.
func (r *reader) readLive(live *Live, file File) {
	if live.ProjectDir != "" {
		r.session.addRoot(Resolve("", "", live.ProjectDir))
	}
	r.readFile(0, file)
	r.releaseBeforePrompt()
	if !r.thread.hasConversation {
		return
	}
	r.wire.reset()
	r.row = noRow
	if reply := strings.TrimSpace(live.Reply); reply != "" {
		r.say(Reply, reply)
	}
	r.say(TurnEnd, "")
}

// SessionIn is a session of which only the working directories are known, the first being where it started.
func SessionIn(dirs ...string) *Session {
	s := &Session{}
	for _, dir := range dirs {
		s.addRoot(Resolve("", "", dir))
	}
	return s
}

func openRegular(path string) (*os.File, File, error) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil, File{}, cmp.Or(err, errors.New("not a regular file"))
	}
	file, err := os.Open(path)
	return file, File{Path: path, Size: info.Size(), Modified: info.ModTime(), real: path}, err
}
