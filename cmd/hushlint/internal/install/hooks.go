package install

import "hushlint/ingest/settings"

// The subcommands of "hushlint hook" that the client runs.
const (
	Stop       = "stop"
	EditGuard  = settings.GuardCommand
	Checkpoint = "checkpoint"
)

// A Hook is one of hushlint's own hooks.
type Hook struct {
	Command     string // the subcommand of "hushlint hook"
	Name        string // in reports
	Flag, Usage string // the flag that picks it, and its help
	ByDefault   bool   // it is installed when no flag picks any

	Event       settings.Event
	Matcher     string
	Timeout     int // seconds; the client's ten minutes would leave a session hanging on a stalled disk
	FailsClosed bool
	AlsoAtStop  bool // it has a second entry, for the end of a turn
}

// Hooks are all that can be installed, in the order of their flags.
var Hooks = []Hook{
	{
		Command: Stop, Name: "Stop hook", Flag: "stop", Usage: "the Stop hook, which checks how each turn ends", ByDefault: true,
		Event: settings.Stop, Timeout: 30,
	},
	{
		Command: EditGuard, Name: "edit guard", Flag: "edit-guard", Usage: "the guard against edits through Bash and broken rules", ByDefault: true,
		Event: settings.PreToolUse, Matcher: "Bash", Timeout: 30, FailsClosed: true,
	},
	{
		Command: Checkpoint, Name: "checkpoint hook", Flag: "checkpoint", Usage: "the hook that saves files for hushlint restore",
		Event: settings.PreToolUse, Matcher: "^(Bash|PowerShell|Edit|Write|MultiEdit|NotebookEdit|mcp__.*)$", Timeout: 30, AlsoAtStop: true,
	},
}

// atStop is the hook's second entry.
func (h Hook) atStop() Hook {
	h.Event, h.Matcher, h.AlsoAtStop = settings.Stop, "", false
	return h
}
