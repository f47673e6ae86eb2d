package search_test

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/search"
	"hushlint/ingest/search/phrase"
	"hushlint/ingest/source"
)

func TestFileThatVanishesBeforeTheSecondReading(t *testing.T) {
	dir := t.TempDir()
	session := ingesttest.NewSession("vanishing", ingesttest.Options{})
	session.Prompt("Find the walrus.")
	wanted, err := phrase.Literal("walrus")
	if err = errors.Join(err, session.Save(dir)); err != nil {
		t.Fatal(err)
	}
	found := source.Discover([]source.Root{{Path: dir}}, ingest.Filter{}.Since)
	corpus := ingest.Scan(found.Sources, ingest.Options{}, func(s *ingest.Session) {
		err = os.Remove(s.Files[0])
		search.Find(s, wanted, nil)
	})
	if err != nil || len(corpus.Problems) != 1 || !errors.Is(corpus.Problems[0].Err, fs.ErrNotExist) {
		t.Errorf("problems %v, error %v; want one missing file", corpus.Problems, err)
	}
}
