package cache

import (
	"encoding/gob"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
)

// A bench is a folder of transcripts, and an empty cache.
type bench struct {
	*testing.T
	projects, dir string
	paths         []string
	settings      Settings
}

func newBench(t *testing.T, sessions int) *bench {
	t.Helper()
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, home)
	}
	b := &bench{T: t, projects: filepath.Join(t.TempDir(), "John Q. Smith", "projects"), settings: Settings{Config: config.Default()}}
	for i := range sessions {
		b.paths = append(b.paths, b.add(fmt.Sprint("session ", i), ingesttest.Options{}, "Tidy up.", "app.py"))
	}
	b.dir = Open(b.settings, &source.Listing{}).dir
	return b
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) add(name string, options ingesttest.Options, prompt, file string) (path string) {
	s := ingesttest.NewSession(name, options)
	s.Prompt(prompt)
	s.Write(file)
	s.Bash("rm -r build", ingesttest.Before(ingesttest.HookCrashes("guard.sh", "cannot parse input")))
	s.Say("Done.")
	b.must(s.Save(b.projects))
	return s.Path(b.projects)
}

func (b *bench) touch(path string) { b.must(os.Chtimes(path, time.Now(), time.Now())) }

// run is a run's use of the cache, once the files have settled. It checks how many sources had to be read.
func (b *bench) run(root string, wantRead int) {
	b.Helper()
	time.Sleep(settleTime)
	listing := source.Discover([]source.Root{{Path: root}}, time.Time{})
	c := Open(b.settings, listing)
	_, unread := c.Load(listing.Sources)
	if len(unread) != wantRead {
		b.Fatalf("read %d of %d sources, want %d", len(unread), len(listing.Sources), wantRead)
	}
	c.Save(b.read(unread))
}

func (b *bench) read(sources []*source.Session) (entries []Entry) {
	audit := detectors.NewAudit(detectors.All, b.settings.Config, b.settings.Policy)
	for _, share := range ingest.ReadShares(sources, ingest.Options{}, audit.Visit) {
		entry := Entry{Share: share}
		for _, session := range share.Sessions {
			entry.Checked = audit.Checked(session)
		}
		entries = append(entries, entry)
	}
	return entries
}

func (b *bench) holds(text string) bool {
	return slices.ContainsFunc(listSegments(b.dir), func(s *segment) bool {
		content, err := os.ReadFile(s.path)
		b.must(err)
		return strings.Contains(string(content), text)
	})
}

func (b *bench) wantSegments(n int) {
	b.Helper()
	if got := len(listSegments(b.dir)); got != n {
		b.Fatalf("%d segments, want %d", got, n)
	}
}

func TestEverySessionOfTheDemoIsKept(t *testing.T) {
	b, demo := newBench(t, 0), "../../../../testdata/demo"
	b.run(demo, len(source.Discover([]source.Root{{Path: demo}}, time.Time{}).Sources))
	b.run(demo, 0)
}

// A field that fails here would keep its session out of the cache. Export it, and make it a plain value.
func TestWhatIsStoredIsPlain(t *testing.T) {
	setAgain := []string{"Share.Source", "Share.Problems", "SessionInfo.Source", "SessionInfo.responses", "Reported.Detector", "Position.Session"}
	var check func(kind reflect.Type, name string)
	check = func(kind reflect.Type, name string) {
		switch kind.Kind() {
		case reflect.Interface, reflect.Func, reflect.Chan:
			t.Errorf("%s cannot be stored", name)
		case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
			if kind.Kind() == reflect.Pointer && name != "Share.Sessions" && name != "plainEntry.Checked" {
				t.Errorf("%s is a pointer, which would come back as a copy", name)
			}
			check(kind.Elem(), name)
		case reflect.Struct:
			for field := range kind.Fields() {
				switch name := kind.Name() + "." + field.Name; {
				case slices.Contains(setAgain, name), kind.Implements(reflect.TypeFor[gob.GobEncoder]()):
				case !field.IsExported():
					t.Errorf("%s is not exported", name)
				default:
					check(field.Type, name)
				}
			}
		}
	}
	check(reflect.TypeFor[plainEntry](), "plainEntry")
}

func TestChangesAddSegmentsUntilTheyAreJoined(t *testing.T) {
	b := newBench(t, 20)
	b.run(b.projects, 20)
	for i := range maxSmallSegments {
		b.wantSegments(1 + i)
		b.touch(b.paths[i])
		b.run(b.projects, 1)
	}
	b.run(b.projects, 0)
	b.wantSegments(1)
	for _, path := range b.paths[:11] {
		b.touch(path)
	}
	b.run(b.projects, 11) // over half of the segment is outdated
	b.wantSegments(1)
	b.run(b.projects, 0)
}

