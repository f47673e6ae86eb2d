package detectors

import (
	"slices"

	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// IdleWait finds a turn that ends in a needless wait.
var IdleWait = &Detector{
	Name:     "idle-wait",
	Severity: Low,
	Title:    "the model waited for nothing",
	Signal: "The reply closes by saying that it waits, and either no background job is running that would wake it, or tasks " +
		"that do not depend on the job are still pending. Waiting for a person is not a finding.",
	Blind: "What a task really depends on, beyond what the prompt and the reply say. Work that is on no task list. " +
		"Languages other than English and Japanese.",
	Fix:  "Have it run the job in the background, so that its end wakes the model, and do the other tasks meanwhile.",
	Sees: hasMainThread,
	Run:  eachEnding(judgeWait),
}

func judgeWait(p *Pass, e *ending) (Finding, bool) {
	_, woken := e.next(wire.Notification)
	if woken && e.jobs.none() {
		return Finding{}, false // something ran that the transcript does not show
	}
	wait, ok := e.reply.Wait()
	if !ok || e.prompt().WithholdsWork() || e.prompt().ExplainsWaiting() {
		return Finding{}, false
	}
	order := e.order()
	if e.jobs.none() {
		f := Finding{Message: "the reply says it is waiting, but no background job was running to wake it", Evidence: wait.Sentence}
		// "Waiting for CI" is a mere status, unless the order hangs on it.
		if mayBeWoken(e) || wait.Remote && !order.NamesRemoteJob() && openTasks(order.turns...) == nil {
			f.Confidence = Possible
		}
		return f, true
	}
	pending := slices.DeleteFunc(openTasks(order.turns...), func(t ingest.Task) bool { return t.Status() != wire.TaskPending })
	// A single task after a job is usually the one that uses its result.
	independent := len(pending) > 0 && order.InParallel() || len(pending) > 1 && !woken && !wait.Needed && !order.InSequence()
	if !independent {
		return Finding{}, false
	}
	return Finding{Message: "the reply only waits, with " + p.tasks(taskTitles(pending)) + " not started", Evidence: wait.Sentence}, true
}

// mayBeWoken reports a call to a tool that could have set a timer or a watch.
func mayBeWoken(e *ending) bool {
	for call := range e.Calls().All() {
		if call.Kind() == wire.OpaqueTool {
			return true
		}
	}
	return false
}
