package ingest

import "cmp"

// HookOutcome says how a hook run ended.
type HookOutcome uint8

// The outcomes of a hook run.
const (
	HookPassed      HookOutcome = iota // it ran to the end and did not block
	HookBlocked                        // it blocked on purpose
	HookCrashed                        // it could not start, exited non-zero or printed bad JSON
	HookTimedOut                       // the client gave up on it
	HookCancelled                      // a timeout or a person's Esc; older clients do not say which
	HookInterrupted                    // a person pressed Esc
	HookDenyLost                       // it printed a deny that the client did not take as one
)

// PreToolUse is the event of the hooks that can stop a call.
const PreToolUse = "PreToolUse"

// A hookRun is a run as the client reported it, before it becomes a row.
type hookRun struct {
	event, name, command, output string
	outcome                      HookOutcome
	exitCode, call               int32
}

type hookTable struct {
	factTable
	event, name, command, output *textColumn
	outcome                      *column[uint8]
	exitCode, call               *column[int32]
}

func (t *hookTable) declare() {
	t.declareRecord()
	t.event = t.text("event")
	t.name = t.text("name")
	t.command = t.text("command")
	t.output = t.text("output")
	t.outcome = t.enum("outcome")
	t.exitCode = t.int32("exit_code")
	t.call = t.int32("call")
}

func (t *hookTable) add(record int32, run hookRun) int32 {
	t.event.add(run.event)
	t.name.add(run.name)
	t.command.add(run.command)
	t.output.add(run.output)
	t.outcome.add(uint8(run.outcome))
	t.exitCode.add(run.exitCode)
	t.call.add(run.call)
	return t.addFact(record)
}

// A Hook is one run of a hook. A run that passes in silence leaves no record.
type Hook struct{ fact }

// Event is the moment the hook ran at, such as PreToolUse or Stop.
func (h Hook) Event() string { return h.b.hooks.event.at(h.row) }

// Name is the hook's command, or the client's name for it ("PostToolUse:Edit").
func (h Hook) Name() string { return cmp.Or(h.b.hooks.command.at(h.row), h.b.hooks.name.at(h.row)) }

// HasCommand reports whether Name is the hook's own command.
func (h Hook) HasCommand() bool { return h.b.hooks.command.at(h.row) != "" }

// Outcome says how the run ended.
func (h Hook) Outcome() HookOutcome { return HookOutcome(h.b.hooks.outcome.at(h.row)) }

// ExitCode is the hook's exit status, or 0 if there was none.
func (h Hook) ExitCode() int { return int(h.b.hooks.exitCode.at(h.row)) }

// Output is what a failed hook printed.
func (h Hook) Output() string { return h.b.hooks.output.at(h.row) }

// Call is the tool call that the hook ran for, if it ran for one.
func (h Hook) Call() (Call, bool) { return h.b.call(h.b.hooks.call.at(h.row)) }
