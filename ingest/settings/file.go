package settings

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"hushlint/ingest/disk"
	"hushlint/ingest/settings/jsontree"
)

// A Scope is where something is declared.
type Scope uint8

// The scopes. Those of settings files come first, weakest first.
const (
	UserScope Scope = iota + 1
	ProjectScope
	LocalScope
	ManagedScope
	PluginScope
	SkillScope
	AgentScope
)

func (s Scope) String() string {
	return [...]string{"", "user", "project", "local", "managed", "plugin", "skill", "agent"}[s]
}

func (s Scope) ofProject() bool { return s == ProjectScope || s == LocalScope }

// A settingsFile is one that the client accepts.
type settingsFile struct {
	jsontree.Node
	scope Scope
}

func (p *Project) readSettings() {
	p.readSettingsFile(p.UserSettings(), UserScope)
	p.readSettingsFile(filepath.Join(p.Dir, ".claude", "settings.json"), ProjectScope)
	p.readSettingsFile(p.LocalSettings(), LocalScope)
	p.readSettingsFile(localSettings(p.repository), LocalScope)
	for _, path := range p.managedFiles() {
		p.readSettingsFile(path, ManagedScope)
	}
	p.mergeOptions()
	// A hook's programs depend on the "env" of every file.
	for _, file := range p.accepted {
		p.readHooks(file.Get("hooks"), Owner{Scope: file.scope})
	}
	p.judgePermissions()
	p.judgeSandbox()
}

func (p *Project) isSettingsFile(path string) bool {
	return slices.ContainsFunc(p.Files, func(read string) bool { return disk.Same(read, path) })
}

func (p *Project) readSettingsFile(path string, scope Scope) {
	if _, exists := p.read(path); !exists || p.isSettingsFile(path) {
		return
	}
	p.Files = append(p.Files, path)
	top := p.readJSON(path, NotJSON)
	if !top.Exists() {
		return
	}
	voiding := slices.Concat(withKind(VoidingValue, settingsShape.misfits(top)), p.unloadableGuards(top))
	if scope == ManagedScope { // the rest of a policy holds
		for i, flaw := range voiding {
			voiding[i].Kind = map[FlawKind]FlawKind{VoidingValue: DroppedValue, VoidingHook: DroppedHook}[flaw.Kind]
		}
	}
	p.Flaws = append(p.Flaws, voiding...)
	if len(voiding) == 0 || scope == ManagedScope {
		p.accepted = append(p.accepted, settingsFile{top, scope})
		p.findIdleKeys(top, scope)
	}
}

func withKind(kind FlawKind, flaws []Flaw) []Flaw {
	for i := range flaws {
		flaws[i].Kind = kind
	}
	return flaws
}

// findIdleKeys looks for keys that were meant to do something. The client passes over every key that it does not know.
func (p *Project) findIdleKeys(top jsontree.Node, scope Scope) {
	for _, prefix := range [...]string{"", "permissions.", "sandbox."} {
		object := top.Get(strings.Fields(strings.TrimSuffix(prefix, "."))...)
		p.Flaws = append(p.Flaws, settingsShape.misspeltKeys(object, prefix)...)
		for name, value := range object.Members() {
			f := Flaw{Position: value.Position(), Kind: MisplacedKey, Subject: prefix + name, Instead: misplacedKeys[prefix+name]}
			switch {
			case isEmpty(value):
				continue
			case (value.Is('{') || value.Is('[')) && settingsShape.keysUnder(prefix).has(name) && isReplaced(object, name, value):
				f.Kind, f.Instead = RepeatedKey, name
			case events.has(f.Subject):
				f.Instead = "hooks." + name
			case strings.HasPrefix(f.Subject, "CLAUDE_CODE_"), strings.HasPrefix(f.Subject, "ANTHROPIC_"):
				f.Instead = "env." + name
			case f.Subject == "mcpServers":
				f.Kind, f.Instead = ServersElsewhere, p.serversFile(scope != UserScope)
			case managedKeys.has(f.Subject) && scope != ManagedScope && value.Is('t'):
				f.Kind, f.Instead = UnreadFile, filepath.Join(p.Managed, "managed-settings.json")
			}
			if f.Instead != "" {
				p.flaw(f)
			}
		}
	}
}

// isReplaced reports whether an object has the member's name again further on.
func isReplaced(object jsontree.Node, name string, member jsontree.Node) bool {
	return object.Get(name) != member
}

func isEmpty(n jsontree.Node) bool {
	for range n.Members() {
		return false
	}
	return !n.Exists() || n.Is('n') || n.Is('{') || n.Is('[') && len(n.Items()) == 0
}

func (p *Project) judgeSandbox() {
	enabled := p.option("sandbox", "enabled")
	if !enabled.On() || runtime.GOOS != "linux" {
		return
	}
	missing := slices.DeleteFunc(sandboxPrograms.all(), func(name string) bool { return findProgram(name, p.variable("PATH").Value, p.Dir) })
	if len(missing) == 0 {
		return
	}
	f := Flaw{Position: enabled.Position, Kind: NoSandbox, Subject: "sandbox.enabled", Want: strings.Join(missing, " or ")}
	if p.option("sandbox", "failIfUnavailable").On() {
		f.Kind = SandboxNeeded
	}
	p.flaw(f)
}
