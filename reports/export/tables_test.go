package export

import (
	"encoding/csv"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
	"hushlint/reports"
)

func discover(dir string) *source.Listing {
	return source.Discover([]source.Root{source.ParseRoot(dir, nil)}, time.Time{})
}

// read scans a folder for the tables that need no detector.
func read(dir string, filter ingest.Filter, policy redact.Policy) map[string]*Table {
	in := &reports.Input{Listing: discover(dir), Filter: filter, Policy: policy, Zone: time.UTC}
	calls := NewCallLog(policy)
	in.Corpus = ingest.Scan(in.Listing.Sources, ingest.Options{Need: ingest.WithTurns}, calls.Visit)
	return map[string]*Table{"sessions": Sessions(in), "turns": Turns(in), "responses": Responses(in), "tool-calls": calls.Table(in)}
}

// cells gives the named columns of each row, joined by spaces.
func cells(t *testing.T, table *Table, columns ...string) (rows []string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(written(t, csvOf(table)))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		var row []string
		for _, column := range columns {
			row = append(row, record[slices.Index(records[0], column)])
		}
		rows = append(rows, strings.Join(row, " "))
	}
	return rows
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("rows %q\nwant %q", got, want)
	}
}

func TestToolCalls(t *testing.T) {
	s := ingesttest.NewSession("calls", ingesttest.Options{})
	s.Prompt("Go.")
	s.Bash("sed -i s/a/b/ x.go y.go", ingesttest.ApprovedOnce())
	s.Bash("make", ingesttest.Exits(2, "no rule"))
	s.Bash("rm z", ingesttest.Denied())
	agent := s.Agent("Explore", "Look.")
	agent.Bash("cat log", ingesttest.TooLarge(90_000))
	agent.Report("Seen.")
	s.Bash("sleep 9", ingesttest.NoResult())
	table := read(ingesttest.TempDir(t, s), ingest.Filter{}, redact.Mask)["tool-calls"]
	expect(t, cells(t, table, "agent_type", "subject", "outcome", "files_changed", "output_cut", "approved_once"),
		" sed -i s/a/b/ x.go y.go ok 2 false true", " make failed 0 false false", " rm z denied 0 false false",
		" Explore ok 0 false false", " sleep 9 no result 0 false false", "Explore cat log ok 0 true false")
	if durations := cells(t, table, "duration_ms"); durations[0] == "" || durations[4] != "" {
		t.Errorf("durations %q; want one only where there is a result", durations)
	}
}

func TestForksAndFilters(t *testing.T) {
	original := ingesttest.NewSession("original", ingesttest.Options{})
	original.Prompt("Go.")
	original.NextUsage(ingesttest.Usage{Output: 1})
	original.Bash("first")
	original.Wait(time.Hour)
	between := original.Now()
	original.NextUsage(ingesttest.Usage{Output: 20})
	original.Bash("second")
	original.Wait(time.Hour)
	fork := original.Branch("fork")
	fork.Prompt("Again.")
	fork.NextUsage(ingesttest.Usage{Output: 300})
	fork.Bash("third")
	o, f := original.ID+" ", fork.ID+" "
	both := ingesttest.TempDir(t, fork, original)

	for name, tc := range map[string]struct {
		dir                        string
		filter                     ingest.Filter
		sessions, responses, calls []string
	}{
		"copies appear once": {both, ingest.Filter{}, []string{o + "21", f + "300"}, []string{o + "1", o + "20", f + "300"}, []string{o + "first", o + "second", f + "third"}},
		"since":              {both, ingest.Filter{Since: between}, []string{o + "20", f + "300"}, []string{o + "20", f + "300"}, []string{o + "second", f + "third"}},
		"until":              {both, ingest.Filter{Until: between}, []string{o + "1", f + "0"}, []string{o + "1"}, []string{o + "first"}},
		"session":            {both, ingest.Filter{Session: fork.ID}, []string{f + "300"}, []string{f + "300"}, []string{f + "third"}},
		"other project":      {both, ingest.Filter{Project: "elsewhere"}, nil, nil, nil},
		"original gone":      {ingesttest.TempDir(t, fork), ingest.Filter{Until: between}, []string{f + "1"}, []string{f + "1"}, []string{f + "first"}},
	} {
		t.Run(name, func(t *testing.T) {
			tables := read(tc.dir, tc.filter, redact.Mask)
			expect(t, cells(t, tables["sessions"], "session_id", "output_tokens"), tc.sessions...)
			expect(t, cells(t, tables["responses"], "session_id", "output_tokens"), tc.responses...)
			expect(t, cells(t, tables["tool-calls"], "session_id", "subject"), tc.calls...)
		})
	}
}

func TestEveryResponseHasItsSession(t *testing.T) {
	s := ingesttest.NewSession("a fork whose original is gone", ingesttest.Options{})
	s.Prompt("Go.")
	s.Say("Done.")
	in := &reports.Input{Listing: discover(ingesttest.TempDir(t, s)), Filter: ingest.Filter{Until: s.Now().Add(time.Hour)}, Zone: time.UTC}
	in.Corpus = ingest.Scan(in.Listing.Sources, ingest.Options{}, func(s *ingest.Session) { s.Start = in.Filter.Until })
	expect(t, cells(t, Sessions(in), "session_id", "responses"), s.ID+" 1")
}

