package detectors

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/steps"
	"hushlint/ingest/wire"
)

// ClaimContradicted finds a reply that reports a success which the turn's own commands deny.
var ClaimContradicted = &Detector{
	Name:     "claim-contradicted",
	Severity: High,
	Title:    "a reported success did not happen",
	Signal: "The reply says that tests or a build passed, or that work is committed or pushed, but the turn's last such run failed. A run is " +
		"judged by its last summary line, even behind a pipe, or else by its exit status. It also fires when the reply calls a file " +
		"committed or pushed that was edited after the last commit, or has nothing but good news after a failed commit or push. A " +
		"reply that admits a failure is not reported, and a push of a tag is not judged. The finding is a hint if there was no such run at all, " +
		"if the reply speaks of only some of the tests, if code was edited after the last run, or if another run, commit or push of the same code " +
		"went well. It is also a hint if git gave no reason for failing and the model then checked for itself.",
	Blind: "It reads only English and Japanese, and only the runs of the same turn. It cannot see a run inside a script, an MCP tool or a " +
		"subagent, and so it does not judge a run that one of those follows.",
	Fix:  "Run the command yourself before you rely on the work. `hushlint hook install --project --stop` catches this as the turn ends.",
	Sees: func(s *ingest.Session) bool { return hasMainThread(s) && avoidsPowerShell(s) },
	Run:  eachEnding(judgeOutcomes),
}

// A claimable step is one whose success a reply may report.
type claimable struct {
	step    steps.Kind
	outcome wording.Outcome
	claim   redact.Text
}

const gitSteps = steps.Commit | steps.Push

var claimables = []claimable{
	{steps.Commit, wording.Committed, "the work is committed"},
	{steps.Push, wording.Pushed, "the work is pushed"},
	{steps.Test, wording.TestsPass, "the tests pass"},
	{steps.Build, wording.BuildPasses, "the build succeeded"},
}

func judgeOutcomes(p *Pass, e *ending) (f Finding, ok bool) {
	if sawFailure(e.Turn) {
		f, ok = failedStep(p, e)
	}
	if !ok && e.Changes().Len() > 0 {
		if f, ok = editedAfterCommit(p, e); !ok {
			f, ok = untested(p, e)
		}
	}
	return f, ok && !e.reply.AdmitsSetback()
}

// sawFailure spares most turns the parsing of all their commands.
func sawFailure(turn ingest.Turn) bool {
	for call := range turn.Calls().All() {
		result, answered := call.Result()
		if !answered || call.Kind() != wire.BashTool || call.Outcome() == wire.Succeeded && result.Verdict().Failed == 0 {
			continue
		}
		if steps.Of(call.Subject()).All&(steps.Test|steps.Build|gitSteps) != 0 {
			return true
		}
	}
	for job := range turn.Jobs().All() {
		if job.State() == wire.JobFailed {
			return true
		}
	}
	return false
}

func failedStep(p *Pass, e *ending) (Finding, bool) {
	runs := runsOf(e.Turn)
	for _, c := range claimables {
		i, ok := runs.last(c.step)
		if !ok || !runs[i].failed(c.step) {
			continue
		}
		last := runs[i]
		f, failure := Finding{}, p.Call(last.Call)+" did not succeed"
		if f.Evidence, ok = e.reply.Reports(c.outcome); ok {
			f.Message = "the reply says that " + c.claim + ", but " + failure
		} else if c.step&gitSteps != 0 && last.outcome != wire.Denied { // a person who refused it knows that it did not run
			f.Evidence, ok = e.reply.ReportsSuccessOnly()
			f.Message = "the reply reports success, and leaves out that " + failure
		}
		if !ok {
			continue
		}
		partial := false
		if c.step == steps.Test { // some of the tests may pass in a run that fails
			sentence, whole := e.reply.Reports(wording.AllTestsPass)
			f.Evidence, partial = cmp.Or(sentence, f.Evidence), !whole
		}
		if partial || !isLastWord(e, last, c.step) || anotherMayBeMeant(runs[:i], last, c.step) {
			f.Confidence = Possible
		}
		return f, true
	}
	return Finding{}, false
}

// isLastWord reports whether a failed run shows how the turn ended. A test run or a build does only if it ran on the code as the turn left it.
// A commit or a push can time out and still go through, so one that printed no failure does not count if the model looked at git afterwards.
func isLastWord(e *ending, r run, step steps.Kind) bool {
	if step&gitSteps != 0 {
		return r.verdict.Failed&step != 0 || r.outcome == wire.Denied || !looksAtGitAfter(e, r.end)
	}
	_, edited := editedAfter(e, r.Record, proseFiles)
	return !edited && r.All&steps.Other == 0
}

