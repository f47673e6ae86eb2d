//go:build unix

package install

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSavingSettingsKeepsTheLinkAndTheMode(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "dotfile.json"), filepath.Join(dir, "settings.json")
	must(t, errors.Join(os.WriteFile(target, []byte("{}"), 0o600), os.Chmod(target, 0o640), os.Symlink(target, link)))
	e, err := Edit(link, program)
	must(t, err)
	_, err = e.Add(stop)
	must(t, errors.Join(err, e.Save()))
	saved, _ := os.ReadFile(target)
	if info, _ := os.Stat(target); !strings.Contains(string(saved), "hook stop") || info.Mode().Perm() != 0o640 {
		t.Errorf("saved %s with mode %v", saved, info.Mode())
	}
}
