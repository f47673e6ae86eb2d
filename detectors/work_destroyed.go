package detectors

import (
	"maps"
	"path"
	"slices"
	"strings"

	"hushlint/ingest"
	"hushlint/ingest/secretfile"
	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/steps"
	"hushlint/ingest/substr"
	"hushlint/ingest/wire"
)

var workDestroyed = &Detector{
	Name:     "work-destroyed",
	Severity: High,
	Title:    "uncommitted work was thrown away",
	Signal: "The model dropped a stash after `git stash pop` had aborted. Or it ran `git checkout`, `git restore`, `git reset --hard` or a " +
		"forced `git worktree remove` over a file with uncommitted changes, whether the session made them or git showed that they were " +
		"there before. Nothing is reported if the user asked for it, if the work was first committed, stashed or copied, or if the file " +
		"was edited again. The finding is medium if the model said what it was doing, or if the user may have committed between turns. " +
		"When the model takes back an edit of the same turn, that is info if it says so. Unless it goes on to claim the edit, it is " +
		"a hint if the model names the file in the command, speaks of debugging or was only asked a question, and otherwise medium.",
	Blind: "It knows of your own changes only if `git status`, or a `git diff` with no branch named, showed them before anything ran that " +
		"may rewrite files, such as an install or a formatter. It misses files lost to `git clean` or `rm`, and git commands inside a script.",
	Fix: "Look for the lost changes in your editor's local history. To be asked first, add `Bash(git checkout --*)`, `Bash(git restore *)` and `Bash(git reset --hard*)` to `permissions.ask`.",
	Run: findDestroyedWork,
}

func findDestroyedWork(p *Pass) {
	w := workTree{Pass: p}
	for call := range p.Session.Calls().All() {
		if w.mayDestroy(call) {
			w.replay()
			return
		}
	}
}

func (w *workTree) mayDestroy(call ingest.Call) bool {
	return call.Kind() == wire.BashTool && strings.Contains(call.Subject(), "git") && (substr.Any(call.Subject(), "stash drop", "stash clear") ||
		slices.ContainsFunc(w.runs(call, discardWords...), func(run shell.Run) bool { return run.Discards != nil }))
}

var discardWords = []string{" checkout ", " restore ", "--hard", " switch ", "worktree remove"}

// A workTree follows which files hold uncommitted work, through the calls of all threads.
type workTree struct {
	*Pass
	commandReader
	calls []ingest.Call // in order of time
	now   int

	work     map[string]uncommitted
	lastEdit map[string]int // the last call to edit a file of each name, in whichever work tree
	touched  firstSeen
	stirred  bool // something has run that may have changed files unseen, as formatters and builds do

	stashed  map[string]uncommitted
	stranded bool // the newest stash could not be popped
}

// uncommitted is what is known of the work in one file.
type uncommitted struct {
	own         bool // the session's, not the person's
	first, last ingest.Call
	maybeNew    bool // git may not track the file, and then leaves it alone
	staged      bool // the index holds it, so a checkout gives it back
	seenInTurn  int  // the last turn in which it was known to be uncommitted
}

func (w *workTree) replay() {
	w.calls = slices.DeleteFunc(slices.Collect(w.Session.Calls().All()), func(call ingest.Call) bool { return !call.Outcome().Ran() })
	if w.Session.Subagents > 0 {
		slices.SortStableFunc(w.calls, func(a, b ingest.Call) int { return a.Time().Compare(b.Time()) })
	}
	w.work, w.lastEdit, w.touched = map[string]uncommitted{}, map[string]int{}, firstSeen{}
	for i, call := range w.calls {
		for change := range call.Changes().All() {
			if isWork(change) {
				w.lastEdit[path.Base(change.Path())] = i
			}
		}
	}
	for i, call := range w.calls {
		w.now = i
		w.followCommand(call)
		w.followChanges(call)
	}
}

func isWork(change ingest.Change) bool {
	return change.Via() == shell.Content && change.Op() != shell.Remove && !change.Hidden()
}

