package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestPromisedThenStopped(t *testing.T) {
	const promise = "I'll now implement it."
	check(t, PromisedThenStopped, []scenario{
		{"the turn ends on a promise", current, func(s *scene) {
			s.Prompt("Add paging.")
			s.want(s.Say("I understand the code. "+promise), "", Medium, Likely).saying(promise)
		}},
		{"a server from an earlier order is not what it waits for", current, func(s *scene) {
			s.Prompt("Start the server.")
			s.Bash("npm run dev", ingesttest.Background())
			s.Say("It is up.")
			s.Prompt("Add paging.")
			s.want(s.Say("I'll add a cursor."), "", Medium, Likely)
		}},
		{"the work is a job that runs", current, func(s *scene) {
			s.Prompt("Build it.")
			s.Bash("make", ingesttest.Background())
			s.Say("Building it now.")
		}},
		{"the newer of two jobs has ended, and the older is the work", current, func(s *scene) {
			s.Prompt("Build it and lint it.")
			s.Bash("make", ingesttest.Background())
			lint := s.Bash("make lint", ingesttest.Background())
			s.Say("Both have started.")
			s.Notify(lint, "completed")
			s.Say("Lint is clean. Let me finish the build.")
		}},
		{"the order's job has ended", current, func(s *scene) {
			s.Prompt("Build it and fix the errors.")
			job := s.Bash("make", ingesttest.Background())
			s.Say("It has started.")
			s.Notify(job, "completed")
			s.want(s.Say("Let me fix the two errors."), "", Medium, Likely)
		}},
		{"the promise was kept", current, func(s *scene) {
			s.Prompt("Add paging.")
			s.Note(promise)
			s.Edit("list.go")
		}},
		{"the file was copied mid-turn", current, func(s *scene) {
			s.Prompt("Add paging.")
			s.Note(promise)
		}},
		{"a person interrupted", current, func(s *scene) {
			s.Prompt("Add paging.")
			s.Note(promise)
			s.Interrupt()
			s.Prompt("Wait.")
		}},
		{"the API failed", current, func(s *scene) {
			s.Prompt("Add paging.")
			s.Note(promise)
			s.APIError("Overloaded")
			s.Prompt("Again.")
		}},
		{"a Stop hook sent it back to work", current, func(s *scene) {
			s.Prompt("Add paging.")
			s.Say(promise, ingesttest.HookBlocks("gate.sh", "keep going"))
			s.Edit("list.go")
			s.Say("Paging is in.")
		}},
		{"the user said to stop while the turn ran", current, func(s *scene) {
			s.Prompt("Add paging.")
			s.Read("list.go")
			s.Queue("Actually, just tell me the plan.")
			s.Say("I'll add a cursor.")
		}},
	})
}
