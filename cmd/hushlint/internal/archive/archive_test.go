package archive_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"hushlint/cmd/hushlint/internal/archive"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
)

const (
	id       = "11111111-2222-4333-8444-555555555555"
	live     = "projects/app/" + id + ".jsonl"
	second   = "projects/app~2/" + id + ".jsonl"
	third    = "projects/app~3/" + id + ".jsonl"
	ownFiles = "projects/app/" + id + "/"
)

// A tree is the contents of files by their slashed paths.
type tree map[string]string

// save dates all files alike, so that only their sizes and contents tell them apart.
func (files tree) save(t *testing.T, dir string, day int) string {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, []byte(content), 0o644))
		check(t, os.Chtimes(path, december(day), december(day)))
	}
	return dir
}

func december(day int) time.Time { return time.Date(2026, 12, day, 0, 0, 0, 0, time.UTC) }

// unpack reads an archive as any zstd program would, and checks that it is private.
func unpack(t *testing.T, dest string) tree {
	t.Helper()
	decoder, err := zstd.NewReader(nil)
	check(t, err)
	defer decoder.Close()
	files := tree{}
	check(t, fs.WalkDir(os.DirFS(dest), ".", func(name string, entry fs.DirEntry, err error) error {
		check(t, err)
		info, err := entry.Info()
		check(t, err)
		if info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
		if name == archive.DamagedFolder {
			return fs.SkipDir
		}
		if entry.IsDir() || name == ".hushlint-index" {
			return nil
		}
		packed, err := os.ReadFile(filepath.Join(dest, name))
		check(t, err)
		content, err := decoder.DecodeAll(packed, nil)
		files[strings.TrimSuffix(name, ".zst")] = string(content)
		return err
	}))
	return files
}

func update(t *testing.T, dest string, paths ...string) *archive.Result {
	t.Helper()
	return run(t, archive.Options{}, dest, paths...)
}

func run(t *testing.T, options archive.Options, dest string, paths ...string) *archive.Result {
	t.Helper()
	var roots []source.Root
	for _, path := range paths {
		roots = append(roots, source.ParseRoot(path, nil))
	}
	result, err := archive.Update(dest, roots, options)
	check(t, err)
	return result
}

func newDest(t *testing.T) string {
	t.Helper()
	return filepath.Join(t.TempDir(), "archive")
}

