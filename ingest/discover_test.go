package ingest

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hushlint/ingest/slashpath"
	"hushlint/ingest/source"
)

var (
	agentFile   = inSubagent(prompt("s", "Look.") + answer("sa", "sm", 20))
	anotherFile = inSessionB(answer("b", "n", 3000))
)

// streamed spells records as --output-format stream-json does.
func streamed(text string) string {
	return swap(text, `"sessionId"`, `"session_id"`, `"requestId"`, `"request_id"`, `"uuid":"`, `"uuid":"streamed-`)
}

func TestDiscovery(t *testing.T) {
	const own = "p/" + sessionA + "/"
	for _, c := range []struct {
		name                      string
		files                     tree
		roots                     []string
		sessions, subagents, read int
		output                    int64
	}{
		{"any depth", tree{"x/y/z/" + fileA: cleanFile, fileB: anotherFile}, []string{"."}, 2, 0, 2, 3100},
		{"a file brings its subagents, and no other session", tree{fileA: cleanFile, own + "subagents/agent-a1.jsonl": agentFile, fileB: anotherFile}, []string{fileA}, 1, 1, 2, 120},
		{
			"a workflow's agents lie deeper, beside a journal",
			tree{fileA: cleanFile, own + "subagents/workflows/run/agent-a1.jsonl": agentFile, own + "subagents/workflows/run/journal.jsonl": `{"type":"started"}`},
			[]string{"."},
			1, 1, 2, 120,
		},
		{"a worktree's agent lands in another project", tree{fileA: cleanFile, "q/" + sessionA + "/subagents/agent-a1.jsonl": agentFile}, []string{"."}, 1, 1, 2, 120},
		{"loose agent files join their session", tree{fileA: cleanFile, "p/agent-a1.jsonl": agentFile, fileB: anotherFile}, []string{"."}, 2, 1, 3, 3120},
		{"a file brings only its own loose agents", tree{fileA: cleanFile, "p/agent-a1.jsonl": agentFile, "p/agent-b1.jsonl": inSubagent(anotherFile)}, []string{fileA}, 1, 1, 2, 120},
		{"a subagent's parent is gone", tree{own + "subagents/agent-a1.jsonl": agentFile}, []string{"."}, 1, 1, 1, 20},
		{"overlapping paths read a file once", tree{fileA: cleanFile}, []string{".", "p", fileA, fileA}, 1, 0, 1, 100},
		{"an archive holds an older copy", tree{fileA: cleanFile, "archive/" + fileA + ".gz": gzipped(t, firstLine)}, []string{"."}, 1, 0, 1, 100},
		{"capitals in the extension", tree{"p/" + sessionA + ".JSONL": cleanFile, fileB + ".GZ": gzipped(t, anotherFile)}, []string{"."}, 2, 0, 2, 3100},
		{"wildcards", tree{fileA: cleanFile, own + "subagents/agent-a1.jsonl": agentFile, "q/b.jsonl": anotherFile, "q/notes.txt": "x", "q/._b.jsonl": "x"}, []string{"*/*"}, 2, 1, 3, 3120},
		{"a wildcard picks", tree{fileA: cleanFile, fileB: anotherFile}, []string{"?/a*.jsonl"}, 1, 0, 1, 100},
		{
			"copies under any name",
			tree{
				fileA: cleanFile, "p/" + sessionA + " (1).jsonl": firstLine, "backup.jsonl.gz": gzipped(t, cleanFile),
				"p/" + sessionA + ".sync-conflict-1.jsonl": prettyPrinted(t, firstLine, " "), "long.jsonl": cleanFile + prompt("v", strings.Repeat("x", 20_000)),
				own + "subagents/agent-a1.jsonl": agentFile, own + "subagents/agent-a1-LAPTOP.jsonl": agentFile, "p/old/subagents/agent-a1.jsonl": agentFile,
			},
			[]string{"."},
			1, 1, 2, 120,
		},
		{"a renamed fork is no copy of its original", tree{fileA: cleanFile, "p/fork.jsonl": cleanFile + anotherFile}, []string{"."}, 2, 0, 2, 3100},
		{"saved stream-json output repeats a transcript", tree{fileA: cleanFile, "run.jsonl": streamed(cleanFile)}, []string{"p", "run.jsonl"}, 1, 0, 1, 100},
		{"of several runs it adds those with no transcript", tree{fileA: cleanFile, "runs.jsonl": streamed(cleanFile + anotherFile)}, []string{"."}, 2, 0, 2, 3100},
		{"named after its session, it is still read", tree{fileA: streamed(cleanFile)}, []string{"."}, 1, 0, 1, 100},
		{
			"Cowork's log repeats responses under an id of its own",
			tree{fileA: cleanFile, "audit.jsonl": swap(inSessionB(streamed(cleanFile)), `"request_id":"req",`, "", `"timestamp"`, `"_audit_timestamp"`)},
			[]string{"."},
			2, 0, 2, 100,
		},
		{"saved outputs are no transcripts", tree{fileA: cleanFile, own + "tool-results/b1.jsonl": anotherFile}, []string{"."}, 1, 0, 1, 100},
		{
			"other files are passed over in silence",
			tree{
				fileA: cleanFile, fileB: "", "history.jsonl": `{"display":"hi","sessionId":"x"}` + "\n", "p/title.jsonl": `{"type":"summary","summary":"x"}` + "\n",
				"chat.jsonl": `{"type":"user","text":"hi"}` + "\n[1,2]\n", "p/._" + sessionA + ".jsonl": "\x00\x05", "notes.txt": anotherFile,
			},
			[]string{"."},
			1, 0, 1, 100,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := c.files.write(t)
			var roots []source.Root
			for _, root := range c.roots {
				roots = append(roots, source.Root{Path: filepath.Join(dir, root)})
			}
			r := readRoots(roots...)
			subagents := 0
			for _, s := range r.Sessions {
				subagents += s.Subagents
			}
			if len(r.Sessions) != c.sessions || subagents != c.subagents || r.Files != c.read || r.tokens.Output != c.output {
				t.Errorf("%d sessions, %d subagents, %d files, %d tokens", len(r.Sessions), subagents, r.Files, r.tokens.Output)
			}
			if len(r.Damage)+len(r.Problems)+len(r.found.Problems)+len(r.found.EmptyRoots()) > 0 {
				t.Errorf("complaints: %v %v %v %v", r.Damage, r.Problems, r.found.Problems, r.found.EmptyRoots())
			}
		})
	}
}

