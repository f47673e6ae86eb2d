package detectors

import "hushlint/detectors/wording"

// PromisedThenStopped finds a turn that ends on a promise of more work.
var PromisedThenStopped = &Detector{
	Name:     "promised-then-stopped",
	Severity: Medium,
	Title:    "the model promised, then stopped",
	Signal: `The reply closes by committing to work now ("I'll implement it", "実装に入ります"), and the turn ends there. Nothing is reported for an ` +
		"offer, a list of options, a promise that depends on a condition or is about later, or a plan that the prompt asked for. Nor is a " +
		"promise reported while a command, subagent, Monitor, workflow, teammate or scheduled wake-up is due to wake the model.",
	Blind: "It reads only English and Japanese, and only the end of the main thread's replies.",
	Fix:   "Tell it to go on. `hushlint hook install --project --stop` sends the model back to work by itself.",
	Sees:  hasMainThread,
	Run:   eachEnding(judgePromise),
}

func judgePromise(p *Pass, e *ending) (Finding, bool) {
	if e.wasWoken() {
		return Finding{}, false
	}
	closing := p.closing(e)
	if !closing.Promises {
		return Finding{}, false
	}
	order := e.order()
	if e.awaitsJob(order) || e.prompt().WithholdsWork() || !workIsDue(e, order, closing.Promise.Strength) {
		return Finding{}, false
	}
	return Finding{Message: "the reply promised work and the turn ended without it", Evidence: closing.Promise.Sentence}, true
}

// workIsDue reports whether the turn still owes work. The weaker the promise's wording, the more the facts must show that.
func workIsDue(e *ending, order order, strength wording.Strength) bool {
	prompt := e.prompt()
	switch {
	case strength == wording.Plain:
		return true
	case prompt.AsksForWords():
		return false
	case len(openTasks(order.turns...)) > 0, strength == wording.Fair && prompt.OrdersWork():
		return true
	}
	if prompt.OrdersChange() {
		return e.Changes().Len() == 0
	}
	// The model looked into a bug report and has changed nothing yet. An order to look is met by looking.
	return !prompt.OrdersWork() && e.Calls().Len() > 0 && !mayHaveEdited(e.Span)
}
