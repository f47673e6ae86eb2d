package detectors

import (
	"slices"

	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// DoneWithOpenTasks finds a reply that says done while work is still listed as open.
var DoneWithOpenTasks = &Detector{
	Name:     "done-with-open-tasks",
	Severity: Medium,
	Title:    `"done" was said with tasks open`,
	Signal: "The reply declares the job done, although tasks that the turn touched, or items of the reply's own checklist, are still open. " +
		`Nothing is reported if "done" refers to one named step, or if the reply says what remains. The finding is a hint if every open ` +
		"task was worked on, since they may only not have been ticked off.",
	Blind: "It reads only English and Japanese, and cannot see work that was never put on a list. Current models keep a task list only with " +
		"CLAUDE_CODE_ENABLE_TODO_TOOLS=1. Without one, only the checklists in replies are checked, and the session still counts as " +
		"checked.",
	Fix:  "Ask about each open task before you rely on the work. `hushlint hook install --project --stop` does so as the turn ends.",
	Sees: hasMainThread,
	Run:  eachEnding(judgeDone),
}

// OpenWork names the tasks that a turn left open, or else the unticked items of its reply.
func OpenWork(session *ingest.Session, turn ingest.Turn, reply wording.Reply) []string {
	titles, _ := (&ending{Turn: turn, reply: reply}).openWork(session)
	return titles
}

func (e *ending) openWork(session *ingest.Session) (titles []string, tasks []ingest.Task) {
	if tasks = openTasks(e.Turn); len(tasks) > 0 && e.closed == nil {
		e.closed = closedBySubagents(session)
	}
	if tasks = slices.DeleteFunc(tasks, e.closed.has); len(tasks) > 0 {
		return taskTitles(tasks), tasks
	}
	return e.reply.Unticked(), nil
}

func judgeDone(p *Pass, e *ending) (Finding, bool) {
	open, tasks := e.openWork(p.Session)
	if open == nil {
		return Finding{}, false
	}
	order := e.order()
	sentence, ok := e.reply.Done(order.Prompt)
	if !ok || order.OrdersPart() || order.AsksForWords() && e.Changes().Len() == 0 || e.onlyListed() {
		return Finding{}, false
	}
	f := Finding{Message: "the reply says the job is done, with " + p.tasks(open) + " still open", Evidence: sentence}
	if len(tasks) > 0 && e.workedOn(tasks) {
		f.Confidence = Possible
	}
	return f, true
}

// closedTasks holds, by a task's id, the record that last closed it.
type closedTasks map[string]ingest.Record

// closedBySubagents looks at the list that subagents share with their parent. A task they did not create has no title there.
func closedBySubagents(session *ingest.Session) closedTasks {
	closed := closedTasks{}
	for task := range session.Tasks().All() {
		if task.Thread().IsSubagent() && task.Title() == "" && !task.Status().Open() && !closed.has(task) {
			closed[task.ID()] = task.Record
		}
	}
	return closed
}

// has reports whether the task was closed after this state of it.
func (c closedTasks) has(task ingest.Task) bool {
	closing, ok := c[task.ID()]
	return ok && task.Before(closing)
}

// onlyListed reports that the turn drew up a task list and began nothing, so that the list is what is done.
func (e *ending) onlyListed() bool {
	for task := range e.Tasks().All() {
		if !task.Status().Unbegun() {
			return false
		}
	}
	return e.Tasks().Len() > 0 && !mayHaveEdited(e.Span)
}

// workedOn reports that each of the tasks was begun, and that work followed.
func (e *ending) workedOn(tasks []ingest.Task) bool {
	for call := range e.Calls().Backward() {
		switch call.Kind() {
		case wire.BashTool, wire.EditTool, wire.AgentTool:
			return !slices.ContainsFunc(tasks, func(t ingest.Task) bool { return t.Status().Unbegun() || call.Before(t.Record) })
		}
	}
	return false
}
