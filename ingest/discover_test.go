package ingest

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"hushlint/ingest/source"
)

var (
	agentFile   = inSubagent(prompt("s", "Look.") + answer("sa", "sm", 20))
	anotherFile = inSessionB(answer("b", "n", 3000))
)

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
	t.Chdir(tree{"team/alice/projects/" + fileA: cleanFile, "team/bob/.claude/projects/" + fileB: anotherFile, "a=b/" + fileA: cleanFile}.write(t))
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
