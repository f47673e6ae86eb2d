package ingesttest_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hushlint/ingest/ingesttest"
)

const testdata = "../../testdata"

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// readTree returns the content of each file by its slash-separated path.
func readTree(t *testing.T, dir string) map[string]string {
	t.Helper()
	tree, root := map[string]string{}, os.DirFS(dir)
	must(t, fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, path)
		tree[path] = string(data)
		return err
	}))
	return tree
}

func decode[T any](t *testing.T, file string) []T {
	t.Helper()
	var records []T
	for line := range strings.Lines(file) {
		var record T
		must(t, json.Unmarshal([]byte(line), &record))
		records = append(records, record)
	}
	return records
}

type envelope struct {
	UUID, ParentUUID, SessionID string
	ForkedFrom                  struct{ SessionID, MessageUUID string }
}

func shortSession(name string, options ingesttest.Options) *ingesttest.Session {
	s := ingesttest.NewSession(name, options)
	s.Prompt("Go.")
	s.Edit("a.py")
	s.Agent("Explore", "Look.").Report("Looked.")
	s.Say("Done.")
	return s
}

func TestVersionsRecordWhatTheClientDid(t *testing.T) {
	crash := func(s *ingesttest.Session) {
		s.Bash("ls", ingesttest.Before(ingesttest.HookCrashes("guard.sh", "oops")))
	}
	refuse := func(s *ingesttest.Session) { s.MentionRefused("big.txt", 150_000) }
	fetch := func(s *ingesttest.Session) { s.Fetch("https://example.com", ingesttest.Length(250_000)) }
	tests := []struct {
		marker, without, with string
		step                  func(*ingesttest.Session)
	}{
		{"hook_non_blocking_error", "2.1.96", "2.1.97", crash},
		{"at_mention_reference", "2.1.331", "2.1.332", refuse},
		{"the final 150000 were not read", "2.1.289", "2.1.295", fetch},
		{"<persisted-output>", "2.0.76", "2.1.50", func(s *ingesttest.Session) { s.Bash("ls", ingesttest.TooLarge(90_000)) }},
		{"bashEditDiff", "2.1.268", "2.1.269", func(s *ingesttest.Session) { s.Bash("make", ingesttest.Changed("a.py")) }},
		{"file-history-delta", "2.1.100", "2.1.250", func(s *ingesttest.Session) { s.Edit("a.py") }},
		{"MEMORY.md is 260 lines", "2.1.267", "2.1.268", func(s *ingesttest.Session) { s.Instructions(s.Memory(260)) }},
	}
	for _, test := range tests {
		for version, want := range map[string]bool{test.without: false, test.with: true} {
			s := ingesttest.NewSession("versions", ingesttest.Options{Version: version})
			s.Prompt("Go.")
			test.step(s)
			if got := strings.Contains(string(s.Bytes()), test.marker); got != want {
				t.Errorf("%s writes %q: %v, want %v", version, test.marker, got, want)
			}
		}
	}
}

func TestRecordsPointAtTheirLines(t *testing.T) {
	s := ingesttest.NewSession("lines", ingesttest.Options{})
	prompt, call, reply := s.Prompt("Go."), s.Edit("a.py"), s.Say("Done.")
	lines := decode[envelope](t, string(s.Bytes()))
	for _, record := range []ingesttest.Record{prompt, call.Record, call.Result, reply} {
		if got := lines[record.Line-1].UUID; got != record.UUID {
			t.Errorf("line %d has uuid %q, want %q", record.Line, got, record.UUID)
		}
	}
	if got := lines[reply.Line-1].ParentUUID; got != call.Result.UUID {
		t.Errorf("the reply's parent is %q, want the result, %q", got, call.Result.UUID)
	}
}

func TestCopiesKeepTheirIDs(t *testing.T) {
	s := shortSession("original", ingesttest.Options{})
	originals := decode[envelope](t, string(s.Bytes()))
	for marked, fork := range map[bool]*ingesttest.Session{false: s.Fork("fork"), true: s.Branch("branch")} {
		want := slices.Clone(originals)
		for i := range want {
			if want[i].UUID == "" {
				continue
			}
			want[i].SessionID = fork.ID
			if marked {
				want[i].ForkedFrom.SessionID, want[i].ForkedFrom.MessageUUID = s.ID, want[i].UUID
			}
		}
		if got := decode[envelope](t, string(fork.Bytes())); !slices.Equal(got, want) {
			t.Errorf("marked %v:\ngot  %v\nwant %v", marked, got, want)
		}
		fork.Prompt("More.")
	}
	if got := decode[envelope](t, string(s.Bytes())); !slices.Equal(got, originals) {
		t.Error("going on in a copy changed the original")
	}
}

func TestLayout(t *testing.T) {
	tests := []struct {
		options  ingesttest.Options
		patterns []string
	}{
		{ingesttest.Options{}, []string{"-home-dev-code-app/*-*.jsonl", "*/*/subagents/agent-*.jsonl", "*/*/subagents/agent-*.meta.json"}},
		{ingesttest.Options{Version: "2.0.76", Cwd: `C:\code\app`}, []string{"C--code-app/*-*-*.jsonl", "C--code-app/agent-???????.jsonl"}},
	}
	for _, test := range tests {
		dir := ingesttest.TempDir(t, shortSession("layout", test.options))
		files := slices.Sorted(maps.Keys(readTree(t, dir)))
		for _, pattern := range test.patterns {
			if found, _ := filepath.Glob(filepath.Join(dir, pattern)); len(found) != 1 || len(files) != len(test.patterns) {
				t.Errorf("want %d files, one like %s; got %q", len(test.patterns), pattern, files)
			}
		}
	}
}
