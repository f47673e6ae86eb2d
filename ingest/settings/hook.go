package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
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

func (p *Project) readHooks(events node) {
	if events.exists() && !events.is('{') {
		p.Invalid = append(p.Invalid, Invalid{events.position(), `"hooks" must be an object with one list for each event`, LosesHooks})
	}
	for name, groups := range events.members() {
		if !slices.Contains(strings.Fields(toolEvents+" "+otherEvents), name) && !groups.is('[') {
			continue // a note, such as "_comment"
		}
		p.readEvent(Event(name), groups)
	}
}

func (p *Project) readEvent(event Event, groups node) {
	reject := func(n node, cause string) {
		loss := LosesEntry
		if event == PreToolUse {
			loss = LosesHooks
		}
		p.Invalid = append(p.Invalid, Invalid{n.position(), cause, loss})
	}
	if !groups.is('[') {
		reject(groups, fmt.Sprintf("%q must be a list of matcher groups", event))
	}
	for _, group := range groups.items() {
		matcher, handlers := group.get("matcher"), group.get("hooks")
		switch {
		case matcher.exists() && !matcher.is('"'):
			reject(matcher, `"matcher" must be one string, such as "Edit|Write"`)
			continue
		case !handlers.is('['):
			reject(group, `the group needs its handlers in a "hooks" list`)
		}
		for _, handler := range handlers.items() {
			if cause := handlerFault(handler); cause != "" {
				reject(handler, cause)
				continue
			}
			hook := p.readHandler(event, handler)
			p.judgeTrigger(&hook, groups, matcher, handler.get("if"))
			p.Hooks = append(p.Hooks, hook)
		}
	}
}

func handlerFault(handler node) string {
	timeout, onFailure := handler.get("timeout"), handler.get("onFailure")
	switch {
	case !handler.get("type").is('"'):
		return `the handler needs a "type", such as "command"`
	case handler.get("type").text() == "command" && !handler.get("command").is('"'):
		return `the handler needs a "command" string`
	case timeout.exists() && !timeout.is('0'):
		return `"timeout" must be a number of seconds, without quotes`
	case onFailure.exists() && onFailure.text() != "block" && onFailure.text() != "continue":
		return `"onFailure" must be "block" or "continue"`
	}
	return ""
}

func (p *Project) readHandler(event Event, handler node) Hook {
	kind := handler.get("type").text()
	hook := Hook{
		Position:          handler.position(),
		Event:             event,
		Command:           cmp.Or(handler.get("url").text(), kind+" hook"),
		CanFailClosed:     kind == "command" || kind == "http" || kind == "mcp_tool",
		FailsClosed:       handler.get("onFailure").text() == "block",
		FailsOpenByChoice: handler.get("onFailure").text() == "continue",
		Async:             handler.get("async").is('t'),
	}
	if kind != "command" {
		return hook
	}
	command, args := handler.get("command"), handler.get("args")
	words := append([]string{command.text()}, args.texts()...)
	hook.Position, hook.Command = command.position(), strings.Join(words, " ")
	hook.Own = ownGate(handler, "") != ""
	var complete bool
	switch {
	case args.exists():
		hook.Scripts, complete = p.scriptsOfArgs(words)
	case handler.get("shell").text() != "powershell":
		hook.Scripts, complete = p.scriptsOfShell(hook.Command)
	}
	if !complete {
		p.unread("%s:%d: which script this hook runs is known only when it runs", p.Short(hook.File), hook.Line)
	}
	if hook.Own {
		hook.Denial = SoundDenial
	} else {
		hook.Denial = denialOf(hook.Command, hook.Scripts)
	}
	return hook
}

// judgeTrigger sets the hook's matcher, and finds what in its event, matcher or condition can never match.
func (p *Project) judgeTrigger(hook *Hook, event, matcher, condition node) {
	events := strings.Fields(toolEvents + " " + otherEvents)
	if name := string(hook.Event); !slices.Contains(events, name) {
		if meant := sameButForSpelling(name, events); meant != "" {
			hook.Mistakes, hook.Dead = []Mistake{{event.position(), name, "is no event, since names are case-sensitive", meant, false}}, true
		} else {
			p.unread(`%s:%d: the event "%s" is unknown to this version of hushlint`, p.Short(hook.File), hook.Line, name)
		}
		return
	}
	if !hook.Event.isAboutTool() && condition.exists() {
		hook.Mistakes, hook.Dead = []Mistake{{condition.position(), condition.text(), `is an "if" condition, which only tool events can meet`, "", true}}, true
		return
	}
	hook.Matcher = newMatcher(matcher.text())
	var judged bool
	if hook.Mistakes, hook.Dead, judged = hook.Matcher.mistakes(hook.Event); !judged {
		p.unread("%s:%d: this matcher needs JavaScript's regular expressions", p.Short(hook.File), matcher.position().Line)
	}
	for i := range hook.Mistakes {
		hook.Mistakes[i].Position = matcher.position()
	}
}
