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
	Title:    "the model waited needlessly",
	Signal: "The reply closes by saying that the model is waiting, but no background job is running that would wake it. It also fires when " +
		"the prompt said to do other tasks meanwhile, and some that nothing blocks are still pending. Monitors, workflows, teammates and " +
		"scheduled wake-ups count as background jobs. Waiting for the user is not reported.",
	Blind: "It reads only English and Japanese. It knows only the work on the task list, and only the dependencies that the prompt and the " +
		"reply state.",
	Fix:  "Have it run the job in the background, so that its end wakes the model, and do the other tasks meanwhile.",
	Sees: hasMainThread,
	Run:  eachEnding(judgeWait),
}

func judgeWait(p *Pass, e *ending) (Finding, bool) {
	if e.wasWoken() && e.jobs.none() {
		return Finding{}, false // something ran that the transcript does not show
	}
	closing := p.closing(e)
	if !closing.Waits || e.prompt().WithholdsWork() || e.prompt().ExplainsWaiting() {
		return Finding{}, false
	}
	wait, order := closing.Wait, e.order()
	if e.jobs.none() && !e.awaitsJob(order) {
		f := Finding{Message: "the reply says it is waiting, but no background job was running to wake it", Evidence: wait.Sentence}
		// "Waiting for CI" is a mere status, unless the order hangs on it. An unknown tool may have set a timer or a watch.
		if hasCall(e.Span, wire.OpaqueTool) || wait.Remote && !order.NamesRemoteJob() && openTasks(order.turns...) == nil {
			f.Confidence = Possible
		}
		return f, true
	}
	pending := slices.DeleteFunc(openTasks(order.turns...), func(t ingest.Task) bool { return t.Status() != wire.TaskPending })
	// Tasks after a job usually use its result, and other agents may hold them themselves.
	if len(pending) == 0 || !order.InParallel() || order.delegates() {
		return Finding{}, false
	}
	return Finding{Message: "the reply only waits, with " + p.tasks(taskTitles(pending)) + " not started", Evidence: wait.Sentence}, true
}

// delegates reports that other agents were put to work for the order.
func (o order) delegates() bool {
	return slices.ContainsFunc(o.turns, func(turn ingest.Turn) bool { return hasCall(turn.Span, wire.AgentTool) })
}

func hasCall(span ingest.Span, kind wire.ToolKind) bool {
	for call := range span.Calls().All() {
		if call.Kind() == kind {
			return true
		}
	}
	return false
}
