package detectors

import (
	"strings"
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestDoneWithOpenTasks(t *testing.T) {
	const order, done = "Add paging and document it.", "All done."
	check(t, DoneWithOpenTasks, []scenario{
		{"a task was never begun", current, func(s *scene) {
			s.Prompt(order)
			code := s.CreateTask("Add paging")
			s.CreateTask("Document it")
			s.Edit("list.go")
			s.UpdateTask(code, ingesttest.Completed)
			s.want(s.Say(done), "", Medium, Likely).saying(`"Document it" still open`, done)
		}},
		{"a pasted plan's own words do not limit the order", current, func(s *scene) {
			steps := strings.Repeat("Change the pager.\n", 20)
			s.Prompt("Implement the following plan:\n" + steps + "Keep the old flag for now.\n" + steps)
			listTasks(s.Session, ingesttest.Completed, ingesttest.Pending)
			s.want(s.Say(done), "", Medium, Likely)
		}},
		{"its own checklist is open", current, func(s *scene) {
			s.Prompt(order)
			s.want(s.Say(done+"\n\n- [x] Paging\n- [ ] Docs"), "", Medium, Likely).saying(`"Docs"`)
		}},
		{"a task that was worked on may only lack its tick", current, func(s *scene) {
			s.Prompt(order)
			s.UpdateTask(s.CreateTask("Add paging"), ingesttest.InProgress)
			s.Edit("list.go")
			s.want(s.Say(done), "", Medium, Possible)
		}},
		{"the task was deleted", current, func(s *scene) {
			s.Prompt(order)
			s.UpdateTask(s.CreateTask("Document it"), ingesttest.Deleted)
			s.Say(done)
		}},
		{"a subagent completed it", current, func(s *scene) {
			s.Prompt(order)
			task := s.CreateTask("Document it")
			agent := s.Agent("general-purpose", "Do the task.")
			agent.Call("TaskUpdate", ingesttest.Input{"taskId": task, "status": "completed"})
			agent.Report("Documented.")
			s.Say(done)
		}},
		{"the client had cleared the list", current, func(s *scene) {
			s.Prompt(order)
			task := s.CreateTask("Add paging")
			s.CreateTask("Document it")
			s.Call("TaskUpdate", ingesttest.Input{"taskId": task, "status": "completed"}, ingesttest.Output("Task not found"))
			s.Say(done)
		}},
		{"the open tasks are an earlier turn's", current, func(s *scene) {
			s.Prompt("Plan the work.")
			listTasks(s.Session, ingesttest.Pending)
			s.Say("Planned.")
			s.Prompt("Fix the typo.")
			s.Edit("README.md")
			s.Say(done)
		}},
		{"there is no list", current, func(s *scene) {
			s.Prompt(order)
			s.Say(done)
		}},
	})
}
