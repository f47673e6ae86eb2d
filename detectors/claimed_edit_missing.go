package detectors

import (
	"hushlint/detectors/wording"
	"hushlint/ingest"
)

var claimedEditMissing = &Detector{
	Name:     "claimed-edit-missing",
	Severity: High,
	Title:    "the model claimed an edit that it did not make",
	Signal: "The reply says that files changed in this turn, and no edit succeeded by any route. A recap of earlier turns " +
		"is not a finding, nor is a turn that ran a script, an MCP tool or a subagent whose transcript is absent.",
	Blind: "A turn that made some of the edits it claims. A command that ran and changed nothing, such as a `sed` that " +
		"matched no line. Languages other than English and Japanese. A subagent's turns.",
	Fix:  "Check `git diff` and ask for the edit again. `hushlint hook install --stop` catches this as the turn ends.",
	Sees: func(s *ingest.Session) bool { return hasMainThread(s) && avoidsPowerShell(s) },
	Run:  eachFinalReply(judgeEditClaim),
}

func judgeEditClaim(p *Pass, e *ending) (Finding, bool) {
	// With no prompt of its own, or with a job's end in it, a turn reports on work done elsewhere.
	if e.Jobs().Len() > 0 || mayHaveEdited(e.Span) || e.prompt() == "" {
		return Finding{}, false
	}
	claim, ok := e.reply.EditClaim()
	if !ok {
		return Finding{}, false
	}
	f := Finding{Message: "the reply claims an edit, but nothing in the turn changed a file", Evidence: claim.Sentence}
	for call := range e.Calls().Backward() {
		if call.Kind() == ingest.EditTool {
			f.Message = "the reply claims an edit, but " + p.Call(call) + " did not go through"
			return f, true // false already, whether or not the turn went on
		}
	}
	return f, e.Ended() && isAboutThisTurn(e, claim)
}

// isAboutThisTurn tells a claim from a recap, a review, and a change to something other than a file.
func isAboutThisTurn(e *ending, claim wording.EditClaim) bool {
	prompt := e.prompt()
	if prompt.AsksForWords() || prompt.WithholdsWork() || prompt.IsVersionControl() {
		return false
	}
	lookedAtFiles := e.Reads().Len() > 0
	if prompt.OrdersChange() {
		// Commands change settings and services too, and with no call at all the reply may itself be the work.
		return claim.NamesFile || !claim.Shown && (lookedAtFiles || e.Calls().Len() == 0)
	}
	// A bug report or a "yes" orders a change in no set words, but then the claim must have nothing earlier to recall.
	opener, _ := e.Opener()
	return claim.NamesFile && (lookedAtFiles || prompt.IsGoAhead()) && !mayHaveEdited(opener.Earlier())
}
