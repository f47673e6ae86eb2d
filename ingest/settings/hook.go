package settings

import (
	"slices"

	"hushlint/ingest/settings/jsontree"
)

// An Event is a moment at which the client runs hooks.
type Event string

// The events that checks tell apart.
const (
	PreToolUse  Event = "PreToolUse"
	PostToolUse Event = "PostToolUse"
	Stop        Event = "Stop"
)

// An Owner is what declares a hook.
type Owner struct {
	Scope Scope
	Name  string // of a plugin, a skill or an agent
	root  string // the plugin's folder, also for its skills
}

// A Hook is one handler. Its position is that of its command.
type Hook struct {
	Position
	Owner     Owner
	Event     Event
	Matcher   Matcher
	Condition string // its "if"
	Command   string // with its arguments; else the URL or the type
	Own       string // the subcommand, if it runs "hushlint hook"

	CanFailClosed     bool // its type takes onFailure
	FailsClosed       bool
	FailsOpenByChoice bool
	Async             bool
	Denies            bool // it is visibly meant to block

	Flaws  []Flaw
	Doubts []Flaw // flaws that it may be built to live with
	Dead   bool   // no part of its event, matcher and condition can match
	Off    Option // the setting that turns it off, if any

	entry jsontree.Node
}

// Calls is Own for a hushlint that may have another name.
func (h Hook) Calls(program string) string { return FindOwnCall(h.entry, program).Subcommand }

// InEffect reports whether the client will try to start the hook.
func (h Hook) InEffect() bool { return !h.Dead && h.Off.File == "" }

// Flaw returns the hook's first flaw of one of these kinds.
func (h Hook) Flaw(kinds ...FlawKind) (Flaw, bool) {
	if i := slices.IndexFunc(h.Flaws, func(f Flaw) bool { return slices.Contains(kinds, f.Kind) }); i >= 0 {
		return h.Flaws[i], true
	}
	return Flaw{}, false
}

// Broken reports whether the hook fails whenever it is started.
func (h Hook) Broken() bool {
	flaw, broken := h.Flaw(MissingScript, MissingProgram, NotExecutable, CarriageReturns, UnsetVariable, UnexpandedTilde, UnquotedFolder, UnclosedCommand)
	return broken && (flaw.File == h.File || flaw.Kind == CarriageReturns) // a script may go on after a line that fails
}

// Watches reports whether the hook runs before or after calls of a tool.
func (h Hook) Watches(tool string) bool {
	return (h.Event == PreToolUse || h.Event == PostToolUse) && h.Matcher.Matches(tool)
}

// HooksInEffect are those that the client will try to start. A skill's wait until it is used, and an agent's see only its own calls.
func (p *Project) HooksInEffect() []Hook {
	return slices.DeleteFunc(slices.Clone(p.Hooks), func(h Hook) bool { return !h.InEffect() })
}

// turnHooksOff applies the settings that do. Only managed settings can stop managed hooks.
func (p *Project) turnHooksOff() {
	disabled, scope := p.strongest("disableAllHooks")
	off, key := optionAt(disabled), "disableAllHooks"
	spareManaged := scope != ManagedScope || !off.On()
	if !off.On() {
		off, key = p.managedOption("allowManagedHooksOnly"), "allowManagedHooksOnly"
	}
	stopped := false
	for i, hook := range p.Hooks {
		if off.On() && (hook.Owner.Scope != ManagedScope || !spareManaged) {
			p.Hooks[i].Off, stopped = off, true
		}
	}
	if stopped {
		p.flaw(Flaw{Position: off.Position, Kind: HooksOff, Subject: key, Want: key})
	}
}