func wantTree(t *testing.T, dest string, want tree) {
	t.Helper()
	if got := unpack(t, dest); !maps.Equal(got, want) {
		t.Errorf("the archive holds\n%.60q\nwant\n%.60q", got, want)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func transcript(name string) string {
	s := ingesttest.NewSession(name, ingesttest.Options{})
	s.Prompt("Hello.")
	return string(s.Bytes())
}

func TestNoRecordIsEverLost(t *testing.T) {
	long := strings.Repeat("a line\n", 50_000)
	for name, test := range map[string]struct {
		nights []string
		want   tree
	}{
		"grows":                   {[]string{"a\n", "a\nb\n"}, tree{live: "a\nb\n"}},
		"half a line is finished": {[]string{"a\n{\"b", "a\n{\"b\":1}\n"}, tree{live: "a\n{\"b\":1}\n"}},
		"shrinks":                 {[]string{"a\nb\n", "a\n"}, tree{live: "a\nb\n"}},
		"is emptied":              {[]string{"a\n", ""}, tree{live: "a\n"}},
		"shrinks and grows":       {[]string{"a\nb\n", "a\n", "a\nc\n", "a\nc\nd\n"}, tree{live: "a\nb\n", second: "a\nc\nd\n"}},
		"is rewritten twice":      {[]string{"a\n", "b\n", "c\n", "a\n"}, tree{live: "a\n", second: "b\n", third: "c\n"}},
		"grows, when long":        {[]string{long, long + "b\n", long}, tree{live: long + "b\n"}},
		"differs only at its end": {[]string{long + "a\n", long + "b\n" + long}, tree{live: long + "a\n", second: long + "b\n" + long}},
	} {
		t.Run(name, func(t *testing.T) {
			folder, dest := t.TempDir(), newDest(t)
			for night, content := range test.nights {
				update(t, dest, tree{live: content}.save(t, folder, night+1))
			}
			wantTree(t, dest, test.want)
		})
	}
}

func TestOnlyTranscriptsAndTheirSideFilesAreKept(t *testing.T) {
	want := tree{
		live:                                 "main\n",
		"projects/app/agent-1234567.jsonl":   "from an old client\n",
		"projects/app/renamed.jsonl":         transcript("renamed"),
		ownFiles + "custom-title.json":       "{}",
		ownFiles + "subagents/agent-a.jsonl": "subagent\n",
		ownFiles + "tool-results/empty.txt":  "",
		ownFiles + "tool-results/page.bin":   "\x1f\x8b only looks compressed",

		ownFiles + "subagents/agent-a.meta.json": "{}",
	}
	folder := want.save(t, t.TempDir(), 1)
	history := `{"display":"a prompt","sessionId":"` + id + `"}` + "\n"
	tree{
		".credentials.json": "{}", "history.jsonl": history, "projects/app/memory/MEMORY.md": "notes", "projects/app/renamed/.env": "KEY=1",
		ownFiles + "notes.txt": "notes", ownFiles + "subagents/workflows/journal.jsonl": `{"type":"started"}` + "\n",
	}.save(t, folder, 1)
	elsewhere := tree{"key": "secret", "agent-b.jsonl": transcript("foreign")}.save(t, t.TempDir(), 1)
	for link, target := range map[string]string{
		ownFiles + "tool-results/key.txt":    filepath.Join(elsewhere, "key"),
		ownFiles + "tool-results/folder":     elsewhere,
		ownFiles + "subagents/agent-b.jsonl": filepath.Join(elsewhere, "agent-b.jsonl"),
		ownFiles + "subagents/folder":        elsewhere,
		"projects/app/renamed/tool-results":  elsewhere,
		"projects/app/agent-key.jsonl":       filepath.Join(elsewhere, "key"),
		ownFiles + "subagents/agent-0.jsonl": filepath.Join(folder, "projects/app/renamed.jsonl"), // kept under its own name
	} {
		if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
			t.Skip(err)
		}
	}
	dest := newDest(t)
	update(t, dest, folder)
	wantTree(t, dest, want)

	again := newDest(t)
	update(t, again, dest)
	wantTree(t, again, want)
}

func TestSourcesOfOneNameStayApart(t *testing.T) {
	a, b := transcript("a"), transcript("b")
	one := tree{"app/s.jsonl": a, "app/s/subagents/agent-a.jsonl": "a"}.save(t, t.TempDir(), 1)
	other := tree{"app/s.jsonl": b, "app/s/subagents/agent-b.jsonl": "b"}.save(t, t.TempDir(), 1)
	dest := newDest(t)
	update(t, dest, one)
	if result := update(t, dest, one, other); result.Diverged != 1 || result.Added != 2 {
		t.Errorf("got %+v, want 2 added, of which 1 diverged", result)
	}
	wantTree(t, dest, tree{
		"projects/app/s.jsonl": a, "projects/app/s/subagents/agent-a.jsonl": "a",
		"projects/app~2/s.jsonl": b, "projects/app~2/s/subagents/agent-b.jsonl": "b",
	})

	dest = newDest(t)
	update(t, dest, "alice="+filepath.Join(one, "app/s.jsonl"), "bob="+other)
	wantTree(t, dest, tree{
		"alice/projects/app/s.jsonl": a, "alice/projects/app/s/subagents/agent-a.jsonl": "a",
		"bob/projects/app/s.jsonl": b, "bob/projects/app/s/subagents/agent-b.jsonl": "b",
	})
}

func gzipped(t *testing.T, text string) string {
	t.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, text)
	check(t, errors.Join(err, w.Close()))
	return packed.String()
}

func TestACompressedSourceIsNotWrappedTwice(t *testing.T) {
	folder, dest := t.TempDir(), newDest(t)
	update(t, dest, tree{live + ".gz": gzipped(t, "a\n")}.save(t, folder, 1))
	wantTree(t, dest, tree{live: "a\n"})

	longer := gzipped(t, "a\nb\n")
	if result := update(t, dest, tree{live + ".gz": longer[:len(longer)-4]}.save(t, folder, 2)); len(result.Problems) != 1 {
		t.Errorf("got %+v, want a problem with the cut file", result)
	}
	wantTree(t, dest, tree{live: "a\n"})
}

