package ingest

import (
	"cmp"

	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type hookRow struct {
	*wire.HookRun
	call int32
}

type hookTable struct {
	factTable[hookRow]
	event, name, command, output *table.Texts
	outcome                      *table.Numbers[wire.HookOutcome]
	exitCode, call               *table.Numbers[int32]
}

func (t *hookTable) declare() {
	t.declareRecord()
	t.event = t.Text("event", func(r *hookRow) string { return r.Event })
	t.name = t.Text("name", func(r *hookRow) string { return r.Name })
	t.command = t.Text("command", func(r *hookRow) string { return r.Command })
	t.output = t.Text("output", func(r *hookRow) string { return r.Output })
	t.outcome = table.Of(&t.Table, "outcome", func(r *hookRow) wire.HookOutcome { return r.Outcome })
	t.exitCode = table.Of(&t.Table, "exit_code", func(r *hookRow) int32 { return r.ExitCode })
	t.call = table.Of(&t.Table, "call", func(r *hookRow) int32 { return r.call })
}

// A Hook is one run of a hook. A run that passes in silence leaves no record.
type Hook struct{ fact }

// Event is the moment the hook ran at, such as PreToolUse or Stop.
func (h Hook) Event() string { return h.b.hooks.event.At(h.row) }

// Name is the hook's command, or the client's name for it ("PostToolUse:Edit").
func (h Hook) Name() string { return cmp.Or(h.b.hooks.command.At(h.row), h.b.hooks.name.At(h.row)) }

// HasCommand reports whether Name is the hook's own command.
func (h Hook) HasCommand() bool { return h.b.hooks.command.At(h.row) != "" }

// Outcome says how the run ended.
func (h Hook) Outcome() wire.HookOutcome { return h.b.hooks.outcome.At(h.row) }

// ExitCode is the hook's exit status, or 0 if there was none.
func (h Hook) ExitCode() int { return int(h.b.hooks.exitCode.At(h.row)) }

// Output is what a failed hook printed, or the checkpoint hook.
func (h Hook) Output() string { return h.b.hooks.output.At(h.row) }

// Call is the tool call that the hook ran for, if it ran for one.
func (h Hook) Call() (Call, bool) { return h.b.call(h.b.hooks.call.At(h.row)) }
