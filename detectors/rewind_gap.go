package detectors

import (
	"cmp"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

// RewindGap finds the changes that /rewind cannot restore.
var RewindGap = &Detector{
	Name:     "rewind-gap",
	Severity: Medium,
	Title:    "a change that /rewind cannot restore",
	Signal: "Bash or a subagent changed a project file before the main thread's Edit or Write had made the client back it " +
		"up. /rewind reports success and leaves the file as it is. The client's own list of changed files is used where it " +
		"wrote one; otherwise the command is analysed, inline Python and Node scripts included. A writer that hides its " +
		"targets, such as `xargs sed -i`, gives one finding with no path. It is low if a commit followed, if the session " +
		"had no checkpoints, if there is no path, or for a scratch file that the edit guard lets through, such as one in `tmp`. " +
		"It is info if hushlint's checkpoint hook saved the file before the call. " +
		"Denied commands, builds and files that were made and removed again are not findings. " +
		"It is only a hint for a stash or reset that a commit followed, and on 1.0 clients, which had no /rewind.",
	Blind: "What a script, a build or an MCP tool changed, unless the client listed it. Sessions that work through " +
		"PowerShell. Whether anyone tried to rewind.",
	Fix:      "Restore it with git, not /rewind. `hushlint hook install --project --edit-guard` sends such edits through Edit.",
	Grouping: BySession,
	Sees:     avoidsPowerShell,
	Run:      findRewindGaps,
}

func findRewindGaps(p *Pass) {
	for _, file := range ChangedFiles(p.Session) {
		if file.Tracked {
			continue
		}
		change := file.Change
		f := Finding{Subject: slashpath.Native(file.Path), Message: describeChange(p, file) + "; /rewind will not undo it"}
		switch {
		case file.isMinor(), change.Version() != 0 && change.Version() < wire.HasRewind:
			f.Confidence = Possible
		case !change.Recorded():
			f.Confidence = Likely
		}
		isScratch := file.Path != "" && p.Session.IsScratch(file.Path)
		switch {
		case isScratch:
			f.Severity = Low
			f.Message += " (a scratch file)"
		case file.Committed:
			f.Severity = Low
			f.Message += " (a commit followed)"
		case !p.Session.Checkpointed:
			f.Severity = Low
			f.Message += " (the session has no checkpoints at all)"
		case file.Path == "":
			f.Severity = Low
		}
		if change.ByShell() {
			f.Evidence = change.Call().Subject()
		}
		if isScratch { // which the guard lets through, and git seldom holds
			f.Fix = "Nothing, if it really is scratch. Keep what matters under another name, in git."
		} else if !change.ByShell() {
			f.Fix = "Restore it with git, not /rewind. Commit before handing edits to a subagent."
		}
		if change.Restorable() {
			f.Severity, f.Message = Info, describeChange(p, file)+"; /rewind will not undo it, but a checkpoint has it"
			f.Fix = "Nothing. `hushlint restore` brings it back for as long as the checkpoint is kept."
		}
		p.Report(change.Call().Record, f)
	}
}

func describeChange(p *Pass, file ChangedFile) redact.Text {
	change := file.Change
	var actor, verb, object redact.Text = "Bash", "changed", "files that the command does not name"
	if change.Op() == shell.Remove {
		verb = "removed"
	}
	if file.Path != "" {
		object = p.Path(file.Path)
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
