package detectors

import (
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var hookSkipped = &Detector{
	Name:     "hook-skipped",
	Severity: Low,
	Title:    "Bash edits skipped an Edit hook",
	Signal: "A hook, such as a formatter or a guard, ran for Edit or Write in this session but never for Bash, and Bash wrote to project " +
		"files. The finding is info if the hook never printed anything about an edit or blocked one.",
	Blind:    "A hook that passes without printing anything leaves no record. `hushlint doctor` finds those in the settings.",
	Fix:      "Add Bash to the hook's matcher, or keep edits out of Bash with `hushlint hook install --project --edit-guard`.",
	Standing: true,
	Sees:     since(wire.RecordsAttachments),
	Run:      findSkippedHooks,
}

func findSkippedHooks(p *Pass) {
	var editHooks []ingest.Hook
	seesBash, acts := firstSeen{}, firstSeen{}
	for hook := range p.Session.Hooks().All() {
		call, ok := hook.Call()
		switch {
		case !ok || !hook.HasCommand():
		case call.Kind() == wire.EditTool:
			editHooks = append(editHooks, hook)
			acts[hook.Name()] = acts[hook.Name()] || hook.Outcome() != wire.HookIdle
		case call.Kind() == wire.BashTool:
			seesBash.add(hook.Name())
		}
	}
	if len(editHooks) == 0 {
		return
	}
	var first ingest.Change
	files := firstSeen{}
	for change := range p.Session.Changes().All() {
		if !change.ByShell() || !change.Authored() || p.Session.IsScratch(change.Path()) {
			continue
		}
		if len(files) == 0 {
			first = change
		}
		files.add(change.Path())
	}
	reported := firstSeen{}
	for _, hook := range editHooks {
		if len(files) > 0 && !seesBash[hook.Name()] && reported.add(hook.Name()) {
			severity := Info
			if acts[hook.Name()] {
				severity = Low
			}
			p.Report(first.Call().Record, Finding{
				Subject:    hook.Name(),
				Severity:   severity,
				Confidence: Likely,
				Message: redact.Sprintf("Bash changed %s without this %s hook, first %s",
					units.Count(len(files), "file"), p.Policy.Name(hook.Event()), p.Path(first.Path())),
				Evidence: first.Call().Subject(),
			})
		}
	}
}
