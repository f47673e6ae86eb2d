package tail_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/locate"
	"hushlint/ingest/source"
	"hushlint/ingest/tail"
)

// talk adds turns of about 25 KB each.
func talk(s *ingesttest.Session, turns int) {
	for range turns {
		s.Prompt("Go on.")
		s.Bash("cat notes", ingesttest.Output(strings.Repeat("x", 10_000)))
		s.Say("Read.")
	}
}

// turnsSeen returns how many turns each judgement had before it, and checks that the last was whole.
func turnsSeen(t *testing.T, s *ingesttest.Session, lastCalls int, objects bool) (seen []int) {
	t.Helper()
	live := &ingest.Live{Transcript: s.Path(ingesttest.TempDir(t, s)), Reply: "Finished."}
	err := tail.LastTurn(live, func(_ *ingest.Session, turn ingest.Turn) bool {
		opener, _ := turn.Opener()
		reply, _ := turn.FinalReply()
		if opener.Text() != "The last prompt." || turn.Calls().Len() != lastCalls || reply.Text() != live.Reply || !turn.Ended() {
			t.Errorf("the turn runs from %q through %d calls to %q", opener.Text(), turn.Calls().Len(), reply.Text())
		}
		seen = append(seen, turn.Number)
		return objects
	})
	if err != nil {
		t.Fatal(err)
	}
	return seen
}

func TestScanLastTurnReadsMoreOnlyToConfirmAnObjection(t *testing.T) {
	s := ingesttest.NewSession("long", ingesttest.Options{})
	talk(s, 400)
	s.Prompt("The last prompt.")
	s.Say("Finished.")
	if seen := turnsSeen(t, s, 0, false); len(seen) != 1 || seen[0] > 20 {
		t.Errorf("without an objection: %v turns", seen)
	}
	if seen := turnsSeen(t, s, 0, true); len(seen) != 2 || seen[1] != 401 {
		t.Errorf("with an objection: %v turns", seen)
	}
}

func TestScanLastTurnFindsTheStartOfALongTurn(t *testing.T) {
	s := ingesttest.NewSession("long turn", ingesttest.Options{})
	talk(s, 2)
	s.Prompt("The last prompt.")
	s.Edit("a.go")
	s.Write("b.txt", ingesttest.Content(strings.Repeat("x", 1<<20))) // a tail can fall inside one line
	if seen := turnsSeen(t, s, 2, false); !slices.Equal(seen, []int{3}) {
		t.Errorf("judged with %v turns", seen)
	}
}

func TestScanLastTurnLooksAgainAtAFileThatLags(t *testing.T) {
	s := ingesttest.NewSession("lagging", ingesttest.Options{})
	s.Prompt("Edit a.go.")
	dir := ingesttest.TempDir(t, s)
	live := &ingest.Live{Transcript: s.Path(dir), Reply: "I edited a.go."}
	// A time ahead stays fresh, however slow the machine.
	if err := os.Chtimes(live.Transcript, time.Time{}, time.Now().Add(time.Hour)); err != nil {
		t.Fatal(err)
	}
	var changes []int
	err := tail.LastTurn(live, func(_ *ingest.Session, turn ingest.Turn) bool {
		changes = append(changes, turn.Changes().Len())
		s.Edit("a.go")
		return s.Save(dir) == nil
	})
	if err != nil || !slices.Equal(changes, []int{0, 1}) {
		t.Errorf("saw %v changes, %v", changes, err)
	}
}

func TestScanLastTurnRefusesWhatIsNoFile(t *testing.T) {
	for _, path := range []string{"", t.TempDir(), filepath.Join(t.TempDir(), "gone.jsonl")} {
		if tail.LastTurn(&ingest.Live{Transcript: path}, nil) == nil {
			t.Errorf("%q was read", path)
		}
	}
}

func TestNewestClientGoesByTheLatestTranscript(t *testing.T) {
	earlier, later := ingesttest.NewSession("earlier", ingesttest.Options{}), ingesttest.NewSession("later", ingesttest.Options{Version: "2.1.289"})
	talk(earlier, 1)
	talk(later, 1)
	dir := ingesttest.TempDir(t, earlier, later)
	if err := os.Chtimes(earlier.Path(dir), time.Time{}, time.Unix(1, 0)); err != nil {
		t.Fatal(err)
	}
	if got := locate.NewestClient([]source.Root{{Path: dir}}); got.Version.String() != "2.1.289" || got.Transcript != later.Path(dir) {
		t.Errorf("got %+v", got)
	}
}