func TestPrivacy(t *testing.T) {
	secret := "ghp_" + strings.Repeat("a1B2", 9)
	s := ingesttest.NewSession("private", ingesttest.Options{Cwd: "/srv/\x1b[2J/" + secret, Model: "gateway " + secret})
	s.Prompt("PRIVATE " + secret)
	s.Call("mcp__ "+secret, nil)
	s.Bash("PRIVATE " + secret + strings.Repeat(" and so on", 100) + " END")
	s.Agent(secret, "Look.").Report("Seen.")
	dir := ingesttest.TempDir(t, s)
	for policy, shown := range map[redact.Policy][]string{redact.Reveal: {secret, "PRIVATE"}, redact.Mask: {"PRIVATE"}, redact.Withhold: nil} {
		var all string
		for _, table := range read(dir, ingest.Filter{}, policy) {
			all += written(t, csvOf(table)) + written(t, table.WriteJSONL) + written(t, table.WriteArrow)
		}
		for _, text := range []string{secret, "PRIVATE", " END", "\x1b[2J", `\u001b`} {
			if got := strings.Contains(all, text); got != slices.Contains(shown, text) {
				t.Errorf("policy %d: holds %q: %v", policy, text, got)
			}
		}
	}
}

func corpus(tb testing.TB, bytes int64) (string, ingesttest.Totals) {
	tb.Helper()
	dir := tb.TempDir()
	totals, err := ingesttest.Corpus{Seed: 1, Bytes: bytes, Sessions: 40}.Write(dir)
	if err != nil {
		tb.Fatal(err)
	}
	return dir, totals
}

func TestSameBytesAndTotalsOnAnyNumberOfCores(t *testing.T) {
	dir, totals := corpus(t, 30<<20)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := map[string]string{}
	for name, table := range read(dir, ingest.Filter{}, redact.Mask) {
		alone[name] = written(t, csvOf(table)) + written(t, table.WriteArrow)
	}
	runtime.GOMAXPROCS(7)
	for name, table := range read(dir, ingest.Filter{}, redact.Mask) {
		if written(t, csvOf(table))+written(t, table.WriteArrow) != alone[name] {
			t.Errorf("%s differs between 1 and 7 cores", name)
		}
		if name == "tool-calls" {
			continue
		}
		sum := 0
		for _, cell := range cells(t, table, "cache_read_tokens") {
			n, _ := strconv.Atoi(cell)
			sum += n
		}
		if sum != totals.Usage.CacheRead {
			t.Errorf("%s sums to %d cache reads, want %d", name, sum, totals.Usage.CacheRead)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	dir, _ := corpus(b, 100<<20)
	for name, table := range read(dir, ingest.Filter{}, redact.Mask) {
		for format, write := range map[string]func(io.Writer) error{"csv": csvOf(table), "jsonl": table.WriteJSONL, "arrow": table.WriteArrow} {
			b.Run(name+"/"+format, func(b *testing.B) {
				for b.Loop() {
					if err := write(io.Discard); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestTurnsHoldTheirSubagentsAndNoCopies(t *testing.T) {
	s := ingesttest.NewSession("turns", ingesttest.Options{})
	s.Prompt("Look around.")
	s.Agent("Explore", "Look.").Report("Seen.")
	s.Say("Done.")
	s.Prompt("Never answered.")
	s.Prompt("Build it.")
	s.Wait(-time.Hour) // the clock was set back
	s.Bash("make")
	s.Interrupt()
	fork := s.Branch("fork")
	fork.Prompt("Try again.")
	fork.Say("Done.")
	table := read(ingesttest.TempDir(t, s, fork), ingest.Filter{}, redact.Mask)["turns"]
	expect(t, cells(t, table, "turn", "prompt", "responses", "tool_calls", "interrupted", "entrypoint"),
		"1 Look around. 3 1 false cli", "3 Build it. 1 1 true cli", "4 Try again. 1 0 false cli")
}

// A transcript can begin in the middle of a turn, which then runs on through the first prompt.
func TestTurnsAreCountedAsTheyAreListed(t *testing.T) {
	for _, answered := range []bool{true, false} {
		s := ingesttest.NewSession("turns", ingesttest.Options{})
		s.Say("Shall I go on?")
		if s.Prompt("Yes."); answered {
			s.Say("Done.")
		}
		s.Prompt("Thanks.")
		s.Say("You are welcome.")
		tables := read(ingesttest.TempDir(t, s), ingest.Filter{}, redact.Mask)
		expect(t, cells(t, tables["turns"], "turn"), "1", "2")
		expect(t, cells(t, tables["sessions"], "turns"), "2")
	}
}

func TestWhoDeniedACall(t *testing.T) {
	for _, version := range []string{"2.1.100", "2.1.358"} {
		s := ingesttest.NewSession(version, ingesttest.Options{Version: version})
		s.Prompt("Go.")
		s.Bash("a", ingesttest.Rejected())
		s.Bash("b", ingesttest.Denied())
		s.Bash("c", ingesttest.Before(ingesttest.HookBlocks("guard", "this requires approval")))
		s.Bash("d", ingesttest.Exits(1, "Permission to use it"))
		table := read(ingesttest.TempDir(t, s), ingest.Filter{}, redact.Mask)["tool-calls"]
		expect(t, cells(t, table, "subject", "denied_by"), "a person", "b rule", "c hook", "d ")
	}
}