func TestFullestCopyComesFirst(t *testing.T) {
	const copied = "p/" + sessionA + " (1).jsonl"
	for want, files := range map[string]tree{
		fileA:  {fileA: cleanFile, copied: cleanFile, "p/a.jsonl": firstLine},
		copied: {fileA: firstLine, copied: cleanFile},
	} {
		dir := files.write(t)
		r := readRoots(source.Root{Path: dir})
		if got := r.Sessions[0].Files[0]; got != filepath.Join(dir, want) || r.Records != 2 {
			t.Errorf("got %s and %d records, want %s", got, r.Records, want)
		}
	}
}

func TestPackedTranscriptsAreNamed(t *testing.T) {
	zipped := func(name string) string {
		var out strings.Builder
		w := zip.NewWriter(&out)
		_, err := w.Create(name)
		must(t, errors.Join(err, w.Close()))
		return out.String()
	}
	tarred := func(name string) string {
		var out strings.Builder
		w := tar.NewWriter(&out)
		must(t, errors.Join(w.WriteHeader(&tar.Header{Name: name}), w.Close()))
		return gzipped(t, out.String())
	}
	for _, c := range []struct{ name, content, says string }{
		{"my week.ZIP", zipped(fileB), "run `unzip 'my week.ZIP' -d 'my week.ZIP.d'`"},
		{"nested.zip", zipped("week.tgz"), "unzip"},
		{"-w.tar.gz", tarred(fileB), "tar -xf ." + string(filepath.Separator) + "-w.tar.gz"},
		{"b.jsonl.xz", "\xfd7zXZ", "xz -dk b.jsonl.xz"},
		{"half.zip", zipped(fileB)[:40], "not a valid zip"},
		{"photos.zip", zipped("a.png"), ""},
		{"source.tgz", tarred("a.go"), ""},
	} {
		t.Chdir(tree{fileA: cleanFile, c.name: c.content}.write(t))
		r := readRoots(source.Root{Path: "p"}, source.Root{Path: c.name})
		if got := fmt.Sprint(r.found.Problems); !strings.Contains(got, c.says) || (c.says == "") != (got == "[]") || len(r.Sessions) != 1 {
			t.Errorf("%s: problems %s", c.name, got)
		}
	}
}