func TestAnUnchangedSourceIsNotRead(t *testing.T) {
	folder, dest := tree{live: "a\n"}.save(t, t.TempDir(), 1), newDest(t)
	update(t, dest, folder)
	update(t, dest, tree{live: "b\n"}.save(t, folder, 1)) // only reading would show this change
	wantTree(t, dest, tree{live: "a\n"})
}

func TestACopyHasItsSourcesDate(t *testing.T) {
	folder, dest := t.TempDir(), newDest(t)
	for day, content := range []string{"a\n", "a\nb\n", "a\nb\n"} {
		update(t, dest, tree{live: content}.save(t, folder, day+1))
		info, err := os.Stat(filepath.Join(dest, live+".zst"))
		check(t, err)
		if !info.ModTime().Equal(december(day + 1)) {
			t.Errorf("on day %d the copy is dated %v", day+1, info.ModTime())
		}
	}
}

func TestTheNextRunRepairs(t *testing.T) {
	for name, harm := range map[string]func(dest string) error{
		"a deleted copy": func(dest string) error { return os.Remove(filepath.Join(dest, live+".zst")) },
		"a lost index":   func(dest string) error { return os.Remove(filepath.Join(dest, ".hushlint-index")) },
		"a torn index": func(dest string) error {
			return os.WriteFile(filepath.Join(dest, ".hushlint-index"), bytes.Repeat([]byte{0xff}, 31), 0o600)
		},
		"what a kill left": func(dest string) error {
			tree{"projects/app/.hushlint-123.tmp": "half", "bob/projects/app/.hushlint-4.tmp": ""}.save(t, dest, -3650)
			return filepath.WalkDir(dest, func(path string, _ fs.DirEntry, _ error) error { return os.Chmod(path, 0o700) })
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder, dest := tree{live: "a\n"}.save(t, t.TempDir(), 1), newDest(t)
			update(t, dest, folder)
			check(t, harm(dest))
			update(t, dest, folder)
			wantTree(t, dest, tree{live: "a\n"})
		})
	}
}

func TestSourcesOfOneNameStayApartInALargeRun(t *testing.T) {
	one, other := tree{}, tree{}
	for i := range 100 {
		name := fmt.Sprintf("projects/app/agent-%d.jsonl", i)
		one[name], other[name] = "a\n", "b\n"
	}
	dest := newDest(t)
	result := update(t, dest, one.save(t, t.TempDir(), 1), other.save(t, t.TempDir(), 1))
	if kept := len(unpack(t, dest)); kept != 200 || result.Diverged != 100 {
		t.Errorf("the archive holds %d files after %+v, want 200", kept, result)
	}
}

func TestAnArchiveInsideItsSourceIsNotArchived(t *testing.T) {
	folder := tree{live: "a\n"}.save(t, t.TempDir(), 1)
	dest := filepath.Join(folder, "archive")
	update(t, dest, folder)
	update(t, dest, folder)
	wantTree(t, dest, tree{live: "a\n"})
}

func TestRefusals(t *testing.T) {
	folder := tree{live: "a\n"}.save(t, t.TempDir(), 1)
	for name, root := range map[string]source.Root{
		"the archive itself":         {Path: folder},
		"a folder in the archive":    {Path: filepath.Join(folder, "projects")},
		"a stream":                   {Path: "-", Stream: strings.NewReader("")},
		"a name that leads outside":  {Path: t.TempDir(), Person: ".."},
		"a name that is no person's": {Path: t.TempDir(), Person: "projects"},
	} {
		if _, err := archive.Update(folder, []source.Root{root}, archive.Options{}); !errors.Is(err, archive.ErrRefused) {
			t.Errorf("%s: got %v, want a refusal", name, err)
		}
	}
}

func TestArchiversAtOnceLoseNothing(t *testing.T) {
	dest, want := newDest(t), []string{"a\n", "b\n", "c\n", "d\n", "e\n", "f\n"}
	var archivers sync.WaitGroup
	for _, content := range want {
		roots := []source.Root{{Path: tree{live: content}.save(t, t.TempDir(), 1)}}
		archivers.Go(func() {
			if _, err := archive.Update(dest, roots, archive.Options{}); err != nil {
				t.Error(err)
			}
		})
	}
	archivers.Wait()
	if got := slices.Sorted(maps.Values(unpack(t, dest))); !slices.Equal(got, want) {
		t.Errorf("the archive holds %q, want %q", got, want)
	}
}
