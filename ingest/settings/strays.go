package settings

import (
	"maps"
	"path/filepath"
	"slices"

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
		top := p.readQuietly(path)
		if !isEmpty(top.Get("hooks")) || !isEmpty(top.Get("env")) || !isEmpty(top.Get("permissions", "deny")) || !isEmpty(top.Get("permissions", "ask")) {
			p.fileFlaw(UnreadFile, path, p.Short(p.UserSettings()))
		}
	}
}

// readQuietly reads a file that may be another program's.
func (p *Project) readQuietly(path string) jsontree.Node {
	data, _ := ReadFile(path)
	if doc, err := jsontree.Parse(path, data); err == nil {
		return doc.Top()
	}
	return jsontree.Node{}
}

func (p *Project) findStrayFiles(folder string) {
	if isFolder(filepath.Join(folder, ".claude-plugin")) {
		return
	}
	for _, kind := range strayFiles {
		for _, path := range existing(folder, kind.files.all()...) {
			top := p.readQuietly(path)
			switch {
			case !slices.ContainsFunc(kind.holding.all(), func(key string) bool { return !isEmpty(top.Get(key)) }):
			case kind.holding != "mcpServers":
				if !p.hasHooksOf(top) {
					p.fileFlaw(UnreadFile, path, p.Short(filepath.Join(folder, "settings.json")))
				}
			case !p.hasServersOf(top):
				p.fileFlaw(ServersElsewhere, path, p.serversFile(folder != p.Config))
			}
		}
	}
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
	if sameFile(folder, meant) {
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
