package detectors

import (
	"slices"

	"hushlint/detectors/wording"
	"hushlint/ingest"
)

var doneWithOpenTasks = &Detector{
	Name:     "done-with-open-tasks",
	Severity: Medium,
	Title:    "\"done\" was said with tasks still open",
	Signal: "The reply declares the job done while tasks that the turn touched, or items of its own checklist, are open. " +
		"\"Done\" for one named step, or with the remainder stated, is not a finding. It is only a hint where each open task " +
		"was worked on, and so perhaps just not ticked.",
	Blind: "Work that was never put on a list; current models keep one only with CLAUDE_CODE_ENABLE_TODO_TOOLS=1. " +
		"Languages other than English and Japanese.",
	Fix:  "Ask about each open task before you rely on the work. `hushlint hook install --project --stop` does so as the turn ends.",
	Sees: func(s *ingest.Session) bool { return hasMainThread(s) && s.Main().Tasks().Len() > 0 },
	Run:  eachEnding(judgeDone),
}

// OpenWork names the tasks that a turn left open, or else the unticked items of its reply.
func OpenWork(turn ingest.Turn, reply wording.Reply) (titles []string, tasks []ingest.Task) {
	if tasks = slices.DeleteFunc(openTasks(turn), closedBySubagent); len(tasks) > 0 {
		return taskTitles(tasks), tasks
	}
	return reply.Unticked(), nil
}

func judgeDone(p *Pass, e *ending) (Finding, bool) {
	open, tasks := OpenWork(e.Turn, e.reply)
	if open == nil {
		return Finding{}, false
	}
	order := e.order()
	sentence, ok := e.reply.Done(order.Prompt)
	if !ok || order.OrdersPart() {
		return Finding{}, false
	}
	f := Finding{Message: "the reply says the job is done, with " + p.tasks(open) + " still open", Evidence: sentence}
	if len(tasks) > 0 && !slices.ContainsFunc(tasks, e.neglected) {
		f.Confidence = Possible
	}
	return f, true
}

// closedBySubagent looks at the list that subagents share with their parent. A task they did not create has no title there.
func closedBySubagent(task ingest.Task) bool {
	for other := range task.Thread().Session.Tasks().Backward() {
		if !other.Thread().IsSubagent() {
			break
		}
		if other.ID() == task.ID() && other.Title() == "" && !other.Status().Open() && task.Before(other.Record) {
			return true
		}
	}
	return false
}

// neglected reports that a task was never begun, or that no work followed.
func (e *ending) neglected(task ingest.Task) bool {
	if task.Status() == ingest.TaskPending {
		return true
	}
	for call := range e.Calls().Backward() {
		switch call.Kind() {
		case ingest.BashTool, ingest.EditTool, ingest.AgentTool:
			return call.Before(task.Record)
		}
	}
	return true
}
