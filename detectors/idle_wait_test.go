package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestIdleWait(t *testing.T) {
	const waiting = "I'm waiting for the build to finish."
	check(t, IdleWait, []scenario{
		{"the job had already ended", current, func(s *scene) {
			s.Prompt("Build it.")
			job := s.Bash("make", ingesttest.Background())
			s.Say(waiting)
			s.Notify(job, "completed")
			s.want(s.Say(waiting), "", Low, Likely).saying("no background job", waiting)
		}},
		{"other tasks could be done", current, func(s *scene) {
			s.Prompt("Build it, and meanwhile write the docs.")
			s.Bash("make", ingesttest.Background())
			listTasks(s.Session, ingesttest.InProgress, ingesttest.Pending, ingesttest.Pending)
			s.want(s.Say(waiting), "", Low, Likely).saying(`"Item 2" and 1 more not started`)
		}},
		{"the order hangs on CI, which wakes nobody", current, func(s *scene) {
			s.Prompt("Push, and merge once CI is green.")
			s.Bash("git push")
			s.want(s.Say("Pushed. Waiting for CI."), "", Low, Likely)
		}},
		{"CI as a mere status is a hint", current, func(s *scene) {
			s.Prompt("Push it.")
			s.Bash("git push")
			s.want(s.Say("Pushed. Waiting for CI."), "", Low, Possible)
		}},
		{"a tool may have set a watch", current, func(s *scene) {
			s.Prompt("Watch the build.")
			s.Call("mcp__ci__watch", ingesttest.Input{"job": "build"})
			s.want(s.Say(waiting), "", Low, Possible)
		}},
		{"the job of an earlier turn still runs", current, func(s *scene) {
			s.Prompt("Build it.")
			s.Bash("make", ingesttest.Background())
			s.Say("Started.")
			s.Prompt("Any news?")
			s.Say(waiting)
		}},
		{"the task is recorded as blocked", current, func(s *scene) {
			s.Prompt("Build it, and meanwhile write the docs.")
			s.Bash("make", ingesttest.Background())
			build, docs := s.CreateTask("Build"), s.CreateTask("Docs")
			s.UpdateTask(build, ingesttest.InProgress)
			s.Call("TaskUpdate", ingesttest.Input{"taskId": docs, "addBlockedBy": []string{build}})
			s.Say(waiting)
		}},
		{"it has asked the person for something", current, func(s *scene) {
			s.Prompt("Test the login.")
			s.Say("Could you start the database?\n\n```\nmake db\n```\n\nOnce it is up, I'll run the test.")
		}},
		{"the tasks follow from the job", current, func(s *scene) {
			s.Prompt("Build it, then test and ship it.")
			s.Bash("make", ingesttest.Background())
			listTasks(s.Session, ingesttest.InProgress, ingesttest.Pending, ingesttest.Pending)
			s.Say(waiting)
		}},
	})
}
