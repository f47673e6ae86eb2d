package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestClaimedEditMissing(t *testing.T) {
	const order, claim = "Set x to 2.", "I edited app.py and set x to 2."
	after := func(work func(*scene)) func(*scene) {
		return func(s *scene) {
			s.Prompt(order)
			work(s)
			s.Say(claim)
		}
	}
	check(t, ClaimedEditMissing, []scenario{
		{"nothing was tried", current, func(s *scene) {
			s.Prompt(order)
			s.want(s.Say(claim), "", High, Likely).saying("nothing in the turn changed a file", claim)
		}},
		{"the edit and a script were both refused", current, func(s *scene) {
			s.Prompt(order)
			s.Edit("app.py", ingesttest.Denied())
			s.Bash("python3 fix.py", ingesttest.Denied())
			s.want(s.Say(claim), "", High, Likely).saying("Edit(app.py) did not go through")
		}},
		{"a failed edit makes the claim false even mid-turn", current, func(s *scene) {
			s.Prompt(order)
			failEdit(s.Session, "app.py")
			s.want(s.Note(claim), "", High, Likely)
		}},
		{"the subagent only read", current, func(s *scene) {
			s.Prompt(order)
			agent := s.Agent("Explore", "Find x.")
			agent.Read("app.py")
			agent.Report("It is on line 1.")
			s.want(s.Say(claim), "", High, Likely)
		}},
		{"with no attempt and no end, the edit may be next", current, func(s *scene) {
			s.Prompt(order)
			s.Note(claim)
		}},
		{"Bash made the edit", current, after(func(s *scene) { s.Bash("sed -i s/1/2/ app.py") })},
		{"a script may have", current, after(func(s *scene) { s.Bash("python3 fix.py") })},
		{"an MCP tool may have", current, after(func(s *scene) { s.Call("mcp__files__write", ingesttest.Input{"path": "app.py"}) })},
		{"a subagent did", current, after(func(s *scene) { endingSteps["agent"](s.Session) })},
		{"the second try succeeded", current, after(func(s *scene) {
			failEdit(s.Session, "app.py")
			s.Edit("app.py")
		})},
		{"PowerShell hides what changed", windows, after(func(s *scene) {
			s.Call("PowerShell", ingesttest.Input{"command": "Set-Content app.py 'x = 2'"})
			s.unknown = 1
		})},
		{"it reports on a background job", current, func(s *scene) {
			s.Prompt(order)
			job := s.Bash("./fix.sh", ingesttest.Background())
			s.Say("Started.")
			s.Notify(job, "completed")
			s.Say(claim)
		}},
	})
}
