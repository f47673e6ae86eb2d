package worktree

import (
	"os"
	"path/filepath"
	"testing"
)

func TestSpellingFindsADecomposedName(t *testing.T) {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "cafe\u0301", "th\u00e9"), 0o700); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(dir, "caf\u00e9")); err == nil {
		t.Skip("this file system takes both spellings for one name")
	}
	tree, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	if got, want := tree.Spelling("caf\u00e9/th\u00e9/n\u00e9"), "cafe\u0301/th\u00e9/n\u00e9"; got != want {
		t.Errorf("got %+q, want %+q", got, want)
	}
}
