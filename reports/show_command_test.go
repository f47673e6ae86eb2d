package reports_test

import (
	"path/filepath"
	"slices"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"hushlint/detectors/redact"
	"hushlint/reports"
)

func TestShowCommandWorksFromAnyFolder(t *testing.T) {
	for _, file := range []string{"team/s.jsonl", "my team/請求/s.jsonl.zst", "o'neil/$HOME; `id`/subagents/agent-a1.jsonl", "a=b/[x]*.jsonl"} {
		path, _ := filepath.Abs(file)
		command := reports.NewShowCommand(file, redact.Withhold).At(18)
		words, err := shell.Fields(string(command), nil)
		if want := []string{"hushlint", "show", filepath.ToSlash(path) + ":18"}; err != nil || !slices.Equal(words, want) {
			t.Errorf("a shell reads %s as %q (%v), want %q", command, words, err, want)
		}
	}
	if command := reports.NewShowCommand("-", redact.Mask).At(18); command != "" {
		t.Errorf("standard input has the command %q", command)
	}
}
