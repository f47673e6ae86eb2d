//go:build unix

package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestSavingSettingsKeepsTheLinkAndTheMode(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "dotfile.json"), filepath.Join(dir, "settings.json")
	err := errors.Join(os.WriteFile(target, []byte("{}"), 0o600), os.Chmod(target, 0o640), os.Symlink(target, link), saveSettings(link, []byte("new")))
	if err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(target)
	if info, _ := os.Stat(target); string(saved) != "new" || info.Mode().Perm() != 0o640 {
		t.Errorf("saved %s with mode %v", saved, info.Mode())
	}
}
