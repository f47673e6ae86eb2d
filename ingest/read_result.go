package ingest

import (
	"slices"
	"strings"

	"hushlint/ingest/shell"
)

// A result is a tool result on its way to becoming a row.
type result struct {
	call    int32
	open    *openCall
	text    string // what the model received
	details string // toolUseResult: it may hold more, and may be absent

	outcome        Outcome
	traits         Traits
	shapes         shell.Shape
	agentID, model string
}

func (r *reader) readResult(block *wireBlock) {
	row, open := r.findCall(block.ToolUseID)
	if open == nil || open.result != noRow {
		return
	}
	res := result{call: row, open: open, details: alias(r.wire.ToolUseResult), outcome: Succeeded}
	if !isPlainOutput(open, block) {
		res.text = r.texts.text(block.Content)
	}
	if block.IsError {
		res.outcome = r.errorOutcome(&res)
	}
	if r.wire.Permission.Decision == "accept" && r.wire.Permission.Source == "user_temporary" {
		res.traits |= ApprovedOnce
		if r.wire.Permission.Breaker == "outsideReadsBlocked" {
			res.traits |= AskedByReadBlock
		}
	}
	if res.outcome != Denied {
		r.readEffects(&res)
		r.readCut(&res)
	}

	t := &r.b.results
	t.outcome.add(uint8(res.outcome))
	t.traits.add(uint8(res.traits))
	t.shapes.add(uint8(res.shapes))
	t.agent.add(res.agentID)
	t.model.add(res.model)
	open.result = t.addFact(r.record())
}

// isPlainOutput spots the commonest and largest results, whose text holds no
// marker of the client's and so need not be decoded.
func isPlainOutput(open *openCall, block *wireBlock) bool {
	raw := alias(block.Content)
	if block.IsError || hasAnyPrefix(raw, `"<`, `"\u003`) {
		return false
	}
	return open.kind == EditTool || open.kind == ReadTool ||
		open.kind == BashTool && !open.background && strings.HasPrefix(raw, `"`) && !strings.Contains(raw, "] ...")
}

// errorOutcome tells a call that ran and failed from one that never ran.
func (r *reader) errorOutcome(res *result) Outcome {
	w := &r.wire
	firstLine, _, _ := strings.Cut(res.text, "\n")
	switch {
	case w.DenialKind == "interrupted" || hasAnyPrefix(res.text, "[Request interrupted", "[Tool call interrupted", "Interrupted by user"):
		return Interrupted
	case w.DenialKind != "" || w.Permission.Decision == "reject" || res.open.hookBlocked:
		return Denied
	case strings.HasPrefix(res.text, "Exit code "):
		return Failed
	case strings.HasPrefix(res.text, "<tool_use_error>"):
		return Errored
	case w.Permission.Decision == "accept":
		return Failed
	case isDenial(firstLine):
		return Denied
	}
	return Errored
}

func isDenial(firstLine string) bool {
	return strings.Contains(firstLine, "requires approval") || strings.Contains(firstLine, "require approval") ||
		hasAnyPrefix(firstLine, "The user doesn't want", "Claude requested permissions", "Permission to use ",
			"Permission for this ", "PreToolUse:", "Auto mode is unavailable")
}

