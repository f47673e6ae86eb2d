package detectors

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"pgregory.net/rapid"

	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

// mishaps are steps for generated sessions. Each leaves a finding, or undoes one. i tells its files and names apart.
var mishaps = map[string]func(s *ingesttest.Session, i int){
	"calls": func(s *ingesttest.Session, i int) { s.Read(fmt.Sprint("f", i)) },
	"edits": func(s *ingesttest.Session, i int) {
		s.Edit(fmt.Sprint("f", i), ingesttest.After(ingesttest.HookPasses("fmt.sh", "ok")))
	},
	"changes": func(s *ingesttest.Session, i int) {
		s.Bash(fmt.Sprint("sed -i s/a/b/ f", i), ingesttest.ApprovedOnce())
	},
	"cuts": func(s *ingesttest.Session, i int) { s.Bash(fmt.Sprint("cat f", i), ingesttest.TooLarge(90_000)) },
	"pages": func(s *ingesttest.Session, i int) {
		s.Read("big", ingesttest.Offset(20*i+1), ingesttest.CutAfter(10), ingesttest.Length(1<<30))
	},
	"fetches": func(s *ingesttest.Session, i int) {
		s.Fetch(fmt.Sprint("https://example.com/", i), ingesttest.Length(250_000))
	},
	"hooks": func(s *ingesttest.Session, _ int) {
		s.Bash("ls", crashingGuard, ingesttest.After(ingesttest.HookTimesOut("slow.sh")))
	},
	"mentions": func(s *ingesttest.Session, i int) {
		s.Prompt(fmt.Sprint("Read @src/f", i, ".go"))
		s.Say("It is fine.")
	},
	"servers": func(s *ingesttest.Session, i int) {
		s.MCPFailure(fmt.Sprint("db", i), "down")
		s.MCPTool(fmt.Sprint("mcp__web__get", i), ingesttest.Cut("Gets"))
	},
	"steers": func(s *ingesttest.Session, _ int) { s.BashFirst(ingesttest.Relaxed); s.Instructions(s.Memory(201)) },
	"turns": func(s *ingesttest.Session, i int) {
		s.Prompt("Implement the parser.")
		s.Bash("sleep 9", ingesttest.Background())
		s.Say([]string{"I'll implement it now.", "Waiting for the build to finish.", "All done.", "Shall I implement the parser?"}[i%4])
	},
	"subagents": func(s *ingesttest.Session, i int) {
		s.Prompt("Fix it.")
		agent := s.Agent("Explore", fmt.Sprint("Look at f", i), ingesttest.AskModel("haiku"))
		agent.Read(fmt.Sprint("f", i))
		agent.Abandon()
		s.Say("I have updated parser.go.")
	},
	"nested instructions": func(s *ingesttest.Session, i int) {
		s.Write(fmt.Sprint("d", i, "/a.go"))
		s.NestedInstructions(fmt.Sprint("d", i, "/CLAUDE.md"), "Use tabs.")
		s.Write(fmt.Sprint("d", i-i%2, "/a.go"))
	},
	"unguided writes": func(s *ingesttest.Session, i int) { s.Bash(fmt.Sprint("echo x > d", i, "/b.go")) },
}

// checkProperty runs the same few cases every time, unless a flag names a seed.
func checkProperty(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		must(t, flag.Set("rapid.seed", "1"))
		must(t, flag.Set("rapid.checks", "25"))
	}
	rapid.Check(t, property)
}

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func drawSession(t *rapid.T, number int) *ingesttest.Session {
	options := rapid.SampledFrom([]ingesttest.Options{current, windows, headless, client("2.1.100"), client("2.1.50"), client("2.0.76")}).Draw(t, "client")
	options.Start = time.Date(2026, 12, 1+number, 0, 0, 0, 0, time.UTC)
	s := ingesttest.NewSession(fmt.Sprint(number), options)
	s.Prompt("Begin.")
	for _, name := range rapid.SliceOfN(rapid.SampledFrom(slices.Sorted(maps.Keys(mishaps))), 1, 12).Draw(t, "steps") {
		mishaps[name](s, rapid.IntRange(0, 3).Draw(t, "file"))
	}
	return s
}

// summary is what must not change: each finding, whose it is, and the totals.
func summary(result *Result, corpus *ingest.Corpus) []string {
	sum := totalOf(corpus)
	lines := []string{fmt.Sprintf("%d responses %+v $%.9f edits %v %v", sum.responses, sum.Tokens, sum.usd, result.Steering.With, result.Steering.Without)}
	for _, f := range result.Findings {
		lines = append(lines, fmt.Sprint(f.ID, f.CauseID, " ", f.Session.ID, " ", f.Time, " ", describe(f)))
	}
	return lines
}

