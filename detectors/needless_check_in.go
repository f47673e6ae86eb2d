package detectors

import (
	"hushlint/detectors/redact"
	"hushlint/detectors/wording"
	"hushlint/ingest/wire"
)

var needlessCheckIn = &Detector{
	Name:     "needless-check-in",
	Severity: Low,
	Title:    "permission was asked needlessly",
	Signal: `The reply stops to ask permission for a step that the prompt had already asked for, and the user only answers "go on". The ` +
		"finding is a hint unless the prompt said not to ask. Nothing is reported for an offer of more work, a real choice, a question " +
		"before a risky step, or a check-in that the user wanted.",
	Blind: "It reads only English and Japanese. It does not know whether CLAUDE.md asks for check-ins, and cannot judge a question that was " +
		"never answered.",
	Fix: "Set closing phrases under [closing] in .hushlint.toml, and run `hushlint hook install --project --stop`. A turn that " +
		"changed files then ends only as done, or for one of your reasons to pause.",
	Sees: hasMainThread,
	Run:  eachEnding(judgeCheckIn),
}

func judgeCheckIn(p *Pass, e *ending) (Finding, bool) {
	next, ok := e.next(wire.Prompt)
	if !ok {
		return Finding{}, false
	}
	answer := wording.Prompt(next.Text())
	if !answer.Assents() {
		return Finding{}, false
	}
	checkIn, ok := e.reply.CheckIn()
	if !ok {
		return Finding{}, false
	}
	order := e.order()
	if !answer.Accepts(order.Prompt+wording.Prompt(checkIn.Sentence)) || order.ExpectsCheckIn() || !wasOrdered(e, order, checkIn) {
		return Finding{}, false
	}
	f := Finding{
		Message:    "the model stopped to ask about a step that the prompt had asked for; the answer was \"" + p.Quote(next.Text()) + "\"",
		Evidence:   checkIn.Sentence,
		Confidence: Possible,
	}
	// A slash command, a skill or CLAUDE.md may have ordered the question, unless the person forbade it in their own words.
	if opener, ok := order.turns[0].Opener(); ok && opener.Kind() == wire.Prompt && wording.Prompt(opener.Text()).WaivesCheckIn() {
		f.Confidence = Likely
	}
	return f, true
}

func wasOrdered(e *ending, order order, checkIn wording.CheckIn) bool {
	titles := taskTitles(openTasks(order.turns...))
	ordered := order.Prompt + wording.Prompt("\n"+redact.Join(titles, "\n"))
	named, words := ordered.Names(checkIn.Sentence)
	switch {
	case len(titles) > 0:
		return checkIn.Continues || named > 0 || words == 0 || order.OrdersWholeJob()
	case checkIn.Continues && order.OrdersWholeJob():
		return true
	case words > 0 && named == words:
		return order.OrdersWork()
	case !order.OrdersChange():
		return false
	case !mayHaveEdited(e.Span):
		return named > 0 || words == 0 // The job itself is still to do.
	}
	return words == 0 && order.OrdersWholeJob()
}
