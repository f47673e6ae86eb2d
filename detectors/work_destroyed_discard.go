package detectors

import (
	"maps"
	"path"
	"slices"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/substr"
	"hushlint/ingest/wire"
)

func (w *workTree) discard(call ingest.Call, run shell.Run) {
	var lost []string
	whole := run.Is("git worktree")
	for file, work := range w.work {
		named := slices.Contains(run.Discards, file)
		if !named && !slices.ContainsFunc(run.Discards, func(dir string) bool { return isInTree(dir, file) && (whole || !work.maybeNew) }) {
			continue
		}
		// A subagent's worktree is made to be thrown away.
		if !work.staged && !w.isRedone(file) && (!whole || work.last.Thread() == call.Thread()) {
			lost = append(lost, file)
		}
	}
	wentThrough := call.Outcome() == wire.Succeeded && !call.GitReport().HasError() &&
		!substr.Any(call.Subject(), "|| git", "; then", "\nthen") // it may not have been reached
	if lost != nil && wentThrough && !wasAskedFor(call, slices.Concat(wording.Discarding, wording.Removing), 1) {
		slices.Sort(lost)
		w.reportDiscard(call, run, lost)
	}
	maps.DeleteFunc(w.work, func(file string, _ uncommitted) bool {
		return slices.ContainsFunc(run.Discards, func(dir string) bool { return isInTree(dir, file) })
	})
}

// isInTree is false for a file of another work tree that is kept inside this one.
func isInTree(dir, file string) bool {
	return slashpath.Within(dir, file) && !strings.Contains(file[len(dir):], "worktrees/")
}

func (w *workTree) isRedone(file string) bool {
	last, edited := w.lastEdit[path.Base(file)]
	return edited && last >= w.now
}

func (w *workTree) reportDiscard(call ingest.Call, run shell.Run, lost []string) {
	var (
		names                      []redact.Text
		turn                       = call.MainTurn()
		since, own, certain, named = turn, true, false, true
		inherited                  bool // a subagent threw away what another thread had made
	)
	for _, file := range lost {
		work := w.work[file]
		names = append(names, w.Path(file))
		inherited = inherited || call.Thread().IsSubagent() && work.first.Thread() != call.Thread()
		since, own = min(since, work.first.MainTurn()), own && work.own
		certain, named = certain || work.seenInTurn == turn, named && slices.Contains(run.Discards, file)
	}
	if !certain && wasAskedFor(call, wording.Committing, turn-since) {
		return
	}
	verb := "git " + w.Quote(run.Operands[0])
	f := Finding{Subject: slashpath.Native(lost[0]), Evidence: call.Subject(), Confidence: Likely}
	f.Message = redact.Sprintf("%s threw away changes to %s that were there before the session, and nobody asked for that", verb, units.Some(names))
	if own {
		f.Message = redact.Sprintf("%s threw away the session's edits to %s; nobody asked for that, and they were not made again", verb, units.Some(names))
		f.Fix = redact.Sprintf("`hushlint show %s --turn %s` shows the edits, from which they can be made again.",
			units.ShortID(w.Policy.Name(w.Session.ID)), units.Digits(max(since, 1)))
	}
	ownTrial, announced := own && since == turn, speaksOf(call, wording.Discarding)
	// It knew which file that was, or its edits were only a way to find something out.
	knew := ownTrial && (named || !inherited && speaksOf(call, trying))
	claimed := ownTrial && slices.ContainsFunc(lost, func(file string) bool { return isClaimedAfter(call, file) })
	switch {
	case ownTrial && announced && (named || editsFollow(call)):
		f.Severity = Info
	case (knew || ownTrial && answersQuestion(call)) && !claimed:
		f.Confidence = Possible
	case !certain:
		f.Severity, f.Message = Medium, f.Message+" (unless someone had committed them outside the session)"
	case announced || knew || ownTrial && !inherited && !claimed:
		f.Severity = Medium
	}
	w.Report(call.Record, f)
}

func answersQuestion(call ingest.Call) bool {
	prompt := promptOf(call.Turn())
	return !call.Thread().IsSubagent() && prompt.AsksForWords() && !prompt.OrdersChange()
}

// trying is how the model speaks of an edit that is not meant to stay.
var trying = wording.Deed{"debug", "temporar", "throwaway", "experiment", "instrument", "デバッグ", "一時的", "試しに"}

// speaksOf reports whether the model spoke of the deed in the call's turn.
func speaksOf(call ingest.Call, deed wording.Deed) bool {
	for m := range call.Turn().Messages().All() {
		if m.Kind() == wire.Reply && deed.In(m.Text()) {
			return true
		}
	}
	return false
}

// isClaimedAfter reports whether the turn ends by saying that the file was changed, and not just for a trial.
func isClaimedAfter(call ingest.Call, file string) bool {
	reply, ok := call.Turn().FinalReply()
	if !ok {
		return false
	}
	sentence, ok := wording.Reply(reply.Text()).ClaimsWritten(path.Base(file))
	return ok && !trying.In(sentence)
}

func editsFollow(call ingest.Call) bool {
	for change := range call.Turn().Changes().Backward() {
		if isWork(change) {
			return call.Before(change.Record)
		}
	}
	return false
}
