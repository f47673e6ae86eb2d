package ingest

import (
	"path"
	"slices"
	"testing"
	"time"

	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
)

func TestAFailedWriterChangesNothing(t *testing.T) {
	s := ingesttest.NewSession("failures", ingesttest.Options{})
	s.Prompt("Rename it.")
	s.Bash("sed -i s/a/b/ failed.go", ingesttest.Exits(2, "sed: can't read failed.go"))
	s.Edit("unmatched.go", ingesttest.Fails("String to replace not found in file."))
	s.Bash("sed -i s/a/b/ written.go && go test", ingesttest.Exits(1, "FAIL"))

	var changed []string
	Scan(source.Discover([]source.Root{{Path: ingesttest.TempDir(t, s)}}, time.Time{}).Sources, Options{}, func(s *Session) {
		for change := range s.Changes().All() {
			changed = append(changed, path.Base(change.Path()))
		}
	})
	if !slices.Equal(changed, []string{"written.go"}) {
		t.Errorf("changed %q", changed)
	}
}
