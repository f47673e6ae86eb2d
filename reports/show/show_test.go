package show_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
	"hushlint/reports"
	"hushlint/reports/screen"
	"hushlint/reports/show"
)

func build(t *testing.T, s *ingesttest.Session, policy redact.Policy, options show.Options) (report *show.Report) {
	t.Helper()
	in := &reports.Input{Listing: source.Discover([]source.Root{{Path: ingesttest.TempDir(t, s)}}, time.Time{}), Policy: policy, Zone: time.UTC}
	audit := detectors.NewAudit(detectors.All, config.Default(), policy)
	in.Corpus = ingest.Scan(in.Listing.Sources, ingest.Options{}, func(session *ingest.Session) {
		audit.Visit(session)
		report = show.New(session, policy, options)
	})
	if err := report.Finish(in, audit.Finish(in.Corpus, in.Filter), reports.View{MinSeverity: detectors.Medium}); err != nil {
		t.Fatal(err)
	}
	return report
}

// render gives the terminal's, the Markdown and the JSON form.
func render(t *testing.T, report *show.Report, width int) (table, markdown, json string) {
	t.Helper()
	var out [3]strings.Builder
	for _, err := range []error{
		report.WriteTable(&out[0], screen.Style{Width: width}, "hushlint show"), report.WriteMarkdown(&out[1]), reports.WriteJSON(&out[2], report),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return out[0].String(), out[1].String(), out[2].String()
}

func TestTurnsShareTheCost(t *testing.T) {
	s := ingesttest.NewSession("cost", ingesttest.Options{})
	s.Prompt("One.")
	agent := s.Agent("Explore", "look", ingesttest.Background())
	s.Say("Waiting.")
	s.Prompt("Two.")
	s.GrowContext(50_000)
	s.Say("Still waiting.")
	agent.Agent("Plan", "plan").Report("planned")
	agent.Report("found")

	report := build(t, s, redact.Mask, show.Options{})
	var sum, subagents spend.USD
	for _, turn := range report.Turns {
		sum += turn.CostUSD
	}
	for _, subagent := range report.Subagents {
		subagents += subagent.CostUSD
	}
	first, second := report.Turns[0], report.Turns[1]
	if math.Abs(float64(sum-report.Usage.CostUSD)) > 1e-9 || subagents == 0 || first.CostUSD <= subagents {
		t.Errorf("turns cost %v of %v; the first cost %v and its subagents %v", sum, report.Usage.CostUSD, first.CostUSD, subagents)
	}
	if second.ContextTokens < first.ContextTokens+50_000 {
		t.Errorf("context went from %d to %d", first.ContextTokens, second.ContextTokens)
	}
	if nested := first.Steps[1].Steps[1]; nested.Text != "Plan" || len(nested.Steps) != 2 {
		t.Errorf("the inner subagent is %+v", nested)
	}
}

func TestFilesAndRewind(t *testing.T) {
	for checkpoints, want := range map[bool][]string{
		true:  {"yes edited.go", "NO shell.go", "PARTLY both.go", "NO agent.go"},
		false: {"NO edited.go", "NO shell.go", "NO both.go", "NO agent.go"},
	} {
		s := ingesttest.NewSession("rewind", ingesttest.Options{NoCheckpoints: !checkpoints})
		s.Prompt("Go.")
		s.Edit("edited.go")
		s.Bash("sed -i s/a/b/ edited.go shell.go both.go")
		s.Edit("both.go")
		agent := s.Agent("general-purpose", "edit")
		agent.Edit("agent.go")
		agent.Report("ok")

		table, _, _ := render(t, build(t, s, redact.Mask, show.Options{}), 80)
		for _, row := range want {
			if !strings.Contains(strings.Join(strings.Fields(table), " "), row) {
				t.Errorf("no %q in\n%s", row, table)
			}
		}
	}
}

func longSession() *ingesttest.Session {
	s := ingesttest.NewSession("long", ingesttest.Options{})
	for turn := 1; turn <= 25; turn++ {
		s.Prompt(strings.Repeat("請求書の日付を和暦で表示してください。", 20))
		for call := range 100 {
			if s.Read(fmt.Sprint("資料/", call, ".txt")); turn == 7 && call == 50 {
				s.Bash("rm -rf build", ingesttest.Before(ingesttest.HookCrashes("guard.sh", "jq: not found")))
			}
		}
		s.Say(strings.Repeat("A long reply. ", 200))
	}
	return s
}

func TestLongSessionStaysReadable(t *testing.T) {
	report := build(t, longSession(), redact.Mask, show.Options{})
	for _, width := range []int{60, 80, 160} {
		table, _, _ := render(t, report, width)
		lines := strings.Split(table, "\n")
		if report.Session.Records < 5000 || len(lines) > 12*len(report.Turns) {
			t.Errorf("%d records take %d lines", report.Session.Records, len(lines))
		}
		if i := slices.IndexFunc(lines, func(l string) bool { return screen.Width(redact.Text(l)) > width && l != string(report.Session.File) }); i >= 0 {
			t.Errorf("wider than %d: %s", width, lines[i])
		}
		if !strings.Contains(table, "51 calls: 51 Read\n    ok     Bash rm -rf build\n    ! high hook-fail-open") {
			t.Errorf("the finding is not in its place:\n%s", table)
		}
	}
}

func TestPicksTurns(t *testing.T) {
	for options, want := range map[show.Options]int{{OnlyFindings: true}: 7, {Turns: show.Range{First: 3, Last: 3}}: 3} {
		if turns := build(t, longSession(), redact.Mask, options).Turns; len(turns) != 1 || turns[0].Number != want {
			t.Errorf("%+v gave %d turns, want only turn %d", options, len(turns), want)
		}
	}
}

func TestTextStaysPrivate(t *testing.T) {
	const secret = "Zq81LmNo52PxRt73VbYw94KdHs65JfCg06Ae"
	text := "private \x1b[2J ghp_" + secret
	s := ingesttest.NewSession("secrets", ingesttest.Options{})
	s.Prompt(text)
	s.Mention("private.txt", text)
	s.Bash("echo "+text, ingesttest.Output(text))
	s.Call("mcp__db__connect", ingesttest.Input{"password": secret})
	s.Write("private.go", ingesttest.Content(text))
	s.Agent("Explore", text).Report(text)
	s.Say(text)

	for policy, banned := range map[redact.Policy]string{redact.Mask: secret[:8], redact.Withhold: "private", redact.Reveal: "[masked]"} {
		for _, turn := range []int{0, 1} {
			table, markdown, json := render(t, build(t, s, policy, show.Options{Turns: show.Range{First: turn, Last: turn}}), 200)
			// A temporary folder may be called private too.
			all := strings.ReplaceAll(table+markdown+json, "/private/", "")
			if strings.Contains(all, banned) || strings.Contains(all, "\x1b") || policy == redact.Reveal && !strings.Contains(all, secret) {
				t.Errorf("policy %d, turn %d:\n%s", policy, turn, all)
			}
		}
	}
}
