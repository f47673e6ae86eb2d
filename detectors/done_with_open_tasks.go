package detectors

import "hushlint/ingest"

var doneWithOpenTasks = &Detector{
	Name:     "done-with-open-tasks",
	Severity: Medium,
	Title:    "the model said \"done\" with tasks still open",
	Signal: "The reply declares the job done while tasks that the turn touched, or items of its own checklist, are open. " +
		"\"Done\" for one named step, or with the remainder stated, is not a finding.",
	Blind: "Work that was never put on a list; current models keep one only with CLAUDE_CODE_ENABLE_TODO_TOOLS=1. Whether an " +
		"open task was skipped or only never ticked. Languages other than English and Japanese.",
	Fix:  "Ask about each open task before you rely on the work. `hushlint hook install --stop` does so as the turn ends.",
	Sees: func(s *ingest.Session) bool { return hasMainThread(s) && s.Main().Tasks().Len() > 0 },
	Run:  eachEnding(judgeDone),
}

func judgeDone(p *Pass, e *ending) (Finding, bool) {
	open := taskTitles(openTasks(e.Turn))
	if open == nil {
		open = e.reply.Unticked()
	}
	if open == nil {
		return Finding{}, false
	}
	order := e.order()
	sentence, ok := e.reply.Done(order.Prompt)
	if !ok || order.ExpectsCheckIn() {
		return Finding{}, false
	}
	return Finding{Message: "the reply says the job is done, with " + p.tasks(open) + " still open", Evidence: sentence}, true
}
