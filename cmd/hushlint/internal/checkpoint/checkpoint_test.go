//go:build unix

package checkpoint

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hushlint/detectors/rollback"
	"hushlint/ingest/disk"
	"hushlint/ingest/shell"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

type fixture struct {
	*testing.T
	Project
	store Store
}

func newFixture(t *testing.T, namesAndTexts ...string) fixture {
	t.Helper()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR"} {
		t.Setenv(name, t.TempDir())
	}
	store := Store{filepath.Join(t.TempDir(), "checkpoints")}
	f := fixture{t, store.Project(t.TempDir()), store}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		f.write(pair[0], pair[1])
	}
	return f
}

func (f fixture) write(name, text string) {
	path := filepath.Join(f.Root, name)
	must(f.T, os.MkdirAll(filepath.Dir(path), 0o755))
	must(f.T, os.WriteFile(path, []byte(text), 0o644))
}

func (f fixture) take(call, command string) string {
	footprint := shell.NewAnalyzer().Footprint(command, shell.Env{Dir: f.Root})
	receipt, err := f.Take(f.Context(), Moment{Session: "s", Call: call, Dir: f.Root, WorkDir: f.Root, Footprint: footprint})
	if err != nil {
		f.Error(err)
	}
	return receipt.String()
}

func (f fixture) saved(call, name string) rollback.Saved {
	history, err := f.History(f.Context(), "s", map[string]bool{call: true}, f.Root)
	must(f.T, err)
	earliest, err := history.Earliest([]string{name})
	must(f.T, err)
	return earliest[name]
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	f := newFixture(t, ".gitignore", "build/\n", "a.txt", "a", "data.bin", "")
	must(t, os.Truncate(filepath.Join(f.Root, "data.bin"), largestFile+1))
	for i := range mostIgnored {
		f.write(fmt.Sprint("build/", i), "")
	}
	if got := f.take("1", "rm -rf build"); !strings.HasSuffix(got, ` without "build", "data.bin"`) {
		t.Errorf("the receipt is %s", got)
	}
	if got := f.saved("1", "data.bin"); got.At != 1 || got.Gap != "larger than 10 MB" {
		t.Errorf("data.bin is saved as %+v", got)
	}
	stored, err := f.Describe()
	if must(t, err); len(stored.LeftOut) != 2 || stored.Checkpoints != 1 {
		t.Errorf("the store is described as %+v", stored)
	}
}

func TestIgnoredFilesAreSavedOnlyForACallThatReachesThem(t *testing.T) {
	for command, want := range map[string]bool{
		"sed -i s/a/b/ .env": true, "./migrate .env": true, "rm .e*": true, "git clean -fdx": true,
		"make": false, "prettier --write .": false, "./migrate .": false,
	} {
		f := newFixture(t, ".gitignore", ".env\n", ".env", "KEY=1")
		f.take("1", command)
		if got := f.saved("1", ".env"); (got.Content == "KEY=1") != want || (got.At == 0) != want {
			t.Errorf("%s: .env is saved as %+v", command, got)
		}
	}
}

func TestOnlyTheOwnerCanEnterTheStore(t *testing.T) {
	f := newFixture(t, "a.txt", "a")
	f.take("1", "make")
	for _, dir := range []string{f.store.Dir, f.dir} {
		if info, err := os.Stat(dir); err != nil || info.Mode().Perm() != 0o700 {
			t.Errorf("%s: %v, %v", dir, info, err)
		}
	}
}

func TestAProjectThatHoldsTheStoreIsRefused(t *testing.T) {
	f := newFixture(t)
	if _, err := f.store.Project(filepath.Dir(f.store.Dir)).Take(t.Context(), Moment{Call: "1"}); err == nil || disk.Exists(f.store.Dir) {
		t.Errorf("got %v", err)
	}
}

func TestCallsAtOnceAndAfterAKilledHookAreAllSaved(t *testing.T) {
	f := newFixture(t, "a.txt", "a")
	f.take("first", "make")
	must(t, os.WriteFile(f.path("git", "index.lock"), nil, 0o600))
	must(t, appendTo(f.path("log", time.Now().UTC().Format(time.DateOnly)+".jsonl"), "\n{\"time\":"))
	f.write("a.txt", "b")
	var calls sync.WaitGroup
	for i := range 8 {
		calls.Go(func() { f.take(fmt.Sprint(i), "make") })
	}
	calls.Wait()
	if entries, _ := f.entries(); len(entries) != 9 || f.saved("7", "a.txt").Content != "b" {
		t.Errorf("%d checkpoints", len(entries))
	}
}

func TestTheCallersGitVariablesAreNotObeyed(t *testing.T) {
	f := newFixture(t, "a.txt", "a")
	index := filepath.Join(t.TempDir(), "index")
	t.Setenv("GIT_INDEX_FILE", index)
	if f.take("1", "make"); disk.Exists(index) || f.saved("1", "a.txt").Content != "a" {
		t.Error("the user's index was written")
	}
}

func TestExpiryRemovesOldContentAndKeepsTheRest(t *testing.T) {
	f := newFixture(t, "secret.txt", "old secret", "kept.txt", "kept")
	now := time.Now().UTC()
	f.take("old", "make")
	must(t, os.Rename(f.path("log", now.Format(time.DateOnly)+".jsonl"), f.path("log", now.AddDate(0, 0, -KeptDays-1).Format(time.DateOnly)+".jsonl")))
	f.write("secret.txt", "recent")
	f.take("recent", "make")
	f.write("secret.txt", "newest")
	f.take("newest", "make")
	objects := func() []string {
		found, _ := fs.Glob(os.DirFS(f.path("git", "objects")), "??/*")
		return found
	}
	before := len(objects())

	must(t, f.store.Expire(t.Context(), now))
	if gone := before - len(objects()); gone != 2 { // a tree and a file
		t.Errorf("%d objects were removed", gone)
	}
	if f.saved("recent", "secret.txt").Content != "recent" || f.saved("recent", "kept.txt").Content != "kept" {
		t.Error("a recent checkpoint was harmed")
	}
	f.write("secret.txt", "old secret")
	if f.take("again", "make"); f.saved("again", "secret.txt").Content != "old secret" {
		t.Error("content that had expired cannot be saved again")
	}
	if must(t, f.store.Expire(t.Context(), now.AddDate(0, 0, KeptDays+2))); disk.Exists(f.dir) {
		t.Error("a project with nothing recent is still there")
	}
}
