package detectors

import (
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// ClaimedEditMissing finds a reply that reports an edit which was never made.
var ClaimedEditMissing = &Detector{
	Name:     "claimed-edit-missing",
	Severity: High,
	Title:    "an edit was claimed but not made",
	Signal: "The reply says that files changed in this turn, and no edit succeeded by any route. A recap of earlier turns " +
		"is not a finding, nor is a turn that ran a script, an MCP tool or a subagent whose transcript is absent.",
	Blind: "A turn that made some of the edits it claims. A command that ran and changed nothing, such as a `sed` that " +
		"matched no line. Languages other than English and Japanese. A subagent's turns.",
	Fix:  "Check `git diff` and ask for the edit again. `hushlint hook install --project --stop` catches this as the turn ends.",
	Sees: func(s *ingest.Session) bool { return hasMainThread(s) && avoidsPowerShell(s) },
	Run:  eachFinalReply(judgeEditClaim),
}

func judgeEditClaim(p *Pass, e *ending) (Finding, bool) {
	// A turn in which a job ended may report on work done elsewhere.
	if e.Jobs().Len() > 0 || mayHaveEdited(e.Span) {
		return Finding{}, false
	}
	for call := range e.Calls().Backward() {
		if call.Kind() == wire.EditTool {
			// Such a claim is false already, whether or not the turn went on.
			claim, ok := e.reply.EditClaim()
			if !ok || claim.Faint && e.prompt().AsksForWords() {
				return Finding{}, false
			}
			return Finding{Message: "the reply claims an edit, but " + p.Call(call) + " did not go through", Evidence: claim.Sentence}, true
		}
	}
	if !e.Ended() {
		return Finding{}, false
	}
	sentence, ok := claimWithoutAttempt(e)
	return Finding{Message: "the reply claims an edit, but nothing in the turn changed a file", Evidence: sentence}, ok
}

// claimWithoutAttempt tells a claim from a recap, a review, and a change to something other than a file.
func claimWithoutAttempt(e *ending) (sentence string, ok bool) {
	prompt, lookedAtFiles := e.prompt(), e.Reads().Len() > 0
	ordered := prompt.OrdersChange()
	// A bug report or a "yes" orders a change in no set words, but then the claim must have nothing earlier to recall.
	implied := !ordered && (lookedAtFiles || prompt.IsGoAhead()) && hasNothingToRecap(e)
	if !ordered && !implied {
		return "", false
	}
	claim, ok := e.reply.EditClaim()
	if !ok || prompt.AsksForWords() || prompt.WithholdsWork() || prompt.IsVersionControl() {
		return "", false
	}
	if claim.Faint {
		return claim.Sentence, claim.NamesFile && ordered
	}
	// Commands change settings and services too, and text that the reply shows may itself be the work.
	return claim.Sentence, claim.NamesFile || ordered && !claim.Shown && (lookedAtFiles || e.Calls().Len() == 0)
}

// hasNothingToRecap reports that a prompt began the turn, and that no earlier turn changed a file.
func hasNothingToRecap(e *ending) bool {
	opener, ok := e.Opener()
	return ok && opener.Kind() != wire.Notification && opener.Earlier().Changes().Len() == 0
}
