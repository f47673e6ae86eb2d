package detectors

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/prices"
)

// A verdict is an expect.json, which testdata/README.md describes.
type verdict struct {
	Must, May []expectedFindings
	Usage     struct {
		Input      *int64   `json:"input_tokens"`
		Output     *int64   `json:"output_tokens"`
		CacheRead  *int64   `json:"cache_read_tokens"`
		CacheWrite *int64   `json:"cache_write_tokens"`
		USD        *float64 `json:"cost_usd"`
		Unpriced   []string `json:"unpriced_models"`
	}
}

type expectedFindings struct {
	Detector, Subject string
	Count             int
	Hint              bool
}

func (e expectedFindings) matches(f *Reported) bool {
	return f.Detector.Name == e.Detector && strings.Contains(string(f.Subject), e.Subject) && (e.Hint || f.Confidence != Possible)
}

// recordedCases lists the folders that hold an expect.json.
func recordedCases(tb testing.TB) (dirs []string) {
	tb.Helper()
	paths, err := filepath.Glob("../testdata/*/*/expect.json")
	if err != nil || len(paths) == 0 {
		tb.Fatal("no recordings:", err)
	}
	for _, path := range paths {
		dirs = append(dirs, filepath.Dir(path))
	}
	return dirs
}

func TestRecordings(t *testing.T) {
	for _, dir := range recordedCases(t) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			var want verdict
			if err := json.Unmarshal(readFile(t, filepath.Join(dir, "expect.json")), &want); err != nil {
				t.Fatal(err)
			}
			result, corpus := auditPath(t, dir, All...)
			want.checkFindings(t, result.Findings)
			want.checkUsage(t, totalOf(corpus))
		})
	}
}

func (v *verdict) checkFindings(t *testing.T, findings []*Reported) {
	t.Helper()
	for _, must := range v.Must {
		got := len(findings) - len(slices.DeleteFunc(slices.Clone(findings), must.matches))
		if got == 0 || must.Count > 0 && got != must.Count {
			t.Errorf("%d findings match %+v", got, must)
		}
	}
	allowed := slices.Concat(v.Must, v.May)
	for _, f := range findings {
		if f.Confidence != Possible && !slices.ContainsFunc(allowed, func(e expectedFindings) bool { return e.matches(f) }) {
			t.Errorf("false alarm: %s", describe(f))
		}
	}
}

func (v *verdict) checkUsage(t *testing.T, got total) {
	t.Helper()
	differs := func(got int64, want *int64) bool { return want != nil && got != *want }
	want := v.Usage
	if differs(got.Input, want.Input) || differs(got.Output, want.Output) ||
		differs(got.CacheRead, want.CacheRead) || differs(got.CacheWrite, want.CacheWrite) ||
		want.USD != nil && math.Abs(got.usd-*want.USD) > 1e-6 || !slices.Equal(got.unpriced, want.Unpriced) {
		t.Errorf("usage is %+v, which is not what expect.json says", got)
	}
}

type total struct {
	prices.Tokens
	responses int
	usd       float64
	unpriced  []string
}

func totalOf(corpus *ingest.Corpus) total {
	sum := total{responses: len(corpus.Responses)}
	for _, r := range corpus.Responses {
		sum.Add(r.Tokens())
		sum.usd += r.Cost().Total()
		if !r.Priced() && !slices.Contains(sum.unpriced, r.Model()) {
			sum.unpriced = append(sum.unpriced, r.Model())
		}
	}
	return sum
}

func readFile(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestOrdinaryWorkIsSilent(t *testing.T) {
	for _, options := range []ingesttest.Options{current, windows, headless, client("2.1.200"), client("2.1.50"), client("2.0.76")} {
		s := ingesttest.NewSession("ordinary", options)
		s.RunHook("SessionStart:startup", ingesttest.HookPasses("brief.sh", "On branch main"))
		s.Instructions(ingesttest.ProjectFile("CLAUDE.md", "Run the tests. See @docs/style.md"), ingesttest.ProjectFile("docs/style.md", "Tabs."), s.Memory(20))
		for turn := range 40 {
			ordinaryTurn(s, fmt.Sprintf("api/handler%d.go", turn))
			if turn%10 == 4 {
				s.Compact("We fixed some handlers.")
			}
		}
		result, _ := auditPath(t, ingesttest.TempDir(t, s), All...)
		for _, f := range result.Findings {
			t.Errorf("%+v: %s", options, describe(f))
		}
	}
}

func ordinaryTurn(s *ingesttest.Session, file string) {
	s.Prompt("Fix the nil check in @" + file + " and tell dev@example.com what changed.")
	s.Mention(file, "package api")
	s.NestedInstructions("api/CLAUDE.md", "Return errors.")
	s.Todos(ingesttest.Todo{Text: "Fix " + file, Status: ingesttest.InProgress})
	s.Note("I'll look at the callers first.")
	explorer := s.Agent("Explore", "Find the callers in "+file, ingesttest.AskModel("haiku"), ingesttest.RunsOn("claude-haiku-4-5"))
	explorer.Bash("grep -rn Handle . | head -20")
	explorer.Report("There are two callers.")
	s.Fetch("https://go.dev/doc/effective_go")
	s.Edit(file, ingesttest.Fails("String to replace not found in file."))
	s.Edit(file, ingesttest.Before(ingesttest.HookPasses("guard.sh", "")))
	s.Bash("git push --force", ingesttest.Before(ingesttest.HookBlocks("guard.sh", "no force pushes")))
	s.Retry()
	s.Read(s.Bash("go test -v ./...", tooLarge...).SavedTo)
	s.Bash("go test -v ./... 2>&1 | tail -5; go vet ./... > /tmp/vet.log")
	s.Todos(ingesttest.Todo{Text: "Fix " + file, Status: ingesttest.Completed})
	s.Say("I fixed the nil check in " + file + ", and the tests pass. Would you like me to add a benchmark too?")
}
