package settings

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/tailscale/hujson"

	"hushlint/ingest/disk"
	"hushlint/ingest/settings/jsontree"
)

// findStrays looks for files that were meant for the client, in places where it does not look.
func (p *Project) findStrays() {
	for _, folder := range p.claudeFolders() {
		p.findStrayFiles(folder)
		for _, meant := range slices.Sorted(maps.Keys(strayFolders)) {
			for _, name := range strayFolders[meant].all() {
				p.findStrayPages(filepath.Join(folder, name), filepath.Join(folder, meant))
			}
		}
	}
	// The client writes this file itself when it is started in the home folder, but puts nothing there that holds the model back.
	if path := filepath.Join(p.Config, "settings.local.json"); !p.isSettingsFile(path) {
		if top := p.readQuietly(path); holdsModelBack(top) || !isEmpty(top.Get("env")) {
			p.fileFlaw(UnreadFile, path, p.Short(p.UserSettings()))
		}
	}
}

// readQuietly reads a file that may be another program's, and may have comments.
func (p *Project) readQuietly(path string) jsontree.Node {
	data, _ := ReadFile(path)
	data, _ = hujson.Standardize(data) // which leaves as it is what it cannot parse
	if doc, err := jsontree.Parse(path, data); err == nil {
		return doc.Top()
	}
	return jsontree.Node{}
}

func (p *Project) findStrayFiles(folder string) {
	if disk.IsFolder(filepath.Join(folder, ".claude-plugin")) {
		return
	}
	for _, path := range existing(folder, straySettings.all()...) {
		if top := p.readQuietly(path); holdsModelBack(top) && !p.isSettingsFile(path) && !p.hasHooksOf(top) {
			p.fileFlaw(UnreadFile, path, p.Short(filepath.Join(folder, "settings.json")))
		}
	}
	for _, path := range existing(folder, strayServers.all()...) {
		if !p.hasServersOf(p.readQuietly(path)) {
			p.fileFlaw(ServersElsewhere, path, p.serversFile(folder != p.Config))
		}
	}
}

// holdsModelBack reports whether a file has the client's hooks, or its deny or ask rules.
func holdsModelBack(top jsontree.Node) bool {
	hasHooks := slices.ContainsFunc(events.all(), func(event string) bool { return top.Get(event).Is('[') || top.Get("hooks", event).Is('[') })
	return hasHooks || !isEmpty(top.Get("permissions", "deny")) || !isEmpty(top.Get("permissions", "ask"))
}

// hasHooksOf reports whether a file's hooks have all been copied to where they count.
func (p *Project) hasHooksOf(top jsontree.Node) (has bool) {
	for event, groups := range top.Get("hooks").Members() {
		handlers, _ := handlersOf(event, groups)
		for _, h := range handlers {
			command := h.entry.Get("command").Text()
			if has = slices.ContainsFunc(p.Hooks, func(hook Hook) bool { return string(hook.Event) == event && hook.Command == command }); !has {
				return false
			}
		}
	}
	return has
}

// hasServersOf says the same of its servers.
func (p *Project) hasServersOf(top jsontree.Node) bool {
	for name := range top.Get("mcpServers").Members() {
		if !slices.ContainsFunc(p.Servers, func(s Server) bool { return s.Name == name }) {
			return false
		}
	}
	return true
}

func (p *Project) findStrayPages(folder, meant string) {
	if disk.Same(folder, meant) {
		return
	}
	kind := map[string]FlawKind{"agents": MisplacedAgent, "rules": MisnamedInstructions, "skills": MisplacedSkill, "commands": MisplacedSkill}[filepath.Base(meant)]
	for _, path := range filesUnder(folder) {
		rel, _ := under(folder, path)
		_, imported := p.NamedAt[path]
		needsFrontMatter := names("agents skills").has(filepath.Base(meant))
		if filepath.Ext(path) == ".md" && !imported && (!needsFrontMatter || p.isDescribed(path)) {
			p.fileFlaw(kind, path, p.Short(filepath.Join(meant, rel)))
		}
	}
}
