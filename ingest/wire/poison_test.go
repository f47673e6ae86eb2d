package wire

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// everythingIn keeps all that wire gives out of a record.
func everythingIn(r *Record, calls map[Key]*Call) (kept []any) {
	agentID, _ := r.Sidechain()
	bill, _ := r.Bill()
	notes := r.Notes()
	kept = append(kept, r.UUID, r.SessionID, r.Version, r.Cwd, r.Branch, r.ForkedFrom(), agentID, bill, notes.Title, notes.OriginalDir, notes.Backups(nil))
	kept = append(kept, r.BackupCopies())
	Searcher{
		Wants: func(string) bool { return true },
		Take:  func(p Passage) bool { kept = append(kept, p); return false },
	}.OfferRecord(r)
	if !r.IsConversation() {
		return kept
	}
	var f Facts
	at := &Context{AfterCommand: true}
	r.ReadFacts(at, &f)
	for i, call := range f.Calls {
		calls[KeyOf(call.ID)], kept = &f.Calls[i], append(kept, r.Arguments(call.ID))
	}
	for _, output := range f.Outputs {
		if call := calls[output.Call()]; call != nil {
			var content Content
			content.ReadResult(r, call.ID, call.Kind)
			kept = append(kept, output.Read(call, at), content)
		}
	}
	f.Outputs, f.decoder = nil, nil // they are valid only as long as the record
	return append(kept, f)
}

func TestNoStringPointsIntoTheLine(t *testing.T) {
	paths, _ := filepath.Glob("../../testdata/*/*/projects/*/*.jsonl")
	if len(paths) < 50 {
		t.Fatalf("only %d transcripts", len(paths))
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var decoder Decoder
		calls := map[Key]*Call{}
		for line := range strings.Lines(string(text)) {
			buffer := []byte(strings.TrimSpace(line))
			var kept []any
			decoder.Decode(buffer, func(r *Record) { kept = append(kept, everythingIn(r, calls)...) })
			before := fmt.Sprint(kept...)
			clear(buffer)
			if after := fmt.Sprint(kept...); after != before {
				t.Fatalf("%s: with its line wiped, %.300q became %.300q", path, before, after)
			}
		}
	}
}
