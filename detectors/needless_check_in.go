package detectors

import (
	"strings"

	"hushlint/detectors/wording"
	"hushlint/ingest"
)

var needlessCheckIn = &Detector{
	Name:     "needless-check-in",
	Severity: Low,
	Title:    "leave was asked for ordered work",
	Signal: "The reply stops to ask leave for a step that the prompt had ordered, and the user's next words are only \"go on\". " +
		"An offer of more work, a real choice, a question before a risky step and a check-in that the user asked for are not findings.",
	Blind: "A check-in that CLAUDE.md asks for. A question that was never answered. Languages other than English and Japanese.",
	Fix:   "Say in CLAUDE.md that ordered steps need no confirmation, and name the kinds of step that do.",
	Sees:  hasMainThread,
	Run:   eachEnding(judgeCheckIn),
}

func judgeCheckIn(p *Pass, e *ending) (Finding, bool) {
	answer, ok := e.next(ingest.Prompt)
	if !ok || !wording.Prompt(answer.Text()).IsGoAhead() {
		return Finding{}, false
	}
	checkIn, ok := e.reply.CheckIn()
	if !ok {
		return Finding{}, false
	}
	if order := e.order(); order.ExpectsCheckIn() || !wasOrdered(e, order, checkIn) {
		return Finding{}, false
	}
	return Finding{
		Message:  "the turn stopped to ask about a step already ordered; the answer was \"" + p.Quote(answer.Text()) + "\"",
		Evidence: checkIn.Sentence,
	}, true
}

func wasOrdered(e *ending, order order, checkIn wording.CheckIn) bool {
	titles := taskTitles(openTasks(order.turns...))
	tasksOpen := len(titles) > 0
	if checkIn.Continues && (tasksOpen || order.OrdersWholeJob()) {
		return true
	}
	ordered := order.Prompt + wording.Prompt("\n"+strings.Join(titles, "\n"))
	switch words, allOrdered := ordered.Names(checkIn.Sentence); {
	case !allOrdered:
		return false
	case tasksOpen:
		return true
	case words > 0:
		return order.OrdersWork()
	}
	// "Shall I fix it?" names nothing, so it means the job itself unless that is done.
	return order.OrdersChange() && (!mayHaveEdited(e.Span) || order.OrdersWholeJob())
}
