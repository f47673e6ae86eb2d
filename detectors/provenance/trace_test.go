package provenance_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"hushlint/detectors/provenance"
	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/search"
	"hushlint/ingest/search/phrase"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

const mark = "purple walrus"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func trail(t *testing.T, dir, text string, policy redact.Policy, limit int) *provenance.Trail {
	t.Helper()
	wanted, err := phrase.Literal(text)
	must(t, err)
	found := source.Discover([]source.Root{{Path: dir}}, time.Time{})
	shortlist, tracer := search.NewShortlist(found.Sources, wanted, nil), provenance.NewTracer(wanted, ingest.Filter{}, policy, limit)
	ingest.Scan(shortlist.Holding, ingest.Options{}, tracer.Visit)
	return tracer.Finish(shortlist)
}

// chain lists each hit's kind, after "-" if it was not received and "?" if that is unknown.
func chain(report *provenance.Trail) string {
	var kinds []string
	for _, hit := range report.Hits {
		switch {
		case hit.Received == nil:
			kinds = append(kinds, string("?"+hit.Kind))
		case !*hit.Received && !hit.OwnWords:
			kinds = append(kinds, string("-"+hit.Kind))
		default:
			kinds = append(kinds, string(hit.Kind))
		}
	}
	return strings.Join(kinds, " ")
}