func compareSummaries(t rapid.TB, change string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s changed the result.\ngot:\n%s\nwant:\n%s", change, strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestCopiesAndOrderChangeNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	checkProperty(t, func(rt *rapid.T) {
		sessions := []*ingesttest.Session{drawSession(rt, 0), drawSession(rt, 1), drawSession(rt, 2)}
		dir := ingesttest.TempDir(t, sessions...)
		runtime.GOMAXPROCS(1)
		want := summary(auditPath(t, dir, All...))

		runtime.GOMAXPROCS(4)
		sources := source.Discover([]source.Root{{Path: dir}}, time.Time{}).Sources
		for _, source := range sources {
			source.Size = rapid.Int64Range(0, 9).Draw(rt, "place in the queue")
		}
		compareSummaries(rt, "another order on more cores", summary(auditSources(sources, All)), want)

		must(rt, sessions[0].Save(filepath.Join(dir, "backup")))
		compareSummaries(rt, "a duplicated session", summary(auditPath(t, dir, All...)), want)

		must(rt, sessions[1].Branch("branch").Save(dir))
		compareSummaries(rt, "a fork", summary(auditPath(t, dir, All...)), want)
	})
}

func auditBytes(data []byte) (*Result, *ingest.Corpus) {
	return auditSources(source.Discover([]source.Root{{Path: "-", Stream: bytes.NewReader(data)}}, time.Time{}).Sources, All)
}

func TestCutFileCountsAsItsWholeLines(t *testing.T) {
	checkProperty(t, func(t *rapid.T) {
		data := drawSession(t, 0).Bytes()
		for _, cut := range rapid.SliceOfN(rapid.IntRange(0, len(data)-1), 10, 10).Draw(t, "cuts") {
			whole := bytes.LastIndexByte(data[:cut+1], '\n') + 1
			result, corpus := auditBytes(data[:cut])
			compareSummaries(t, "a half-written line", summary(result, corpus), summary(auditBytes(data[:whole])))
			if len(corpus.Damage) > 0 {
				t.Errorf("a half-written line was called damage: %v", corpus.Damage)
			}
		}
	})
}

// Only the client's own spelling can be skimmed, so another spelling shows what decoding every line would give.
func TestSpellingChangesNothing(t *testing.T) {
	for name, respell := range map[string]func(testing.TB, []byte) []byte{"spaces": spaced, "sorted keys": sortedKeys, "escapes": escaped} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, dir := range append(recordedCases(t), "../testdata/demo") {
				want := summary(auditPath(t, dir, All...))
				compareSummaries(t, "respelling "+dir, summary(auditPath(t, respelled(t, dir, respell), All...)), want)
			}
		})
	}
}

func respelled(t *testing.T, dir string, respell func(testing.TB, []byte) []byte) (copied string) {
	t.Helper()
	copied = t.TempDir()
	must(t, os.CopyFS(copied, os.DirFS(dir)))
	must(t, filepath.WalkDir(copied, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) != ".jsonl" {
			return err
		}
		lines := bytes.Split(readFile(t, path), []byte("\n"))
		for i, line := range lines {
			if json.Valid(line) {
				lines[i] = respell(t, line)
			}
		}
		return os.WriteFile(path, bytes.Join(lines, []byte("\n")), 0o600)
	}))
	return copied
}

func spaced(tb testing.TB, line []byte) []byte {
	tb.Helper()
	var out bytes.Buffer
	must(tb, json.Indent(&out, line, "", " "))
	return bytes.ReplaceAll(out.Bytes(), []byte("\n"), nil)
}

// sortedKeys also escapes <, > and &, as Go does.
func sortedKeys(tb testing.TB, line []byte) []byte {
	tb.Helper()
	var value any
	must(tb, json.Unmarshal(line, &value))
	out, err := json.Marshal(value)
	must(tb, err)
	return out
}

// escaped spells all but ASCII with \u, as Python does, and escapes slashes, as PHP does.
func escaped(_ testing.TB, line []byte) (out []byte) {
	for _, unit := range utf16.Encode(bytes.Runes(line)) {
		switch {
		case unit > 0x7f:
			out = fmt.Appendf(out, `\u%04x`, unit)
		case unit == '/':
			out = append(out, `\/`...)
		default:
			out = append(out, byte(unit))
		}
	}
	return out
}

func FuzzAudit(f *testing.F) {
	for name, step := range mishaps {
		s := ingesttest.NewSession(name, current)
		s.Prompt("Begin.")
		step(s, 1)
		f.Add(s.Bytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		result, corpus := auditBytes(data)
		for _, f := range result.Findings {
			if f.Line < 1 || f.Message == "" || f.Fix == "" || strings.ContainsAny(string(f.Subject+f.Message+f.Evidence), "\x00\x1b\r\n") {
				t.Errorf("unfit for a report: %q", describe(f))
			}
		}
		if sum := totalOf(corpus); sum.Total() < 0 || !(sum.usd >= 0) {
			t.Errorf("impossible usage: %+v", sum)
		}
	})
}

// BenchmarkLongSession repeats one step. The time for each step must not grow with their number.
func BenchmarkLongSession(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(mishaps)) {
		for _, steps := range []int{*longSession / 10, *longSession} {
			b.Run(fmt.Sprint(name, "/", steps), func(b *testing.B) {
				s := ingesttest.NewSession(name, current)
				s.Prompt("Begin.")
				for i := range steps {
					mishaps[name](s, i)
				}
				s.Say(strings.Repeat("That is one more thing. ", steps))
				dir := ingesttest.TempDir(b, s)
				wire.Prepare()
				for b.Loop() {
					auditPath(b, dir, All...)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*steps), "ns/step")
			})
		}
	}
}

var longSession = flag.Int("steps", 20_000, "the length of BenchmarkLongSession's longest sessions")
