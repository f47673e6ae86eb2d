package search_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/search"
	"hushlint/ingest/search/phrase"
	"hushlint/ingest/source"
)

// FuzzSearch checks that the quick search never passes over a session in which the full one has a match.
func FuzzSearch(f *testing.F) {
	for _, version := range []string{"2.1.50", "2.1.358"} {
		s := ingesttest.NewSession("seed", ingesttest.Options{Version: version})
		s.Prompt("Find the plum.")
		s.Instructions(ingesttest.ProjectFile("CLAUDE.md", "plum"))
		s.Bash("echo plum", ingesttest.Output("PLUM"), ingesttest.Before(ingesttest.HookCrashes("guard", "plum")))
		s.Agent("Explore", "look").Report("a plum")
		f.Add(s.Bytes())
	}
	wanted, err := phrase.Literal("plum")
	if err != nil {
		f.Fatal(err)
	}
	path := filepath.Join(f.TempDir(), "session.jsonl")
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		sources := source.Discover([]source.Root{{Path: path}}, time.Time{}).Sources
		holds := len(search.NewShortlist(sources, wanted, nil).Holding) > 0
		ingest.Scan(sources, ingest.Options{}, func(session *ingest.Session) {
			matches, _ := search.Find(session, wanted, func(search.Match, string, int, int) search.Excerpt { return search.Excerpt{} })
			if len(matches) > 0 && !holds {
				t.Errorf("the shortlist missed %d matches", len(matches))
			}
			calls := slices.Collect(session.Calls().All())
			if got := search.Exchanges(session, calls); len(got) != len(calls) {
				t.Errorf("%d exchanges for %d calls", len(got), len(calls))
			}
		})
	})
}
