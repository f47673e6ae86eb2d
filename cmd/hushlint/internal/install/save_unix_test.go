//go:build unix

package install

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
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
	if info, _ := os.Stat(target); !strings.Contains(string(saved), `"Stop"`) || info.Mode().Perm() != 0o640 {
		t.Errorf("saved %s with mode %v", saved, info.Mode())
	}
}

func TestSavingAsRootKeepsTheOwner(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.json")
	must(t, os.WriteFile(path, []byte("{}"), 0o600))
	if err := os.Chown(path, 1234, 5678); err != nil {
		t.Skip("only root can give a file away")
	}
	e, err := Edit(path, program)
	must(t, err)
	must(t, e.Save())
	info, err := os.Stat(path)
	must(t, err)
	if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 1234 || owner.Gid != 5678 {
		t.Errorf("the owner is now %d:%d", owner.Uid, owner.Gid)
	}
}
