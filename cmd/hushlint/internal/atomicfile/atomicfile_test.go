package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func TestReplacesContentAndMode(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o644))
	must(t, Write("out", 0o600, text("new")))
	wantContent(t, "out", "new")
	if info, _ := os.Stat("out"); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("mode = %v", info.Mode())
	}
}

func TestFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	must(t, Write(path, 0o600, text("old")))
	err := Write(path, 0o600, func(w io.Writer) error { return errors.Join(text("half")(w), io.ErrShortWrite) })
	if !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("err = %v", err)
	}
	wantContent(t, path, "old")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}

func TestAbandonRemovesAHalfWrittenFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be removed")
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "out")
	must(t, Write(path, 0o600, text("old")))
	err := Write(path, 0o600, func(w io.Writer) error {
		must(t, text("half")(w))
		Abandon()
		if entries, _ := os.ReadDir(dir); len(entries) != 1 {
			t.Errorf("an exit now would leave %v", entries)
		}
		if creating.TryRLock() {
			t.Fatal("another write could still begin")
		}
		creating.Unlock() // this process lives on
		return nil
	})
	if err == nil {
		t.Error("the abandoned write succeeded")
	}
	wantContent(t, path, "old")
}

func TestMissingFolderIsReportedUnderTheGivenName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent", "out")
	if err := Write(path, 0o600, text("")); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path) {
		t.Errorf("err = %v", err)
	}
}

func TestSymlinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("sub", 0o700))
	if err := os.Symlink("../target", "sub/link"); err != nil {
		t.Skip(err)
	}
	for _, content := range []string{"while the link dangles", "once the target exists"} {
		must(t, Write("sub/link", 0o600, text(content)))
		wantContent(t, "target", content)
	}
	must(t, os.Symlink("loop", "loop"))
	if Write("loop", 0o600, text("")) == nil {
		t.Error("a loop was written")
	}
}

func TestRedirectedDescriptorIsAppendedTo(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no /dev/fd")
	}
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer log.Close()
	must(t, text("first ")(log))
	must(t, Write(fmt.Sprint("/dev/fd/", log.Fd()), 0o600, text("second")))
	wantContent(t, log.Name(), "first second")
}

func TestAWriteClearsWhatAKillLeftAndSparesAWriteUnderWay(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile(".hushlint-123.tmp", []byte("half"), 0o600))
	must(t, os.Chtimes(".hushlint-123.tmp", time.Time{}, time.Now().Add(-time.Hour)))
	must(t, os.WriteFile(".hushlint.toml", nil, 0o600))
	must(t, Write("report", 0o600, func(w io.Writer) error {
		return errors.Join(text("first ")(w), Write("baseline", 0o600, text("other")), text("second")(w))
	}))
	wantContent(t, "report", "first second")
	if left, _ := filepath.Glob(".hushlint*"); len(left) != 1 || left[0] != ".hushlint.toml" {
		t.Errorf("left: %v", left)
	}
}
