//go:build unix

package ingest

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"hushlint/ingest/source"
)

func TestFIFOIsNamedAndNotWaitedFor(t *testing.T) {
	dir := tree{fileA: cleanFile}.write(t)
	fifo := filepath.Join(dir, "x.jsonl")
	must(t, syscall.Mkfifo(fifo, 0o600))
	for root, sessions := range map[string]int{dir: 1, fifo: 0} {
		r := readRoots(source.Root{Path: root})
		if problems := r.found.Problems; len(r.Sessions) != sessions || len(problems) != 1 || !strings.HasPrefix(problems[0].Err.Error(), "not a regular file") {
			t.Errorf("%s: %d sessions, problems %v", root, len(r.Sessions), problems)
		}
	}
}
