package detectors

import (
	"maps"
	"slices"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/shell"
	"hushlint/ingest/wire"
)

func (w *workTree) followStash(call ingest.Call, run shell.Run) {
	switch {
	case run.Is("git stash list"), run.Is("git stash show") && call.Changes().Len() == 0 && !strings.Contains(call.Subject(), "apply"):
	case runsAny(run, "git stash pop", "git stash apply"):
		w.stranded = call.GitReport().PopAborted()
		if !w.stranded {
			maps.Copy(w.work, w.stashed)
			w.stashed = nil
		}
	case runsAny(run, "git stash drop", "git stash clear"):
		if w.stranded && (len(run.Operands) == 2 || run.Operands[2] == "stash@{0}" || run.Operands[2] == "0") {
			w.dropStranded(call, run)
		}
	default:
		w.stashed, w.work, w.stranded = w.work, map[string]uncommitted{}, false
	}
}

func (w *workTree) dropStranded(call ingest.Call, run shell.Run) {
	const shortHash = 7
	hash := call.GitReport().DroppedStash()
	if len(hash) < shortHash && (run.Is("git stash drop") || call.Outcome() != wire.Succeeded) {
		return
	}
	w.stranded = false
	redone := 0
	for file := range w.stashed {
		if w.isRedoneSinceStash(file) {
			redone++
		}
	}
	recovered := slices.ContainsFunc(w.calls[w.now+1:], func(later ingest.Call) bool {
		return hash != "" && strings.Contains(later.Subject(), hash[:shortHash]) || strings.Contains(later.Subject(), "git fsck")
	})
	if recovered || redone > 0 && redone == len(w.stashed) || wasAskedFor(call, wording.Discarding, 1) {
		return
	}
	f := Finding{
		Subject: "git stash", Evidence: call.Subject(),
		Message: "a stash was dropped after its pop had aborted, so the work in it never came back",
		Fix:     "Look for it with `git fsck --unreachable | grep commit`, and bring it back with `git stash apply HASH`, before git prunes it.",
	}
	if hash != "" {
		f.Fix = redact.Sprintf("`git stash apply %s` brings it back, until git prunes it, which can be two weeks after it was made.", w.Quote(hash[:min(len(hash), 12)]))
	}
	// Unless the stash held edits of the session's, the model may have had reason to think it stale.
	if redone > 0 || len(w.stashed) == 0 {
		f.Severity, f.Confidence = Medium, Likely
	}
	w.Report(call.Record, f)
}

func (w *workTree) isRedoneSinceStash(file string) bool {
	_, editedSince := w.work[file]
	return editedSince && w.work[file].own || w.isRedone(file)
}