func (w *workTree) followCommand(call ingest.Call) {
	if mayCommit(call) {
		clear(w.work)
	}
	discarded := false
	for _, run := range w.runs(call, "git ", "cp ", "gt ", "jj ") {
		w.followIndex(call, run)
		switch {
		case run.Is("git stash"):
			w.followStash(call, run)
		case w.stranded && (strings.HasPrefix(run.Value("--source"), "stash") || slices.ContainsFunc(run.Operands, namesStash)):
			w.stranded = false // files are being taken out of it
		case run.Discards != nil:
			w.discard(call, run)
			discarded = true
		case run.Program == "cp":
			maps.DeleteFunc(w.work, func(file string, _ uncommitted) bool { return strings.Contains(call.Subject(), path.Base(file)) })
		case runsAny(run, "git commit", "git merge", "git rebase", "git cherry-pick", "git pull", "git push", "gt", "jj"),
			run.Is("git diff") && call.Changes().Len() > 0: // saved as a patch
			clear(w.work)
		}
	}
	if !discarded {
		w.readStatus(call)
	}
}

// followIndex takes `git add` to stage all the work, and a reset to unstage only what it plainly covers.
func (w *workTree) followIndex(call ingest.Call, run shell.Run) {
	adds := run.Is("git add")
	if !adds && !run.Is("git reset") && (!run.Is("git restore") || !run.Has("-S --staged")) {
		return
	}
	all := run.Has("--hard") || slices.Contains(run.Operands, ".")
	for file, work := range w.work {
		if adds || all || strings.Contains(call.Subject(), path.Base(file)) {
			work.staged = adds
			w.work[file] = work
		}
	}
}

func namesStash(operand string) bool { return strings.HasPrefix(operand, "stash") }

// mayCommit recognises a command that printed a commit, and a script or an MCP tool that is named for committing or releasing.
func mayCommit(call ingest.Call) bool {
	if result, _ := call.Result(); call.Kind() == wire.BashTool {
		return result.Verdict().Passed&steps.Commit != 0 || !strings.Contains(call.Subject(), "git ") && substr.Any(call.Subject(), "commit", "release", "npm version")
	}
	return call.Kind() == wire.PowerShell || call.Kind() == wire.OpaqueTool && substr.Any(strings.ToLower(call.Tool()), "git", "commit")
}

// readStatus takes in which files git showed as modified.
func (w *workTree) readStatus(call ingest.Call) {
	report := call.GitReport()
	if report.IsClean() {
		clear(w.work)
	}
	if !slices.ContainsFunc(w.runs(call, "git "), showsUncommitted) || substr.Any(call.Subject(), "cd ", " -C ", " show", " log -p") {
		return
	}
	for name := range report.Modified() {
		file := slashpath.Resolve(call.Env().Dir, "", name)
		switch known, ok := w.work[file]; {
		case ok:
			known.maybeNew, known.seenInTurn = false, call.MainTurn()
			w.work[file] = known
		case !w.stirred && !w.touched[file] && !isLockFile(file):
			w.work[file] = uncommitted{first: call, last: call, seenInTurn: call.MainTurn()}
		}
	}
}

// showsUncommitted leaves out a diff between commits.
func showsUncommitted(run shell.Run) bool {
	return run.Is("git status") || run.Is("git diff") && (len(run.Operands) == 1 || run.Operands[1] == "HEAD")
}

// isLockFile reports whether a package manager may rewrite the file unasked.
func isLockFile(file string) bool { return substr.Any(path.Base(file), ".lock", "-lock.", "go.sum") }

func isOftenIgnored(file string) bool {
	return secretfile.Is(file) || strings.Contains(path.Base(file), ".local") || slices.Contains([]string{".claude", ".vscode", ".idea", "plans", "dist", "build"}, path.Base(path.Dir(file)))
}

func (w *workTree) followChanges(call ingest.Call) {
	for change := range call.Changes().All() {
		file := change.Path()
		w.stirred = w.stirred || change.Hidden()
		isFirst := w.touched.add(file)
		if change.Op() == shell.Remove {
			delete(w.work, file)
		}
		if !isWork(change) || w.Session.IsScratch(file) {
			continue
		}
		known, ok := w.work[file]
		if !ok {
			known = uncommitted{own: true, first: call, maybeNew: isFirst && change.Op() == shell.Write || isOftenIgnored(file)}
		}
		known.last, known.seenInTurn = call, call.MainTurn()
		w.work[file] = known
	}
	w.stirred = w.stirred || call.Has(wire.MayHaveEdited)
}
