package provenance

import (
	"maps"
	"path"
	"testing"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
)

func TestHowFarRewindUndoesAFile(t *testing.T) {
	for checkpoints, want := range map[bool]map[string]Undo{
		true:  {"edited.go": Undone, "shell.go": NotUndone, "both.go": PartlyUndone, "agent.go": NotUndone},
		false: {"edited.go": NotUndone, "shell.go": NotUndone, "both.go": NotUndone, "agent.go": NotUndone},
	} {
		s := ingesttest.NewSession("rewind", ingesttest.Options{NoCheckpoints: !checkpoints})
		s.Prompt("Go.")
		s.Edit("edited.go")
		s.Bash("sed -i s/a/b/ edited.go shell.go both.go")
		s.Edit("both.go")
		agent := s.Agent("general-purpose", "edit")
		agent.Edit("agent.go")
		agent.Report("ok")

		found := source.Discover([]source.Root{{Path: ingesttest.TempDir(t, s)}}, time.Time{})
		ingest.Scan(found.Sources, ingest.Options{}, func(session *ingest.Session) {
			got := map[string]Undo{}
			for _, file := range ChangedFiles(session) {
				got[path.Base(file.Path)] = file.Undo
			}
			if !maps.Equal(got, want) {
				t.Errorf("checkpoints %v: got %v, want %v", checkpoints, got, want)
			}
		})
	}
}
