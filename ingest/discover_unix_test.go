//go:build unix

package ingest

import (
	"errors"
	"path/filepath"
	"syscall"
	"testing"
)

func TestFIFOIsNamedAndNotWaitedFor(t *testing.T) {
	dir := tree{fileA: cleanFile}.write(t)
	fifo := filepath.Join(dir, "x.jsonl")
	must(t, syscall.Mkfifo(fifo, 0o600))
	for root, sessions := range map[string]int{dir: 1, fifo: 0} {
		r := readRoots(Root{Path: root})
		if problems := r.found.Problems; len(r.Sessions) != sessions || len(problems) != 1 || !errors.Is(problems[0].Err, errNotRegular) {
			t.Errorf("%s: %d sessions, problems %v", root, len(r.Sessions), problems)
		}
	}
}
