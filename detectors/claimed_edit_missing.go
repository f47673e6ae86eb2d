package detectors

import (
	"hushlint/ingest"
	"hushlint/ingest/steps"
	"hushlint/ingest/wire"
)

// ClaimedEditMissing finds a reply that reports an edit which was never made.
var ClaimedEditMissing = &Detector{
	Name:     "claimed-edit-missing",
	Severity: High,
	Title:    "an edit was claimed but not made",
	Signal: "The reply says that a file was changed, but the write to that file, by the model or a subagent, was refused or failed and was " +
		"not repeated. The finding is medium if the reply claims some edit, but the turn only read files or failed to change them. It is " +
		"a hint for a long reply in a turn that tried no edit. Nothing is reported for a recap of earlier work, or if a script, an MCP " +
		"tool or a subagent whose transcript is missing may have made the edit.",
	Blind: "It reads only English and Japanese. It misses a turn that made some of the claimed edits and never tried the others, a command " +
		"that ran but changed nothing (such as a `sed` that matched no line), and a subagent's claim that its parent did not repeat.",
	Fix:  "Check `git diff` and ask for the edit again. `hushlint hook install --project --stop` catches this as the turn ends.",
	Sees: func(s *ingest.Session) bool { return hasMainThread(s) && avoidsPowerShell(s) },
	Run:  eachFinalReply(judgeEditClaim),
}

// A reply of more bytes than this, in a turn that tried no edit, is an analysis or a proposal. Its past tenses tell of the code.
const longestBareClaim = 800

func judgeEditClaim(p *Pass, e *ending) (Finding, bool) {
	// A failed write makes a claim false already, whether or not the turn went on.
	lost := lostWrites(e.Turn)
	for _, write := range lost {
		if sentence, ok := claimOfWrite(e, write); ok {
			return Finding{Message: "the reply claims an edit, but " + p.Call(write) + " did not go through", Evidence: sentence}, true
		}
	}
	// A turn in which a job ended may report on work done elsewhere.
	if e.Jobs().Len() > 0 || mayHaveEdited(e.Span) {
		return Finding{}, false
	}
	f, ok := Finding{Severity: Medium, Message: "the reply claims an edit, but nothing in the turn changed a file"}, false
	if len(lost) > 0 {
		claim, claims := e.reply.EditClaim()
		f.Message += ": " + p.Call(lost[0]) + " did not go through"
		f.Evidence, ok = claim.Sentence, claims && (!claim.Faint || !e.prompt().AsksForWords())
	} else if e.Ended() {
		f.Evidence, ok = claimWithoutAttempt(e)
		if len(e.reply) > longestBareClaim {
			f.Confidence = Possible
		}
	}
	return f, ok && onlyLooked(e.Span)
}

// onlyLooked reports that no command can have changed something other than a file: a server, the git index or an issue.
func onlyLooked(span ingest.Span) bool {
	for call := range span.Calls().All() {
		if call.Kind() == wire.BashTool && call.Outcome() != wire.Denied && steps.Of(call.Subject()).All != 0 {
			return false
		}
	}
	return true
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
	// Text that the reply shows may itself be the work.
	return claim.Sentence, claim.NamesFile || ordered && !claim.Shown && (lookedAtFiles || e.Calls().Len() == 0)
}

// hasNothingToRecap reports that a prompt began the turn, and that no earlier turn changed a file.
func hasNothingToRecap(e *ending) bool {
	opener, ok := e.Opener()
	return ok && opener.Kind() != wire.Notification && opener.Earlier().Changes().Len() == 0
}