func TestBothSpellingsOfAnAccentAreOnePath(t *testing.T) {
	const composed, decomposed = "caf\u00e9", "cafe\u0301"
	for dir, file := range map[string]string{composed: decomposed, decomposed: composed} {
		text := swap(firstLine+bashCall("c", "t", "rm /w/"+file+"/a")+toolResult("r", "t", ""), "/w/p", "/w/"+dir)
		var changed []string
		corpus := Scan(source.Discover([]source.Root{{Path: "-", Stream: strings.NewReader(text)}}, time.Time{}).Sources, Options{}, func(s *Session) {
			for change := range s.Calls().At(0).Changes().All() {
				changed = append(changed, slashpath.Relative(s.Dir, change.Path()))
			}
		})
		if !slices.Equal(changed, []string{"a"}) || !(Filter{Project: file}).PicksSession(corpus.Sessions[0]) {
			t.Errorf("changed %+q in %+q", changed, corpus.Sessions[0].Project)
		}
	}
}

func TestNothingToRead(t *testing.T) {
	dir := tree{"empty/history.jsonl": `{"display":"hi"}`}.write(t)
	r := readRoots(source.Root{Path: filepath.Join(dir, "empty")}, source.Root{Path: filepath.Join(dir, "typo")}, source.Root{Path: filepath.Join(dir, "usual"), Guessed: true})
	if problems := r.found.Problems; len(problems) != 1 || filepath.Base(problems[0].Path) != "typo" || !errors.Is(problems[0].Err, fs.ErrNotExist) {
		t.Errorf("problems: %v, want only that typo is missing", problems)
	}
	if empty := r.found.EmptyRoots(); len(empty) != 2 || filepath.Base(empty[0].Path) != "empty" || !empty[1].Guessed {
		t.Errorf("empty roots: %v", empty)
	}
}

func TestPeople(t *testing.T) {
	t.Chdir(tree{"team/alice/projects/" + fileA: cleanFile, "team/bob/.claude/Projects/" + fileB: anotherFile, "a=b/" + fileA: cleanFile}.write(t))
	for arg, want := range map[string][]string{
		"team":                {"alice", "bob"},
		"carol=team/alice":    {"carol"},
		"team/alice/projects": {""},
		"team/bob":            {""},
		"a=b":                 {""},
	} {
		var got []string
		for _, s := range readRoots(source.ParseRoot(arg, nil)).Sessions {
			got = append(got, s.Person)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", arg, got, want)
		}
	}
}

func TestProjectsFolderInAnotherCase(t *testing.T) {
	r := readRoots(source.Root{Path: tree{"alice/Projects/" + fileA: cleanFile, "bob/PROJECTS/p/empty.txt": ""}.write(t)})
	if people := r.found.People(); !slices.Equal(people, []string{"alice", "bob"}) || r.Sessions[0].Person != "alice" {
		t.Errorf("people %q, and the session is of %q", people, r.Sessions[0].Person)
	}
}

func TestSymlinks(t *testing.T) {
	dir := tree{"root/" + fileA: cleanFile, "elsewhere/" + fileB: anotherFile}.write(t)
	for link, target := range map[string]string{
		"root/linked":       "../elsewhere",
		"root/linked-again": "../elsewhere/p",
		"root/p/loop":       "..",
		"root/alias.jsonl":  fileA,
		"root/latest":       "a-debug-log-that-is-gone",
		"root/gone.jsonl":   "nowhere",
	} {
		if err := os.Symlink(filepath.FromSlash(target), filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	r := readRoots(source.Root{Path: filepath.Join(dir, "root")})
	if len(r.Sessions) != 2 || r.Files != 2 || r.tokens.Output != 3100 {
		t.Errorf("%d sessions, %d files, %d tokens", len(r.Sessions), r.Files, r.tokens.Output)
	}
	// Any link that leads nowhere may have been a folder of transcripts.
	if len(r.found.Problems) != 2 {
		t.Errorf("problems: %v, want the two dangling links", r.found.Problems)
	}
}

func TestStreamOfSeveralSessions(t *testing.T) {
	r := readText(cleanFile + agentFile + anotherFile)
	if len(r.Sessions) != 2 || r.Sessions[0].ID != sessionA || r.Sessions[0].Subagents != 1 || r.tokens.Output != 3120 {
		t.Errorf("%d sessions, %d tokens", len(r.Sessions), r.tokens.Output)
	}
}

// BenchmarkDiscoverNamedFiles is `hushlint *.jsonl`. The time for each file must not grow with their number.
func BenchmarkDiscoverNamedFiles(b *testing.B) {
	for _, n := range []int{200, 2000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			files := tree{}
			for i := range n {
				files[fmt.Sprint(i, ".jsonl")] = cleanFile
			}
			dir := files.write(b)
			var roots []source.Root
			for name := range files {
				roots = append(roots, source.Root{Path: filepath.Join(dir, name)})
			}
			for b.Loop() {
				source.Discover(roots, time.Time{})
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/file")
		})
	}
}