// readEffects notes what a call did to files, tasks and jobs.
func (r *reader) readEffects(res *result) {
	switch res.open.kind {
	case BashTool:
		r.readBash(res)
	case PowerShell, OpaqueTool:
		res.traits |= MayHaveEdited
	case TaskListTool:
		r.readClearedTasks(res)
	}
	if res.outcome != Succeeded {
		return
	}
	calls := &r.b.calls
	switch res.open.kind {
	case ReadTool:
		r.b.reads.add(r.record(), res.call, calls.subject.unsealed(res.call), res.open.limit)
	case SearchTool:
		if path := calls.detail.unsealed(res.call); path != "" {
			r.b.reads.add(r.record(), res.call, path, 0)
		}
	case EditTool:
		change := shell.Change{Path: calls.subject.unsealed(res.call), Op: shell.Modify, Via: shell.Content}
		change.Program = calls.tool.unsealed(res.call)
		if change.Program == "Write" {
			change.Op = shell.Write
		}
		r.b.changes.add(r.record(), res.call, change, true)
	case FetchTool:
		if hasAnyPrefix(res.text, "REDIRECT DETECTED:", "The server returned HTTP ") {
			res.outcome = Failed // the client does not call these errors
		}
	case AgentTool:
		r.readAgent(res)
	case TaskListTool:
		r.readTasks(calls.tool.unsealed(res.call), res)
	case JobTool:
		r.readJobTool(calls.tool.unsealed(res.call), res)
	}
}

func (r *reader) readBash(res *result) {
	if !res.outcome.Ran() {
		res.traits |= MayHaveEdited
		return
	}
	effects, err := r.commands.analyze(r.shell, r.b.calls.subject.unsealed(res.call), shell.Env{Dir: res.open.dir, Home: r.session.Home})
	if err != nil {
		res.traits |= MayHaveEdited
		r.found.RefusedCommands++
	}
	if effects.Opaque {
		res.traits |= MayHaveEdited
	}
	if effects.Commits && res.outcome == Succeeded {
		res.traits |= Committed
	}
	res.shapes = effects.Shapes
	for _, path := range effects.Reads {
		r.b.reads.add(r.record(), res.call, path, 0)
	}

	r.startJob(res, bashJobID(res))
	if strings.Contains(res.details, `Diff"`) { // far quicker than looking the key up past the output
		if changed := listField[string](res.details, "bashEditDiff", "changedFiles"); len(changed) > 0 {
			r.readBashDiff(res, changed, effects.Changes)
			return
		}
	}
	for _, change := range effects.Changes {
		if res.outcome == Succeeded || !change.Last {
			r.b.changes.add(r.record(), res.call, change, false)
		}
	}
}

// bashJobID also finds a command that the client moved to the background by itself.
func bashJobID(res *result) string {
	switch {
	case strings.Contains(res.details, `TaskId"`):
		return field(res.details, "backgroundTaskId")
	case res.open.background:
		return wordAfter(res.text, " ID: ")
	}
	return ""
}

// readBashDiff takes the client's own list of changed files, and from the
// command only what kind of writer changed each.
func (r *reader) readBashDiff(res *result, changed []string, parsed []shell.Change) {
	deleted := listField[string](res.details, "bashEditDiff", "deletedFiles")
	slices.Sort(deleted)
	byPath, unnamed := make(map[string]shell.Change, len(parsed)), shell.Change{Op: shell.Modify, Via: shell.Output}
	for _, change := range parsed {
		byPath[change.Path] = change
		if change.Hidden {
			unnamed = change
		}
	}
	for _, name := range changed {
		path := r.resolve(name)
		change, named := byPath[path]
		if !named {
			change = unnamed
		}
		change.Path, change.Hidden = path, false
		if _, gone := slices.BinarySearch(deleted, name); gone {
			change.Op = shell.Remove
		}
		r.b.changes.add(r.record(), res.call, change, true)
	}
}

func (r *reader) readAgent(res *result) {
	res.model = field(res.details, "resolvedModel")
	if res.agentID = field(res.details, "agentId"); res.agentID == "" {
		res.agentID = wordAfter(res.text[max(strings.LastIndex(res.text, "agentId: "), 0):], "agentId: ")
	}
	r.session.noteAgent(res.agentID, r.b.calls.subject.unsealed(res.call))
	switch {
	case field(res.details, "status") == "async_launched" || strings.HasPrefix(res.text, "Async agent launched"):
		r.startJob(res, res.agentID)
	case field(res.details, "handback") == "withheld" || strings.HasPrefix(strings.TrimSpace(res.text), withheldNotice):
		res.traits |= ReportWithheld
	}
}
