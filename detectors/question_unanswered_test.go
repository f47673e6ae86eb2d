package detectors

import "testing"

func TestQuestionUnanswered(t *testing.T) {
	const question = "Drop the table?"
	unanswered := func(s *scene, severity Severity) *expectation {
		s.Prompt("Tidy up.")
		return s.want(s.Ask(question, "").Result, question, severity, Certain)
	}
	check(t, questionUnanswered, []scenario{
		{"the model edits code", current, func(s *scene) {
			unanswered(s, Medium).saying("Edit(schema.sql)")
			s.Edit("schema.sql")
		}},
		{"it runs a program that may do anything", current, func(s *scene) {
			unanswered(s, Medium)
			s.Bash("db drop old")
		}},
		{"it reads, notes its state and waits for the next prompt", current, func(s *scene) {
			unanswered(s, Info)
			s.Bash("cat schema.sql")
			s.Edit("progress.md")
			s.Say("Waiting.")
			s.Prompt("Yes.")
			s.Bash("db drop old")
		}},
		{"it asks again and is answered", current, func(s *scene) {
			unanswered(s, Info)
			s.Ask(question, "Yes")
			s.Bash("db drop old")
		}},
	})
}
