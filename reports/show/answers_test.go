package show_test

import (
	"crypto/sha256"
	"encoding/base64"
	"html"
	"strings"
	"testing"

	"hushlint/detectors/redact"
	"hushlint/ingest/ingesttest"
	page "hushlint/reports/html"
	"hushlint/reports/show"
)

func TestRewoundTurns(t *testing.T) {
	s := ingesttest.NewSession("rewound", ingesttest.Options{})
	s.Prompt("One.")
	s.Say("Done.")
	kept := s.Last()
	s.Prompt("Two.")
	s.Edit("committed.go")
	s.Bash("git commit -am work")
	s.Edit("restored.go")
	s.Edit("again.go")
	s.Bash("sed -i s/a/b/ shell.go")
	s.Say("Done.")
	s.RewindTo(kept)
	s.Prompt("Three.")
	s.Edit("again.go")

	report := build(t, s, redact.Mask, show.Options{})
	for i, turn := range report.Turns {
		if turn.Rewound != (i == 1) {
			t.Errorf("turn %d: rewound is %v", turn.Number, turn.Rewound)
		}
	}
	table, _, _ := render(t, report, 100)
	_, files, _ := strings.Cut(strings.Join(strings.Fields(table), " "), "first by turn ")
	if want := "NO shell.go Bash (sed) 2 yes committed.go Edit 2 yes again.go Edit 3 *"; !strings.HasPrefix(files, want) || report.Restored != 1 {
		t.Errorf("want %q in\n%s", want, table)
	}
}

func TestCallsExplainThemselves(t *testing.T) {
	s := ingesttest.NewSession("calls", ingesttest.Options{Version: "2.1.50"})
	s.Prompt("Go.")
	s.Read("long.go", ingesttest.Offset(300), ingesttest.Limit(228), ingesttest.Length(1404))
	s.ClearResults(s.Bash("cd " + s.Abs("web") + " && npm ci"))
	s.QueueOperation("enqueue", "Use a branch.")
	s.QueueOperation("remove", "")
	s.Bash("go test", ingesttest.Exits(1, "=== RUN TestA\n--- FAIL: TestA\nexit status 1"))
	s.Edit("a.go", ingesttest.Fails("String to replace not found."))
	s.Bash("rm -r x", ingesttest.Before(ingesttest.HookBlocks("guard.sh", "never remove x")))
	s.Bash("rm -r y", ingesttest.Rejected())

	table, markdown, _ := render(t, build(t, s, redact.Mask, show.Options{}), 120)
	for _, want := range []string{
		"228 of 1,404 lines, from line 300", "in web; cleared in turn 1", "cleared 1 earlier result", "Use a branch.",
		"Exit code 1: --- FAIL: TestA", "String to replace not found.", "never remove x", "The user refused",
	} {
		if !strings.Contains(table, want) || !strings.Contains(strings.ReplaceAll(markdown, `\`, ""), want) {
			t.Errorf("no %q in\n%s\n%s", want, table, markdown)
		}
	}
	if strings.Contains(table, "cd ") || strings.Contains(table, "tool_use_error") {
		t.Errorf("noise in\n%s", table)
	}
}

func writePage(t *testing.T, report *show.Report) string {
	t.Helper()
	var out strings.Builder
	if err := page.WriteSession(&out, report.Page()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestPageOpensTheTurnsWithFindings(t *testing.T) {
	text := writePage(t, build(t, longSession(), redact.Mask, show.Options{}))
	_, turn, _ := strings.Cut(text, `id="turn-7" open>`)
	turn, _, _ = strings.Cut(turn, `id="turn-8">`)
	if !strings.Contains(turn, "hook-fail-open") || strings.Count(text, `" open>`) != 1 || !strings.Contains(turn, "資料/99.txt") {
		t.Errorf("turn 7 is\n%.2000s", turn)
	}
	_, style, _ := strings.Cut(text, "<style>")
	style, _, _ = strings.Cut(style, "</style>")
	if sum := sha256.Sum256([]byte(style)); !strings.Contains(html.UnescapeString(text), base64.StdEncoding.EncodeToString(sum[:])) {
		t.Error("the security policy does not allow the page's own style")
	}
}

func TestPageKeepsTextInertAndPrivate(t *testing.T) {
	const secret = "Zq81LmNo52PxRt73VbYw94KdHs65JfCg06Ae"
	text := "<img src=x> ghp_" + secret
	s := ingesttest.NewSession("hostile", ingesttest.Options{})
	s.Prompt(text)
	s.Bash("cd 'ghp_"+secret+"' && echo '"+text+"'", ingesttest.Exits(1, "error: "+text))
	s.Agent("Explore", text).Report(text)
	for _, turns := range []show.Range{{}, {First: 1, Last: 1}} {
		got := writePage(t, build(t, s, redact.Mask, show.Options{Turns: turns}))
		if strings.Contains(got, "<img") || strings.Contains(got, secret[:8]) || !strings.Contains(got, "&lt;img") {
			t.Errorf("turns %v:\n%s", turns, got)
		}
	}
}