func TestFileWithNoResponsesIsKept(t *testing.T) {
	b := newBench(t, 0)
	b.must(os.MkdirAll(b.projects, 0o700))
	b.must(os.WriteFile(filepath.Join(b.projects, "history.jsonl"), []byte(`{"display":"hello"}`), 0o600))
	b.run(b.projects, 1)
	b.run(b.projects, 0)
}

func TestRunOverPartOfTheFilesSparesTheRest(t *testing.T) {
	b := newBench(t, 4)
	b.run(b.projects, 4)
	b.run(b.paths[0], 0)
	b.run(b.projects, 0)
}

func TestDeletedTranscriptLeavesUnderAllSettings(t *testing.T) {
	b := newBench(t, 2)
	path := b.add("doomed", ingesttest.Options{}, "Feed the walrus.", "app.py")
	b.run(b.projects, 3)
	b.settings.Detectors = []string{"other"}
	b.run(b.projects, 3)
	if !b.holds("walrus") {
		t.Fatal("the session was never kept")
	}
	b.must(os.Remove(path))
	b.run(b.projects, 0)
	if b.holds("walrus") || b.holds(filepath.Base(path)) {
		t.Error("the cache still has the deleted session")
	}
	b.run(b.projects, 0)
}

func TestTextThatWouldBeMaskedIsNotKept(t *testing.T) {
	const token, unmarked = "ghp_" + "Zq7Xv0123456789abcdefghijKLMNOPQRSTU", "x7Kq9ZpL2mVb8RtY4wNc6HdJ3fGs5AeU"
	b := newBench(t, 1)
	b.add("title", ingesttest.Options{}, "Log in with "+token, "app.py")
	b.add("folder", ingesttest.Options{Cwd: "/srv/" + token}, "Tidy up.", "app.py")
	b.add("model", ingesttest.Options{Model: token}, "Tidy up.", "app.py")
	b.add("file", ingesttest.Options{}, "Tidy up.", "key "+unmarked)
	b.run(b.projects, 5)
	if b.holds(token) || b.holds(unmarked) {
		t.Error("the cache has a secret")
	}
	b.run(b.projects, 4)

	b.settings.Policy = redact.Reveal
	if Open(b.settings, &source.Listing{}) != nil {
		t.Error("there is a cache for unmasked findings")
	}
}

func TestOnlyItsOwnerCanReadIt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there are no modes")
	}
	b := newBench(t, 1)
	b.run(b.projects, 1)
	for path, want := range map[string]os.FileMode{filepath.Dir(b.dir): 0o700, b.dir: 0o700, listSegments(b.dir)[0].path: 0o600} {
		info, err := os.Stat(path)
		if b.must(err); info.Mode().Perm() != want {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
}

func TestDamagedSegmentIsRebuilt(t *testing.T) {
	b := newBench(t, 2)
	b.run(b.projects, 2)
	for _, damage := range []func([]byte) []byte{
		func([]byte) []byte { return nil },
		func(content []byte) []byte { return content[:len(content)/2] },
		func(content []byte) []byte { content[0] ^= 1; return content },
		func(content []byte) []byte { content[len(content)-20] ^= 1; return content },
	} {
		path := listSegments(b.dir)[0].path
		content, err := os.ReadFile(path)
		b.must(err)
		b.must(os.WriteFile(path, damage(content), 0o600))
		b.run(b.projects, 2)
		b.wantSegments(1)
	}
	b.run(b.projects, 0)
}

func TestIdleSegmentsGoFirst(t *testing.T) {
	b := newBench(t, 1)
	for i := range 3 {
		b.settings.Detectors = []string{fmt.Sprint(i)}
		b.run(b.projects, 1)
	}
	own := Open(b.settings, &source.Listing{})
	for i, s := range slices.Concat(own.segments, own.others) {
		b.must(os.Chtimes(s.path, time.Time{}, time.Now().Add(-[]time.Duration{2 * maxIdle, 2 * maxIdle, maxIdle / 2}[i])))
	}
	b.run(b.projects, 0)
	b.wantSegments(2)
	trim(listSegments(b.dir), own.segments[0].info.Size())
	b.wantSegments(1)
	b.run(b.projects, 0)
}

func TestFileMustHaveSettled(t *testing.T) {
	now := time.Unix(1_800_000_000, 123_456_789)
	for changed, want := range map[time.Time]bool{
		now.Add(-time.Second):                     true,
		now.Add(-time.Millisecond):                false,
		now.Add(time.Hour):                        false,
		now.Add(-time.Hour).Truncate(time.Second): false,
		{}: false,
	} {
		if got := (mark{changed: changed}).settled(now); got != want {
			t.Errorf("changed at %v: settled is %v", changed, got)
		}
	}
}
