package detectors

import (
	"cmp"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

// RewindGap finds the changes that /rewind cannot restore.
var RewindGap = &Detector{
	Name:     "rewind-gap",
	Severity: Medium,
	Title:    "/rewind cannot undo a change",
	Signal: "Bash or a subagent changed a project file that the client had not backed up, which it does only before the main thread's Edit or " +
		"Write. /rewind then reports success and leaves the file as it is. hushlint uses the client's list of changed files if there is " +
		"one, and otherwise analyses the command, including inline Python and Node scripts. The finding is medium when existing content " +
		"was rewritten and no commit followed. It is low if the client kept no backups in that session, or if the command hides its " +
		"targets, as `xargs sed -i` does. It is info if a commit followed or the checkpoint hook saved the file, and for new files, " +
		"scratch files, moves, removals, formatters and git's own commands. It is a hint for a stash or reset that a commit followed, and " +
		"on 1.0 clients, which had no /rewind. Nothing is reported for denied commands, steps whose output shows that they did nothing, " +
		"builds, or files that were created and removed again.",
	Blind: "It cannot see what a script file, a build or an MCP tool changed, unless the client listed it, and it does not check sessions " +
		"that use PowerShell. When a command overwrites or appends to a file, hushlint knows that the file existed only if the session " +
		"had read it. It cannot tell whether anyone tried to rewind.",
	Fix:      restoreAdvice("SESSION"),
	Grouping: BySession,
	Sees:     avoidsPowerShell,
	Run:      findRewindGaps,
}

// restoreAdvice does not send anyone to git, which would discard their own uncommitted work and has no untracked files.
func restoreAdvice(session redact.Text) redact.Text {
	return "`hushlint restore " + session + "` shows what can be brought back. `hushlint hook install --user --checkpoint` saves the files from now on."
}

func findRewindGaps(p *Pass) {
	for _, file := range ChangedFiles(p.Session) {
		if file.Tracked {
			continue
		}
		change := cmp.Or(file.rewrite, file.Change)
		f := Finding{
			Subject: slashpath.Native(file.Path), Message: describeChange(p, change) + "; /rewind will not undo it",
			Fix: restoreAdvice(units.ShortID(p.Policy.Name(p.Session.ID))),
		}
		switch {
		case file.isMinor(), change.Version() != 0 && change.Version() < wire.HasRewind:
			f.Confidence = Possible
		case !change.Recorded():
			f.Confidence = Likely
		}
		switch {
		case !file.isRewritten():
			f.Severity = Info
			f.Message += whyHarmless(file)
		case !p.Session.HasBackups:
			f.Severity = Low
			f.Message += " (the client kept no backups in this session)"
		case file.Path == "":
			f.Severity = Low
		}
		if change.ByShell() {
			f.Evidence = change.Call().Subject()
		}
		if file.isRewritten() && change.ByShell() && change.Authored() && change.Program() != "git" { // the guard lets all else through
			f.Fix += " `hushlint hook install --project --edit-guard` sends such edits through Edit."
		}
		p.Report(change.Call().Record, f)
	}
}

func whyHarmless(file ChangedFile) redact.Text {
	switch {
	case file.Change.Restorable():
		return ", but a checkpoint has it"
	case file.Path != "" && file.Change.Thread().Session.IsScratch(file.Path):
		return " (a scratch file)"
	case file.Committed:
		return " (a commit followed)"
	}
	return ""
}

func describeChange(p *Pass, change ingest.Change) redact.Text {
	var actor, verb, object redact.Text = "Bash", "changed", "files that the command does not name"
	if change.Op() == shell.Remove {
		verb = "removed"
	}
	if !change.Hidden() {
		object = p.Path(change.Path())
	}
	if change.Thread().IsSubagent() {
		actor = p.Thread(change.Thread())
	}
	return redact.Sprintf("%s %s %s (%s)", actor, verb, object, p.Quote(cmp.Or(change.Program(), "a script")))
}

func avoidsPowerShell(session *ingest.Session) bool {
	for call := range session.Calls().All() {
		if call.Kind() == wire.PowerShell {
			return false
		}
	}
	return true
}