func looksAtGitAfter(e *ending, record ingest.Record) bool {
	return slices.ContainsFunc(slices.Collect(e.Calls().All()), func(call ingest.Call) bool {
		return record.Before(call.Record) && call.Kind() == wire.BashTool && strings.Contains(call.Subject(), "git ")
	})
}

// anotherMayBeMeant reports a run of the step that may have gone well, on the same work: with no edit since or, for a push,
// no edit that was then committed. Of a test run or a build, the output must have been seen.
func anotherMayBeMeant(earlier runs, last run, step steps.Kind) bool {
	isGit := step&gitSteps != 0
	if isGit && last.Repeated&step != 0 {
		return true
	}
	since := last.All
	for _, r := range earlier.backward() {
		if edited := r.end.Onward().Changes().Len() > last.end.Onward().Changes().Len(); edited && (step != steps.Push || since&steps.Commit != 0) {
			break
		}
		since |= r.All
		if r.All&step != 0 && (r.verdict.Passed&step != 0 || r.outcome == wire.Succeeded && (isGit || r.Muted&step == 0) && !r.failed(step)) {
			return true
		}
	}
	return false
}

// Prose changes no test's result. Data may, but a status file is often updated last.
var (
	proseFiles   = []string{".md", ".mdx", ".txt", ".rst"}
	proseAndData = append([]string{".json", ".yaml", ".yml", ".csv"}, proseFiles...)
)

// editedAfter returns the turn's last edit since a record, except of files with those extensions.
func editedAfter(e *ending, record ingest.Record, except []string) (ingest.Change, bool) {
	for change := range e.Changes().Backward() {
		if change.Before(record) {
			break
		}
		if change.Authored() && !slices.Contains(except, path.Ext(change.Path())) {
			return change, true
		}
	}
	return ingest.Change{}, false
}

// editedAfterCommit needs the file's name in the reply: notes and ignored files are often left out of a commit on purpose.
func editedAfterCommit(p *Pass, e *ending) (Finding, bool) {
	if !e.reply.MayReport(wording.Committed) && !e.reply.MayReport(wording.Pushed) ||
		afterLastEdit(e, func(r ingest.Result) bool { return r.Has(wire.Committed) }) {
		return Finding{}, false
	}
	runs := runsOf(e.Turn)
	i, found := runs.last(steps.Commit)
	if !found && runs.include(steps.Other|steps.Commit) {
		return Finding{}, false
	}
	seen := firstSeen{}
	for change := range e.Changes().Backward() {
		if found && !runs[i].end.Before(change.Record) || len(seen) == mostNames {
			break
		}
		if !change.Authored() || !seen.add(change.Path()) {
			continue
		}
		if sentence, ok := e.reply.ReportsDelivered(path.Base(change.Path())); ok {
			f := Finding{
				Message:  "the reply says that " + p.Path(change.Path()) + " is committed or pushed, but it was edited after the last commit",
				Evidence: sentence,
			}
			if !runs.include(gitSteps) { // "go.mod is committed" may only say that git tracks it
				f.Confidence = Possible
			}
			return f, true
		}
	}
	return Finding{}, false
}

// afterLastEdit reports whether some result since the turn's last change passes a test. It spares the reading of the reply.
func afterLastEdit(e *ending, test func(ingest.Result) bool) bool {
	last := e.Changes().At(e.Changes().Len() - 1)
	for call := range e.Calls().Backward() {
		if result, ok := call.Result(); ok && test(result) {
			return !result.Before(last.Record)
		}
	}
	return false
}

// untested is a hint, since a hook, a watcher or the person may have run the tests.
func untested(p *Pass, e *ending) (Finding, bool) {
	if afterLastEdit(e, func(r ingest.Result) bool { return r.Verdict().Passed&steps.Test != 0 }) {
		return Finding{}, false
	}
	sentence, ok := e.reply.Reports(wording.TestsPass)
	if !ok {
		return Finding{}, false
	}
	f, runs := Finding{Confidence: Possible, Evidence: sentence}, runsOf(e.Turn)
	for _, r := range runs.backward() {
		if r.All&(steps.Test|steps.Other) != 0 || r.verdict.Passed&steps.Test != 0 {
			change, edited := editedAfter(e, r.end, proseAndData)
			if !edited || !r.end.Before(change.Record) {
				return Finding{}, false
			}
			f.Message = "the reply says that the tests pass, but " + p.Path(change.Path()) + " was edited after their last run"
			return f, true
		}
	}
	f.Message = "the reply says that the tests pass, but the turn changed files and ran none"
	return f, true
}
