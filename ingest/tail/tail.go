// Package tail reads the last turn of a session that is still running.
package tail

import (
	"bufio"
	"io"
	"os"
	"strings"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

const (
	firstTail    = 256 << 10 // holds most turns
	thoroughTail = 32 << 20  // holds nearly every session whole, and so whatever earlier turn excuses a finding
	tailGrowth   = 16        // so that all the tails that were too short cost a fraction of the last

	// flushDelay is how long the client may keep records back, with some room.
	flushDelay = 150 * time.Millisecond
)

// LastTurn reads as little of a transcript's end as holds the last turn, and shows that turn to judge. If judge
// objects and more could be known, from earlier turns or from records still on their way, it is asked again.
func LastTurn(live *ingest.Live, judge func(*ingest.Session, ingest.Turn) (objects bool)) error {
	scan := reading{live: live, length: firstTail}
	for {
		files, err := scan.open()
		if err != nil {
			return err
		}
		visited, again := false, false
		corpus := ingest.Scan([]*source.Session{files}, ingest.Options{Live: live}, func(s *ingest.Session) {
			if main := s.Main(); main != nil {
				turns := main.Turns()
				visited, again = true, scan.visit(s, turns[len(turns)-1], judge)
			}
		})
		scan.file.Close()
		switch {
		case len(corpus.Problems) > 0:
			return corpus.Problems[0].Err
		case !visited && scan.partial():
			scan.length *= tailGrowth
		case !again:
			return nil
		}
	}
}

// A reading is the state of LastTurn between readings.
type reading struct {
	live      *ingest.Live
	length    int64
	file      *os.File
	main      source.File
	subagents []source.File // nil until the turn is known to need them
	waited    bool
}

func (t *reading) partial() bool { return t.length < t.main.Size }

func (t *reading) open() (*source.Session, error) {
	var err error
	if t.file, t.main, err = source.OpenRegular(t.live.Transcript); err != nil {
		return nil, err
	}
	from := max(0, t.main.Size-t.length)
	tail := bufio.NewReader(io.NewSectionReader(t.file, from, t.main.Size-from))
	if from > 0 {
		_, _ = tail.ReadString('\n') // the rest of a line; the scan meets any error again
	}
	main := t.main
	main.Stream = tail
	return &source.Session{Files: append([]source.File{main}, t.subagents...)}, nil
}

// visit judges the turn if it is whole, and reports whether to read again.
func (t *reading) visit(s *ingest.Session, turn ingest.Turn, judge func(*ingest.Session, ingest.Turn) bool) (again bool) {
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

func delegates(turn ingest.Turn) bool {
	for call := range turn.Calls().All() {
		if call.Kind() == wire.AgentTool {
			return true
		}
	}
	return false
}

func (t *reading) findSubagents(opener ingest.Message, opened bool) {
	t.subagents = []source.File{}
	for _, file := range source.Subagents(t.main) {
		if !opened || !file.Modified.Before(opener.Time()) {
			t.subagents = append(t.subagents, file)
		}
	}
}

// lags reports whether the file lacks the reply that the hook's input added.
func lags(turn ingest.Turn) bool {
	var added string
	for m := range turn.Messages().Backward() {
		if m.Kind() != wire.Reply {
			continue
		}
		if m.Position().UUID != "" {
			return added != "" && !strings.HasSuffix(added, m.Text())
		}
		added = m.Text()
	}
	return added != ""
}
