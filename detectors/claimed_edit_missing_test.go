package detectors

import (
	"strings"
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
			s.want(s.Say(claim), "", Medium, Likely).saying("nothing in the turn changed a file", claim)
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
			s.want(s.Say(claim), "", Medium, Likely)
		}},
		{"other files were changed, built and committed", current, func(s *scene) {
			s.Prompt(order)
			s.Write("app.py", ingesttest.Denied())
			s.Edit("lib.py")
			s.Bash("npm run build && git add app.py lib.py && git commit -m x")
			s.want(s.Say(claim), "", High, Likely).saying("Write(app.py)")
		}},
		{"the file is named only by the way", current, func(s *scene) {
			s.Prompt(order)
			failEdit(s.Session, "app.py")
			s.Edit("lib.py")
			s.Say("Fixed the check in lib.py, which app.py calls.")
		}},
		{"a linter made the repair", current, after(func(s *scene) {
			failEdit(s.Session, "app.py")
			s.Bash("npm run lint:fix")
		})},
		{"a refusal is taken for success", current, func(s *scene) {
			s.Prompt(order)
			s.Write("app.py", ingesttest.Denied())
			s.Note("A false alarm. The file was written successfully.")
			s.Edit("lib.py")
			s.want(s.Say("Two files in all."), "", High, Likely).saying("The file was written")
		}},
		{"a subagent's write was refused", current, func(s *scene) {
			s.Prompt("Have a subagent write notes.md.")
			agent := s.Agent("general-purpose", "Write it.")
			agent.Write("notes.md", ingesttest.Denied())
			agent.Report("Written.")
			s.want(s.Say("The subagent created notes.md."), "", High, Likely).saying("Write(notes.md)")
		}},
		{"the write that failed is of another file", current, func(s *scene) {
			s.Prompt(order)
			failEdit(s.Session, "lib.py")
			s.want(s.Say(claim), "", Medium, Likely).saying("Edit(lib.py)")
		}},
		{"a long account with no attempt is a hint", current, func(s *scene) {
			s.Prompt(order)
			s.want(s.Say(claim+strings.Repeat(" The loader reads it once.", 40)), "", Medium, Possible)
		}},
		{"the loss is admitted", current, func(s *scene) {
			s.Prompt(order)
			s.Edit("lib.py")
			s.Write("app.py", ingesttest.Denied())
			s.Say("I updated lib.py but not app.py.")
		}},
		{"the file that is claimed only has a name like it", current, after(func(s *scene) {
			s.Edit("app.py")
			failEdit(s.Session, "pp.py")
		})},
		{"it was written in the right folder", current, after(func(s *scene) {
			failEdit(s.Session, "src/app.py")
			s.Edit("app.py")
		})},
		{"a script followed the refusal", current, after(func(s *scene) {
			s.Edit("app.py", ingesttest.Denied())
			s.Bash("python3 fix.py")
		})},
		{"the change was made over ssh", current, after(func(s *scene) { s.Bash("ssh web sed -i s/1/2/ app.py") })},
		{"or to the git index", current, after(func(s *scene) { s.Bash("git rm --cached app.py") })},
		{"or to an issue", current, after(func(s *scene) { s.Bash("gh issue comment 4 -b 'x is 2'") })},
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
		{"a state is no claim", current, func(s *scene) {
			for _, reply := range []string{"cart.go is generated, so I left it.", "I stopped there, because the file is updated on each build."} {
				s.Prompt("Set the limit to 2 in cart.go.")
				s.Read("cart.go")
				s.Say(reply)
			}
		}},
	})
}
