package settings

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hushlint/ingest/settings/jsontree"
)

const hooksMustBeObject = `"hooks" must be an object with one list for each event`

// unloadableGuards returns the guards in a file that are misshapen or outside "hooks". The client ignores such a file.
func (p *Project) unloadableGuards(top jsontree.Node) (flaws []Flaw) {
	hooks := top.Get("hooks")
	if hooks.Is('[') && !isEmpty(hooks) {
		flaws = append(flaws, Flaw{Position: hooks.Position(), Want: hooksMustBeObject})
	}
	var search func(object jsontree.Node, depth int)
	search = func(object jsontree.Node, depth int) {
		const deepest = 3
		for name, value := range object.Members() {
			switch isGuard := guardEvents.has(name); {
			case isGuard && object == hooks:
				_, misshapen := handlersOf(name, value)
				flaws = append(flaws, misshapen...)
			case isGuard && value.Is('[') && !isEmpty(value):
				flaws = append(flaws, Flaw{Position: value.Position(), Want: strconv.Quote(name) + ` must be directly inside "hooks"`})
			case depth < deepest:
				search(value, depth+1)
			}
		}
	}
	search(top, 1)
	return p.hookEntryFlaws(VoidingHook, flaws)
}

// hookEntryFlaws makes the file their subject.
func (p *Project) hookEntryFlaws(kind FlawKind, flaws []Flaw) []Flaw {
	for i, f := range flaws {
		flaws[i].Kind, flaws[i].Subject = kind, p.Short(f.File)
	}
	return flaws
}

// A handler is a hook as its file has it.
type handler struct{ group, entry jsontree.Node }

// handlersOf sorts an event's entries into those that the client takes and those that it does not.
func handlersOf(event string, groups jsontree.Node) (sound []handler, misshapen []Flaw) {
	misfit := func(n jsontree.Node, key, want string) {
		misshapen = append(misshapen, Flaw{Position: n.Position(), Want: strconv.Quote(key) + " " + want})
	}
	if !groups.Is('[') && !groups.Is('n') {
		misfit(groups, event, "must be a list of matcher groups")
	}
	for _, group := range groups.Items() {
		if !group.Is('{') {
			misfit(group, event, "must be a list of matcher groups")
		} else if wrong := groupShape.misfits(group); wrong != nil {
			misshapen = append(misshapen, wrong[0])
			continue
		}
		for _, entry := range group.Get("hooks").Items() {
			if !entry.Is('{') {
				misfit(entry, "hooks", `must be a list of objects, each with a "type"`)
			} else if wrong := slices.Concat(handlerShape, handlerShapes[entry.Get("type").Text()]).misfits(entry); wrong != nil {
				wrong[0].Position = entry.Position()
				misshapen = append(misshapen, wrong[0])
			} else {
				sound = append(sound, handler{group, entry})
			}
		}
	}
	return sound, misshapen
}

// readHooks reads the "hooks" of a file that the client accepts.
func (p *Project) readHooks(hooks jsontree.Node, owner Owner) {
	var dropped []Flaw
	if !hooks.Is('{') && !isEmpty(hooks) {
		dropped = append(dropped, Flaw{Position: hooks.Position(), Want: hooksMustBeObject})
	}
	for event, groups := range hooks.Members() {
		if !events.has(event) && (!groups.Is('[') || isNote(event)) {
			continue
		}
		if events.has(event) && isReplaced(hooks, event, groups) {
			p.flaw(Flaw{Position: groups.Position(), Kind: RepeatedKey, Subject: "hooks." + event, Instead: event})
			continue
		}
		sound, misshapen := handlersOf(event, groups)
		if owner.Scope != ManagedScope || !guardEvents.has(event) { // or they have been noted
			dropped = append(dropped, misshapen...)
		}
		for _, group := range groups.Items() {
			p.Flaws = append(p.Flaws, groupShape.misspeltKeys(group, "")...)
		}
		for _, h := range sound {
			hook := p.readHandler(Event(event), h.entry, owner)
			p.judgeTrigger(&hook, groups, h)
			p.Hooks = append(p.Hooks, hook)
			p.Flaws = append(p.Flaws, handlerShape.misspeltKeys(h.entry, "")...)
		}
	}
	p.Flaws = append(p.Flaws, p.hookEntryFlaws(DroppedHook, dropped)...)
}

func (p *Project) readHandler(event Event, entry jsontree.Node, owner Owner) Hook {
	kind := entry.Get("type").Text()
	hook := Hook{
		Position:          entry.Position(),
		entry:             entry,
		Owner:             owner,
		Event:             event,
		Condition:         entry.Get("if").Text(),
		Command:           cmp.Or(entry.Get("url").Text(), kind+" hook"),
		CanFailClosed:     kind == "command" || kind == "http" || kind == "mcp_tool",
		FailsClosed:       entry.Get("onFailure").Text() == "block",
		FailsOpenByChoice: entry.Get("onFailure").Text() == "continue",
		Async:             entry.Get("async").Is('t'),
	}
	if kind != "command" {
		return hook
	}
	command, args := entry.Get("command"), entry.Get("args")
	words := append([]string{command.Text()}, args.Texts()...)
	hook.Position, hook.Command = command.Position(), strings.Join(words, " ")
	hook.Own = FindOwnCall(entry, "").Subcommand

	l := p.newLaunch(hook.Position, owner.root)
	l.guards = event == PreToolUse
	l.followsModel = !startEvents.has(string(event)) && !p.variable("CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR").On()
	switch {
	case args.Exists():
		l.startDirectly(l.fillPlaceholders(words))
	case entry.Get("shell").Text() == "powershell":
		l.unsure = true
		l.needProgram("pwsh", l.start)
	default:
		l.startShell(hook.Command)
	}
	if l.unsure {
		p.unread(hook.Position, "which script this hook runs is known only when it runs")
	}
	hook.Flaws, hook.Doubts = l.flaws, l.doubts
	// A guard's only script is not optional, unless the command also silences the complaint.
	if l.guards && len(l.scripts) == 0 && len(l.doubts) == 1 && l.doubts[0].Kind == MissingScript && !strings.Contains(hook.Command, ">") {
		hook.Flaws, hook.Doubts = slices.Concat(l.flaws, l.doubts), nil
	}
	switch hook.Own {
	case "":
		judgeScripts(&hook, l)
	case "checkpoint":
		hook.FailsOpenByChoice = true // it only saves files, and must never block
	default:
		hook.Denies = true
	}
	if owner.root != "" {
		hook.Command = strings.ReplaceAll(hook.Command, "${CLAUDE_PLUGIN_ROOT}", owner.root)
	}
	return hook
}
