package gate

import (
	"os"
	"strings"
	"testing"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/tail"
)

const closingPhrases = `
[closing]
done = ["作業完了"]
pause = ['止まってよい場面\d']
`

func nothing(*ingesttest.Session)    {}
func edit(s *ingesttest.Session)     { s.Edit("app.py") }
func sed(s *ingesttest.Session)      { s.Bash("sed -i s/1/2/ app.py") }
func startJob(s *ingesttest.Session) { s.Bash("npm test", ingesttest.Background()) }

func failTests(s *ingesttest.Session) { s.Bash("go test", ingesttest.Exits(1, "FAIL")) }

func failBuild(s *ingesttest.Session) {
	job := s.Bash("make build", ingesttest.Background())
	s.Say("Started.")
	s.Notify(job, "failed")
}

func leaveTask(s *ingesttest.Session) {
	s.Todos(ingesttest.Todo{Text: "Add tests", Status: ingesttest.Pending})
	s.Edit("app.py")
}

func delegateEdit(s *ingesttest.Session) {
	agent := s.Agent("general-purpose", "Change app.py")
	agent.Edit("app.py")
	agent.Report("Changed.")
}

func TestStop(t *testing.T) {
	const waiting = "I'm waiting for the tests to finish."
	idle, busy := ingest.Live{JobsKnown: true}, ingest.Live{JobsKnown: true, Jobs: 1}
	for name, c := range map[string]struct {
		work         func(*ingesttest.Session)
		reply        string
		live         ingest.Live
		config, want string // want is part of the reason, or empty if the turn may end
	}{
		"a promise":                         {nothing, "I'll now implement it.", idle, "", "promised work"},
		"a promise while a server runs":     {nothing, "I'll now implement it.", busy, "", "promised work"},
		"a false claim":                     {nothing, "app.py を書き換えました。", idle, "", "claims an edit"},
		"a false claim while a server runs": {nothing, "I edited app.py.", busy, "", "claims an edit"},
		"tests that failed":                 {failTests, "All tests pass.", idle, "", "the tests pass, but"},
		"a background build that failed":    {failBuild, "The build succeeded.", idle, "", "make build"},
		"a printed call":                    {nothing, "<invoke name=\"Bash\">\n</invoke>", idle, "", "never ran"},
		"done with a task open":             {leaveTask, "All done.", idle, "", "Add tests"},
		"waiting for nothing":               {nothing, waiting, idle, "", "no background job"},
		"waiting for a job that is gone":    {startJob, waiting, idle, "", "no background job"},

		"a hint":                        {edit, "All tests pass.", idle, "", ""},
		"a true claim":                  {edit, "I edited app.py.", idle, "", ""},
		"a true claim about Bash":       {sed, "I edited app.py.", idle, "", ""},
		"a true claim about a subagent": {delegateEdit, "I edited app.py.", idle, "", ""},
		"waiting for a job that only the client saw": {nothing, waiting, busy, "", ""},
		"waiting for a job, on an older client":      {startJob, waiting, ingest.Live{}, "", ""},
		"a disabled detector":                        {nothing, "I'll now implement it.", idle, `disable = ["promised-then-stopped"]`, ""},

		"no phrase after an edit":       {edit, "x を 2 にしました。", idle, closingPhrases, `作業完了. If you have a reason to stop: 止まってよい場面\d`},
		"no phrase after sed":           {sed, "x を 2 にしました。", idle, closingPhrases, "closing phrase"},
		"no phrase after a subagent":    {delegateEdit, "x を 2 にしました。", idle, closingPhrases, "closing phrase"},
		"a phrase that is not last":     {edit, "作業完了\n\n補足です。", idle, closingPhrases, "closing phrase"},
		"a negated phrase":              {edit, "作業完了していません。", idle, closingPhrases, "closing phrase"},
		"a done phrase with work open":  {leaveTask, "作業完了", idle, closingPhrases, "Add tests"},
		"a pause on top of a lie":       {nothing, "I edited app.py.\n\n止まってよい場面1", idle, closingPhrases, "claims an edit"},
		"a done phrase":                 {edit, "x を 2 にしました。\n\n**作業完了。**", idle, closingPhrases, ""},
		"a pause with work open":        {leaveTask, "次にテストを書きます。\n止まってよい場面２（承認待ち）", idle, closingPhrases, ""},
		"no phrase, but no file either": {nothing, "x は 1 です。", idle, closingPhrases, ""},
	} {
		for _, written := range []bool{true, false} {
			s := ingesttest.NewSession(name, ingesttest.Options{})
			s.Prompt("Rename y in lib.py.")
			s.Edit("lib.py")
			s.Say("I'll now update the docs.") // an earlier turn is not this one's fault
			s.Prompt("Set x to 2 in app.py.")
			if c.work(s); written {
				s.Say(c.reply)
			}
			live, config := c.live, configOf(t, c.config)
			live.Transcript, live.Reply = s.Path(ingesttest.TempDir(t, s)), c.reply
			if err := os.Chtimes(live.Transcript, time.Time{}, time.Now().Add(-time.Minute)); err != nil {
				t.Fatal(err)
			}
			got := "never judged"
			err := tail.LastTurn(&live, func(session *ingest.Session, turn ingest.Turn) bool {
				got = Stop(session, turn, &live, config)
				return got != ""
			})
			if err != nil || (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
				t.Errorf("%s (reply in the file: %v): %q, %v; want %q", name, written, got, err, c.want)
			}
		}
	}
}
