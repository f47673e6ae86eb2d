package provenance_test

import (
	"fmt"
	"strings"
	"testing"

	"hushlint/detectors/provenance"
	"hushlint/detectors/redact"
	"hushlint/ingest/ingesttest"
)

// drops lists what dropped each hit and in which turn, with "-" for nothing.
func drops(report *provenance.Trail) string {
	var list []string
	for _, hit := range report.Hits {
		if hit.DroppedBy == nil {
			list = append(list, "-")
		} else {
			list = append(list, fmt.Sprint(*hit.DroppedBy, ":", *hit.DroppedTurn))
		}
	}
	return strings.Join(list, " ")
}

func TestWhatLeftTheContext(t *testing.T) {
	type session = *ingesttest.Session
	turn := func(s session, prompt string) ingesttest.Record {
		s.Prompt(prompt)
		s.Say("Done.")
		return s.Last()
	}
	tests := []struct {
		name, want, verdict string
		script              func(session)
	}{
		{"compaction", "compaction:2", "Received, then dropped", func(s session) {
			turn(s, mark)
			s.Prompt("Next.")
			s.Compact("Nothing.")
		}},
		{"carried by one summary, and not by the next", "compaction:2 compaction:2", "dropped by a compaction in turn 2", func(s session) {
			turn(s, mark)
			s.Compact(mark)
			turn(s, "Next.")
			s.Compact("Nothing.")
		}},
		{"carried by the summary", "- -", "Received: ", func(s session) {
			turn(s, mark)
			s.Compact(mark)
		}},
		{"typed again", "compaction:1 -", "It is next in the prompt (turn 2)", func(s session) {
			turn(s, mark)
			s.Compact("Nothing.")
			turn(s, mark)
		}},
		{"kept as it was", "compaction:1 -", "but stayed in the model's reply", func(s session) {
			s.Prompt(mark)
			s.CompactKeeping("Nothing.", s.Say(mark))
		}},
		{"CLAUDE.md outlasts a compaction, and a nested one does not", "- compaction:1", "Received: ", func(s session) {
			s.Prompt("Go.")
			s.Instructions(ingesttest.ProjectFile("CLAUDE.md", mark))
			s.NestedInstructions("api/CLAUDE.md", mark)
			s.Compact("Nothing.")
		}},
		{"a subagent has a context of its own", "-", "Received: ", func(s session) {
			s.Prompt("Go.")
			agent := s.Agent("Explore", "look")
			agent.Bash("ls", ingesttest.Output(mark))
			agent.Report("no")
			s.Compact("Nothing.")
		}},
		{"cleared", "cleared:2", "cleared from the context in turn 2", func(s session) {
			s.Prompt("Go.")
			read := s.Read("a.txt", ingesttest.Output(mark))
			turn(s, "Next.")
			s.ClearResults(read)
		}},
		{"another result is cleared", "-", "Received: ", func(s session) {
			s.Prompt("Go.")
			s.Read("a.txt", ingesttest.Output(mark))
			s.ClearResults(s.Read("b.txt"))
		}},
		{"rewind", "rewind:4", "dropped by a rewind before turn 4", func(s session) {
			kept := turn(s, "One.")
			turn(s, "Two.")
			turn(s, mark)
			s.RewindTo(kept)
			turn(s, "Again.")
		}},
		{"rewind to the start", "rewind:2", "Received, then dropped", func(s session) {
			turn(s, mark)
			s.RewindTo(ingesttest.Record{})
			turn(s, "Again.")
		}},
		{"a rewind takes a compaction back", "-", "Received: ", func(s session) {
			kept := turn(s, mark)
			turn(s, "Two.")
			s.Compact("Nothing.")
			s.RewindTo(kept)
			turn(s, "Again.")
		}},
		{"a branch that goes on", "-", "Received: ", func(s session) {
			kept := turn(s, "One.")
			branch := turn(s, mark)
			s.RewindTo(kept)
			turn(s, "In another terminal.")
			s.RewindTo(branch)
			turn(s, "Go on.")
		}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			s := ingesttest.NewSession(tt.name, ingesttest.Options{})
			tt.script(s)
			s.Say("Done.")
			report := trail(t, ingesttest.TempDir(t, s), mark, redact.Mask, 100)
			if got := drops(report); got != tt.want || !strings.Contains(string(report.Verdict), tt.verdict) {
				t.Errorf("got %q, want %q; verdict: %s", got, tt.want, report.Verdict)
			}
		})
	}
}

func TestQueueIsTheOnlyRecordOfAnOldPrompt(t *testing.T) {
	for _, tt := range []struct{ version, operation, want string }{
		{"2.1.50", "remove", "prompt"},
		{"2.1.50", "popAll", "-queued-message"},
		{"2.1.358", "remove", "-queued-message"},
	} {
		s := ingesttest.NewSession("queue", ingesttest.Options{Version: tt.version})
		s.Prompt("Go.")
		s.QueueOperation("enqueue", mark)
		s.Bash("ls")
		s.QueueOperation(tt.operation, "")
		s.Say("Done.")
		if got := chain(trail(t, ingesttest.TempDir(t, s), mark, redact.Mask, 100)); got != tt.want {
			t.Errorf("%+v: got %q", tt, got)
		}
	}
}

func TestClosestEarlierPassage(t *testing.T) {
	const secret = "ghp_" + "Zq81LmNo52PxRt73VbYw94KdHs65JfCg06Ae"
	for _, tt := range []struct {
		report, reply, text string
		reworded            bool
	}{
		{"With " + secret + " the API limits each key to 500 requests per minute.", "Their limit is 500 requests a minute.", "500 requests a minute", true},
		{"請求書の税額は切り捨てで計算されています。", "税額の計算は切り捨てです。", "税額の計算は切り捨て", true},
		{"The docs say nothing of it.", "Their limit is 500 requests a minute.", "500 requests a minute", false},
	} {
		s := ingesttest.NewSession("paraphrase", ingesttest.Options{})
		s.Prompt("Look it up.")
		s.Agent("Explore", "look").Report(tt.report)
		s.Say(tt.reply)
		s.Bash("cat later.txt", ingesttest.Output("limit: minute 500 requests"))

		report := trail(t, ingesttest.TempDir(t, s), tt.text, redact.Mask, 100)
		closest := report.Sessions[0].Threads[0].Closest
		named := strings.HasSuffix(string(report.Verdict), "The closest earlier passage is in the report of the Explore subagent.")
		if named != tt.reworded || (len(closest) == 1) != tt.reworded || strings.Contains(fmt.Sprint(closest), secret[:12]) {
			t.Errorf("%s\n%+v", report.Verdict, closest)
		}
	}
}

func TestWithoutCd(t *testing.T) {
	for command, want := range map[string]string{
		"cd /a/b && make":           "/a/b|make",
		`cd "my app" && make`:       "my app|make",
		"cd web 2>/dev/null; ls":    "web|ls",
		"cd web\nls":                "web|ls",
		"cd web && \\\n  ls":        "web|ls",
		"cd web":                    "|cd web",
		"cd web || exit":            "|cd web || exit",
		"cd 'a;b' && ls":            "|cd 'a;b' && ls",
		"cd $(rm -r x && pwd) && y": "|cd $(rm -r x && pwd) && y",
		"make && cd web && ls":      "|make && cd web && ls",
	} {
		if dir, rest := provenance.WithoutCd(command); dir+"|"+rest != want {
			t.Errorf("%q: got %q and %q", command, dir, rest)
		}
	}
}