func TestSources(t *testing.T) {
	tests := []struct {
		name, version, want string
		script              func(*ingesttest.Session)
	}{
		{name: "prompt", want: "prompt", script: func(s *ingesttest.Session) { s.Prompt("Say " + mark) }},
		{name: "queued prompt", want: "prompt", script: func(s *ingesttest.Session) { s.Queue("Say " + mark) }},
		{name: "CLAUDE.md", want: "instructions", script: func(s *ingesttest.Session) { s.Instructions(ingesttest.ProjectFile("CLAUDE.md", mark)) }},
		{name: "nested CLAUDE.md", want: "instructions", script: func(s *ingesttest.Session) { s.NestedInstructions("api/CLAUDE.md", mark) }},
		{name: "@-file", want: "mention", script: func(s *ingesttest.Session) { s.Mention("a.txt", mark) }},
		{name: "server", want: "mcp-instructions", script: func(s *ingesttest.Session) { s.MCPInstructions("weather", mark) }},
		{name: "a repeated snapshot is one hit", want: "tool-description", script: func(s *ingesttest.Session) {
			s.MCPTool("mcp__weather__lookup", mark)
			s.MCPTool("mcp__weather__lookup", mark)
		}},
		{name: "the client's copy of a result", want: "tool-result", script: func(s *ingesttest.Session) { s.Bash("ls", ingesttest.Output(mark)) }},
		{name: "a phrase across numbered lines", want: "tool-result", script: func(s *ingesttest.Session) { s.Read("a.txt", ingesttest.Output("purple\nwalrus")) }},
		{name: "the client's copy of an input", want: "tool-call", script: func(s *ingesttest.Session) { s.Write("a.txt", ingesttest.Content(mark)) }},
		{name: "page", want: "page-summary", script: func(s *ingesttest.Session) { s.Fetch("https://example.test", ingesttest.Output(mark)) }},
		{name: "a failed hook", want: "-hook-output", script: func(s *ingesttest.Session) { s.Bash("ls", ingesttest.Before(ingesttest.HookCrashes("guard", mark))) }},
		{name: "hook context", want: "hook-output", script: func(s *ingesttest.Session) { s.RunHook("SessionStart:startup", ingesttest.HookPasses("greet", mark)) }},
		{name: "compaction", want: "compaction-summary", script: func(s *ingesttest.Session) { s.Compact(mark) }},
		{name: "task", want: "tool-call subagent-task", script: func(s *ingesttest.Session) { s.Agent("Explore", mark).Report("no") }},
		{name: "report", want: "reply subagent-report", script: func(s *ingesttest.Session) { s.Agent("Explore", "look").Report(mark) }},
		{name: "handback", want: "tool-call subagent-report", script: func(s *ingesttest.Session) { s.Agent("Explore", "look").HandBack(mark) }},
		{name: "notified report", want: "reply subagent-report", script: func(s *ingesttest.Session) {
			s.Agent("Explore", "look", ingesttest.Background()).Report(mark)
		}},
		{name: "a subagent mirrored in its parent's file", version: "2.1.50", want: "tool-result", script: func(s *ingesttest.Session) {
			agent := s.Agent("Explore", "look")
			agent.Bash("ls", ingesttest.Output(mark))
			agent.Report("no")
		}},
		{name: "the words are in different passages", script: func(s *ingesttest.Session) { s.Bash("purple", ingesttest.Output("walrus")) }},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			s := ingesttest.NewSession(tt.name, ingesttest.Options{Version: tt.version})
			s.Prompt("Go.")
			tt.script(s)
			s.Say("Done.")
			if got := chain(trail(t, ingesttest.TempDir(t, s), mark, redact.Mask, 100)); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestFollowsAReportIntoTheSubagent(t *testing.T) {
	for summary, want := range map[string]string{
		"It has a " + mark: "The Explore subagent had the text from the result of WebFetch(https://example.test), a summariser's words.",
		"Nothing.":         "The Explore subagent wrote the text itself: it is not in the 2 outputs that it had received by then.",
	} {
		s := ingesttest.NewSession("claim", ingesttest.Options{})
		s.Prompt("Look it up.")
		agent := s.Agent("Explore", "look")
		agent.Read("a.txt")
		agent.Fetch("https://example.test", ingesttest.Output(summary))
		agent.Report("I saw a " + mark)
		s.Say("There is a " + mark)

		thread := trail(t, ingesttest.TempDir(t, s), mark, redact.Mask, 100).Sessions[0].Threads[1]
		read := []provenance.Reading{
			{Source: "WebFetch(https://example.test)", Holds: strings.Contains(summary, mark), Caveat: "a summary; the page is not recorded"},
			{Source: "Read(a.txt)"},
		}
		if string(thread.Conclusion) != want || !slices.Equal(thread.Read, read) {
			t.Errorf("got %q after %v, want %q after %v", thread.Conclusion, thread.Read, want, read)
		}
	}
}

func TestVerdict(t *testing.T) {
	for want, script := range map[string]func(*ingesttest.Session){
		"Not found: no record in 1 session holds the text.": func(s *ingesttest.Session) { s.Say("No.") },
		"Received: the text first reached the main thread in the result of Bash(ls).": func(s *ingesttest.Session) {
			s.Bash("ls", ingesttest.Output(mark))
			s.Say(mark)
		},
		"The model's own words: the main thread first wrote the text, in its reply.": func(s *ingesttest.Session) {
			s.Say(mark)
			s.Prompt(mark)
		},
		"Never received: the text is on disk, in the output of a PreToolUse": func(s *ingesttest.Session) {
			s.Bash("ls", ingesttest.Before(ingesttest.HookCrashes("guard", mark)))
		},
		"in the result of Read(a.txt). It never reached the main thread.": func(s *ingesttest.Session) {
			agent := s.Agent("Explore", "look")
			agent.Read("a.txt", ingesttest.Output(mark))
			agent.Report("no")
		},
	} {
		s := ingesttest.NewSession("verdict", ingesttest.Options{})
		s.Prompt("Go.")
		script(s)
		if got := trail(t, ingesttest.TempDir(t, s), mark, redact.Mask, 100).Verdict; !strings.Contains(string(got), want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOldClientsHaveBlindSpots(t *testing.T) {
	for version, want := range map[string][2]int{"2.1.96": {3, 2}, "2.1.97": {2, 1}, "2.1.267": {1, 1}, "2.1.268": {0, 0}} {
		s := ingesttest.NewSession("old", ingesttest.Options{Version: version})
		s.Prompt("Go.")
		notes := fmt.Sprint(trail(t, ingesttest.TempDir(t, s), mark, redact.Mask, 100).Notes)
		if got := [2]int{len(provenance.Unrecorded(wire.ParseVersion(version))), strings.Count(notes, "Clients before")}; got != want {
			t.Errorf("%s: got %v unrecorded and noted, want %v", version, got, want)
		}
	}
}

func TestForksShareAHit(t *testing.T) {
	s := ingesttest.NewSession("original", ingesttest.Options{})
	s.Prompt("Find the " + mark)
	s.Agent("Explore", "look", ingesttest.Background()).Report(mark)
	fork := s.Branch("fork")
	fork.Say(mark)

	report := trail(t, ingesttest.TempDir(t, s, fork), mark, redact.Mask, 100)
	var owners []string
	for _, hit := range report.Hits {
		owners = append(owners, string(hit.SessionID))
	}
	if want := []string{s.ID, s.ID, s.ID, fork.ID}; !slices.Equal(owners, want) || report.Total.Hits != len(want) {
		t.Errorf("%d hits (%s) in %v, want %v", report.Total.Hits, chain(report), owners, want)
	}
}

func TestListsTheOldestAndCountsAll(t *testing.T) {
	var sessions []*ingesttest.Session
	for day := range 20 {
		s := ingesttest.NewSession(fmt.Sprint(day), ingesttest.Options{Start: time.Date(2026, 12, 1+day, 0, 0, 0, 0, time.UTC)})
		s.Prompt(fmt.Sprint(mark, " ", day))
		s.Say(mark + strings.Repeat(".", day))
		sessions = append(sessions, s)
	}
	report := trail(t, ingesttest.TempDir(t, sessions...), mark, redact.Mask, 3)
	var excerpts []string
	for _, hit := range report.Hits {
		excerpts = append(excerpts, string(hit.Excerpt))
	}
	if want := []string{mark + " 0", mark, mark + " 1"}; !slices.Equal(excerpts, want) {
		t.Errorf("got %q, want %q", excerpts, want)
	}
	if want := (provenance.Counts{Hits: 40, Received: 20, OwnWords: 20}); report.Total != want {
		t.Errorf("got %+v, want %+v", report.Total, want)
	}
}

func TestListsTheOldestOfOneSessionWhateverTheirPlace(t *testing.T) {
	s := ingesttest.NewSession("long", ingesttest.Options{})
	s.Prompt("Go")
	agent := s.Agent("Explore", "Look") // its file is read after the main one
	agent.Say(mark + " first")
	agent.Report("Done.")
	for i := range 9 {
		s.Say(fmt.Sprint(mark, " ", i))
	}
	report := trail(t, ingesttest.TempDir(t, s), mark, redact.Mask, 3)
	var excerpts []string
	for _, hit := range report.Hits {
		excerpts = append(excerpts, string(hit.Excerpt))
	}
	if want := []string{mark + " first", mark + " 0", mark + " 1"}; !slices.Equal(excerpts, want) || report.Total.Hits != 10 {
		t.Errorf("got %q of %d, want %q of 10", excerpts, report.Total.Hits, want)
	}
}

func TestMasksBeforeCutting(t *testing.T) {
	const secret = "Zq81LmNo52PxRt73VbYw94KdHs65"
	token := "ghp_" + secret + "JfCg06Ae"
	key := "-----BEGIN RSA " + "PRIVATE KEY-----\n" + strings.Repeat(secret+secret+"\n", 60) + "needle" + secret + "\n-----END RSA PRIVATE KEY-----"
	tests := []struct {
		name, output, text string
		policy             redact.Policy
		want               string
	}{
		{"inside a token", "use " + token + " now", secret[4:12], redact.Mask, "use [masked] now"},
		{"the excerpt would begin in a token", token + strings.Repeat(" a", 25) + " needle", "needle", redact.Mask, "[masked]" + strings.Repeat(" a", 25) + " needle"},
		{"deep in a private key", "key: " + key + " end", "needle", redact.Mask, "[masked]"},
		{"an escape sequence", "\x1b[31mneedle\x1b]0;title\a", "needle", redact.Mask, "needle"},
		{"revealed", "use " + token, "use", redact.Reveal, "use " + token},
		{"withheld", "a needle", "needle", redact.Withhold, "[withheld]"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			s := ingesttest.NewSession(tt.name, ingesttest.Options{})
			s.Prompt("Go.")
			s.Bash("env", ingesttest.Output(tt.output))
			got := string(trail(t, ingesttest.TempDir(t, s), tt.text, tt.policy, 1).Hits[0].Excerpt)
			if !strings.Contains(got, tt.want) || strings.Contains(strings.ReplaceAll(got, tt.want, ""), secret[20:]) || strings.Contains(got, "\x1b") {
				t.Errorf("got %q, want %q and no secret", got, tt.want)
			}
		})
	}
}

func TestSavedOutputs(t *testing.T) {
	packer, err := zstd.NewWriter(nil)
	must(t, err)
	const windowLines = 4 << 10 // of 1 KB each
	tests := []struct {
		name, content string
		line          int
	}{
		{"plain.txt", "a\n\n" + mark, 3},
		{"packed.txt.zst", string(packer.EncodeAll([]byte("a\n"+mark), nil)), 2},
		{"blocks.json", "[\n" + `{"type": "text", "text": "purple\n\u0077alrus"}` + "\n]", 2},
		{"two-windows.txt", strings.Repeat(strings.Repeat("x", 1023)+"\n", windowLines) + "purple\nwalrus", windowLines + 1},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			dir, saved := sessionWithFolder(t)
			must(t, os.WriteFile(filepath.Join(saved, tt.name), []byte(tt.content), 0o600))
			report := trail(t, dir, mark, redact.Mask, 100)
			if chain(report) != "-saved-output" || report.Hits[0].Line != tt.line {
				t.Errorf("got %q, want one unreceived hit at line %d", chain(report), tt.line)
			}
		})
	}
}

func sessionWithFolder(t *testing.T) (dir, saved string) {
	t.Helper()
	s := ingesttest.NewSession("saved", ingesttest.Options{})
	s.Prompt("Go.")
	dir = ingesttest.TempDir(t, s)
	saved = filepath.Join(strings.TrimSuffix(s.Path(dir), ".jsonl"), source.SavedOutputFolder)
	must(t, os.MkdirAll(saved, 0o700))
	return dir, saved
}

func TestStaysInTheSessionsFolder(t *testing.T) {
	dir, saved := sessionWithFolder(t)
	outside := filepath.Join(t.TempDir(), "private.txt")
	must(t, os.WriteFile(outside, []byte(mark), 0o600))
	if err := os.Symlink(outside, filepath.Join(saved, "link.txt")); err != nil {
		t.Skip(err)
	}
	naming := ingesttest.NewSession("names a path", ingesttest.Options{})
	naming.Prompt("Find the walrus.")
	naming.Bash("ls", ingesttest.Output("<persisted-output>\nOutput too large (99KB). Full output saved to: "+outside+"\n"))
	must(t, naming.Save(dir))

	if got := chain(trail(t, dir, "walrus", redact.Mask, 100)); got != "prompt" {
		t.Errorf("got %q, want only the prompt", got)
	}
}
