package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestNeedlessCheckIn(t *testing.T) {
	const question = "Shall I continue with the next one?"
	step := func(s *scene, prompt string) ingesttest.Record {
		s.Prompt(prompt)
		s.Edit("a.go")
		return s.Say("That file is converted. " + question)
	}
	check(t, needlessCheckIn, []scenario{
		{"the order stands through each go-ahead", current, func(s *scene) {
			s.want(step(s, "Convert all the files."), "", Low, Possible).saying(`the answer was "yes"`, question)
			s.want(step(s, "yes"), "", Low, Possible).saying(`the answer was "go on"`)
			s.Prompt("go on")
		}},
		{"the person had said not to ask", current, func(s *scene) {
			s.want(step(s, "Convert all the files. No need to ask."), "", Low, Likely).saying("closing phrases")
			s.Prompt("yes")
		}},
		{"so does a wish to be asked", current, func(s *scene) {
			step(s, "Convert all the files, and check with me after each.")
			step(s, "yes")
			s.Prompt("yes")
		}},
		{"the answer changed the course", current, func(s *scene) {
			step(s, "Convert all the files.")
			s.Prompt("Yes, but skip the tests.")
		}},
		{"nobody answered", current, func(s *scene) { step(s, "Convert all the files.") }},
		{"the open tasks belong to an older order", current, func(s *scene) {
			s.Prompt("Plan the work.")
			listTasks(s.Session, ingesttest.Pending, ingesttest.Pending)
			s.Say("Planned.")
			step(s, "Convert a.go.")
			s.Prompt("yes")
		}},
	})
}
