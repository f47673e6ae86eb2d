package ingest_test

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/phrase"
)

func TestFileThatVanishesBeforeTheSecondReading(t *testing.T) {
	dir := t.TempDir()
	session := ingesttest.NewSession("vanishing", ingesttest.Options{})
	session.Prompt("Find the walrus.")
	wanted, err := phrase.Literal("walrus")
	if err = errors.Join(err, session.Save(dir)); err != nil {
		t.Fatal(err)
	}
	found := ingest.Discover([]ingest.Root{{Path: dir}}, ingest.Filter{}.Since)
	scanned := ingest.Scan(found.Sources, ingest.Options{}, func(s *ingest.Session) {
		err = os.Remove(s.Files[0])
		s.Search(wanted, nil)
	})
	if err != nil || len(scanned.Problems) != 1 || !errors.Is(scanned.Problems[0].Err, fs.ErrNotExist) {
		t.Errorf("problems %v, error %v; want one missing file", scanned.Problems, err)
	}
}
