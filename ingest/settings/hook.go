package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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

const (
	toolEvents  = "PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied"
	otherEvents = "SessionStart SessionEnd Setup UserPromptSubmit UserPromptExpansion Notification Stop StopFailure SubagentStart " +
		"SubagentStop PreCompact PostCompact PreModelSwitch PostModelSwitch PostToolBatch ConfigChange CwdChanged DirectoryAdded " +
		"FileChanged InstructionsLoaded Elicitation ElicitationResult TeammateIdle TaskCreated TaskCompleted WorktreeCreate " +
		"WorktreeRemove MessageDisplay"
)

func (e Event) isAboutTool() bool { return slices.Contains(strings.Fields(toolEvents), string(e)) }

// A Hook is one handler in a settings file. Its position is that of its command.
type Hook struct {
	Position
	Event   Event
	Matcher Matcher
	Command string // with its arguments; else the URL or the type

	CanFailClosed     bool // its type takes onFailure
	FailsClosed       bool
	FailsOpenByChoice bool
	Async             bool
	Own               bool // it runs "hushlint hook"
	Scripts           []Script
	Denial            Denial

	// Mistakes are the parts of its event, matcher or condition that can never match. Dead is set if no other part can.
	Mistakes []Mistake
	Dead     bool
}

// Denies reports whether the hook is visibly meant to block.
func (h Hook) Denies() bool { return h.Denial != NoDenial }

// WatchesBash reports whether the hook runs before or after each shell command.
func (h Hook) WatchesBash() bool { return h.watches("Bash") }

// WatchesFiles says the same of each change to part of a file, and of each file that is written whole.
func (h Hook) WatchesFiles() (edits, writes bool) { return h.watches("Edit"), h.watches("Write") }

func (h Hook) watches(tool string) bool {
	return (h.Event == PreToolUse || h.Event == PostToolUse) && h.Matcher.matches(tool)
}

// A Mistake is text that keeps a hook from running.
type Mistake struct {
	Position
	Text, Cause string
	Instead     string // empty if the intent is unclear
	IsCondition bool
}

func (p *Project) readHooks(events jsontree.Node) {
	if events.Exists() && !events.Is('{') {
		p.Invalid = append(p.Invalid, Invalid{events.Position(), `"hooks" must be an object with one list for each event`, LosesHooks})
	}
	for name, groups := range events.Members() {
		if !slices.Contains(strings.Fields(toolEvents+" "+otherEvents), name) && !groups.Is('[') {
			continue // a note, such as "_comment"
		}
		p.readEvent(Event(name), groups)
	}
}

func (p *Project) readEvent(event Event, groups jsontree.Node) {
	reject := func(n jsontree.Node, cause string) {
		loss := LosesEntry
		if event == PreToolUse {
			loss = LosesHooks
		}
		p.Invalid = append(p.Invalid, Invalid{n.Position(), cause, loss})
	}
	if !groups.Is('[') {
		reject(groups, fmt.Sprintf("%q must be a list of matcher groups", event))
	}
	for _, group := range groups.Items() {
		matcher, handlers := group.Get("matcher"), group.Get("hooks")
		switch {
		case matcher.Exists() && !matcher.Is('"'):
			reject(matcher, `"matcher" must be one string, such as "Edit|Write"`)
			continue
		case !handlers.Is('['):
			reject(group, `the group needs its handlers in a "hooks" list`)
		}
		for _, handler := range handlers.Items() {
			if cause := handlerFault(handler); cause != "" {
				reject(handler, cause)
				continue
			}
			hook := p.readHandler(event, handler)
			p.judgeTrigger(&hook, groups, matcher, handler.Get("if"))
			p.Hooks = append(p.Hooks, hook)
		}
	}
}

func handlerFault(handler jsontree.Node) string {
	timeout, onFailure := handler.Get("timeout"), handler.Get("onFailure")
	switch {
	case !handler.Get("type").Is('"'):
		return `the handler needs a "type", such as "command"`
	case handler.Get("type").Text() == "command" && !handler.Get("command").Is('"'):
		return `the handler needs a "command" string`
	case timeout.Exists() && !timeout.Is('0'):
		return `"timeout" must be a number of seconds, without quotes`
	case onFailure.Exists() && onFailure.Text() != "block" && onFailure.Text() != "continue":
		return `"onFailure" must be "block" or "continue"`
	}
	return ""
}

func (p *Project) readHandler(event Event, handler jsontree.Node) Hook {
	kind := handler.Get("type").Text()
	hook := Hook{
		Position:          handler.Position(),
		Event:             event,
		Command:           cmp.Or(handler.Get("url").Text(), kind+" hook"),
		CanFailClosed:     kind == "command" || kind == "http" || kind == "mcp_tool",
		FailsClosed:       handler.Get("onFailure").Text() == "block",
		FailsOpenByChoice: handler.Get("onFailure").Text() == "continue",
		Async:             handler.Get("async").Is('t'),
	}
	if kind != "command" {
		return hook
	}
	command, args := handler.Get("command"), handler.Get("args")
	words := append([]string{command.Text()}, args.Texts()...)
	hook.Position, hook.Command = command.Position(), strings.Join(words, " ")
	hook.Own = OwnCommand(handler, "") != ""
	var complete bool
	switch {
	case args.Exists():
		hook.Scripts, complete = p.scriptsOfArgs(words)
	case handler.Get("shell").Text() != "powershell":
		hook.Scripts, complete = p.scriptsOfShell(hook.Command)
	}
	if !complete {
		p.unread("%s:%d: which script this hook runs is known only when it runs", p.Short(hook.File), hook.Line)
	}
	switch {
	case OwnCommand(handler, "") == "checkpoint":
		hook.FailsOpenByChoice = true // it only saves files, and must never block
	case hook.Own:
		hook.Denial = SoundDenial
	default:
		hook.Denial = denialOf(hook.Command, hook.Scripts)
	}
	return hook
}

// judgeTrigger sets the hook's matcher, and finds what in its event, matcher or condition can never match.
func (p *Project) judgeTrigger(hook *Hook, event, matcher, condition jsontree.Node) {
	events := strings.Fields(toolEvents + " " + otherEvents)
	if name := string(hook.Event); !slices.Contains(events, name) {
		if meant := sameButForSpelling(name, events); meant != "" {
			hook.Mistakes, hook.Dead = []Mistake{{event.Position(), name, "is no event, since names are case-sensitive", meant, false}}, true
		} else {
			p.unread(`%s:%d: the event "%s" is unknown to this version of hushlint`, p.Short(hook.File), hook.Line, name)
		}
		return
	}
	if !hook.Event.isAboutTool() && condition.Exists() {
		hook.Mistakes, hook.Dead = []Mistake{{condition.Position(), condition.Text(), `is an "if" condition, which only tool events can meet`, "", true}}, true
		return
	}
	hook.Matcher = newMatcher(matcher.Text())
	var judged bool
	if hook.Mistakes, hook.Dead, judged = hook.Matcher.mistakes(hook.Event); !judged {
		p.unread("%s:%d: this matcher needs JavaScript's regular expressions", p.Short(hook.File), matcher.Position().Line)
	}
	for i := range hook.Mistakes {
		hook.Mistakes[i].Position = matcher.Position()
	}
}
