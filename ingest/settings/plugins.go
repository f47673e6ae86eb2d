package settings

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/disk"
	"hushlint/ingest/settings/jsontree"
)

// A Plugin is one that is turned on and can be found.
type Plugin struct {
	Name string
	Root string // the folder that runs

	manifest      jsontree.Node
	namesItsParts bool // it says where its skills are, so they may lie anywhere
}

// qualify is the name under which the client lists a part of the plugin, or of no plugin.
func (p *Plugin) qualify(name string) string {
	if p == nil {
		return name
	}
	return p.Name + ":" + name
}

func (p *Plugin) folder() string {
	if p == nil {
		return ""
	}
	return p.Root
}

func (p *Project) readPlugins() {
	var ids []string
	for _, file := range p.accepted {
		for id := range file.Get("enabledPlugins").Members() {
			if !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	for _, id := range ids {
		name, marketplace, _ := strings.Cut(id, "@")
		switch choice, scope := p.strongest("enabledPlugins", id); {
		case pluginsWithoutCopy.has(marketplace):
		case !choice.Is('f'):
			if plugin, found := p.findPlugin(name, marketplace); found {
				p.readPlugin(plugin)
			} else {
				p.flaw(Flaw{Position: choice.Position(), Kind: PluginAbsent, Subject: id, Text: id})
			}
		case scope == LocalScope && slices.ContainsFunc(p.accepted, func(f settingsFile) bool {
			return f.scope == ProjectScope && f.Get("enabledPlugins", id).Is('t')
		}):
			p.flaw(Flaw{Position: choice.Position(), Kind: PluginOff, Subject: id})
		}
	}
}

// findPlugin finds the copy that runs: in place if its marketplace is a folder, else the installed one.
func (p *Project) findPlugin(name, marketplace string) (plugin Plugin, found bool) {
	registry := func(file string) jsontree.Node { return p.readJSON(filepath.Join(p.Config, "plugins", file), 0) }
	known := registry("known_marketplaces.json").Get(marketplace)
	if !known.Exists() {
		known, _ = p.strongest("extraKnownMarketplaces", marketplace)
	}
	plugin.Name = name
	if folder := cmp.Or(known.Get("installLocation").Text(), known.Get("source", "path").Text()); folder != "" {
		folder = p.resolve(p.Dir, folder)
		catalogue := p.readJSON(filepath.Join(folder, ".claude-plugin", "marketplace.json"), 0)
		for _, entry := range catalogue.Get("plugins").Items() {
			if entry.Get("name").Text() != name {
				continue
			}
			plugin.namesItsParts = entry.Get("skills").Exists()
			if source := entry.Get("source"); source.Is('"') && known.Get("source", "source").Text() == "directory" {
				plugin.Root = p.resolve(folder, source.Text())
				return plugin, disk.IsFolder(plugin.Root)
			}
		}
	}
	for _, installed := range registry("installed_plugins.json").Get("plugins", name+"@"+marketplace).Items() {
		project := installed.Get("projectPath").Text()
		if root := installed.Get("installPath").Text(); disk.IsFolder(root) && (project == "" || disk.Same(project, p.Dir) || disk.Same(project, p.repository)) {
			plugin.Root = filepath.Clean(root)
		}
	}
	return plugin, plugin.Root != ""
}

func (p *Project) readPlugin(plugin Plugin) {
	manifest := filepath.Join(plugin.Root, ".claude-plugin", "plugin.json")
	if plugin.manifest = p.readJSON(manifest, NotJSON); disk.IsFile(manifest) && !plugin.manifest.Exists() {
		return
	}
	plugin.Name = cmp.Or(plugin.manifest.Get("name").Text(), plugin.Name)
	plugin.namesItsParts = plugin.namesItsParts || plugin.manifest.Get("skills").Exists()
	p.Plugins = append(p.Plugins, plugin)

	owner, before := Owner{PluginScope, plugin.Name, plugin.Root}, len(p.Hooks)
	files, inline := p.declared(plugin, "hooks", "hooks/hooks.json", NotJSON)
	for _, top := range files {
		if voiding := p.unloadableGuards(top); voiding != nil {
			p.Flaws = append(p.Flaws, voiding...)
			continue
		}
		p.readHooks(top.Get("hooks"), owner)
		for name, value := range top.Members() {
			if events.has(name) {
				p.flaw(Flaw{Position: value.Position(), Kind: MisplacedKey, Subject: name, Instead: "hooks." + name})
			}
		}
	}
	for _, hooks := range inline {
		p.readHooks(hooks, owner)
	}
	for _, stray := range existing(plugin.Root, "hooks.json", ".claude-plugin/hooks.json", ".claude-plugin/hooks/hooks.json") {
		if len(p.Hooks) == before && len(files) == 0 {
			p.fileFlaw(UnreadFile, stray, p.Short(filepath.Join(plugin.Root, "hooks", "hooks.json")))
		}
	}
	p.readSkills(plugin.Root, &plugin)
	p.readAgents(plugin.Root, &plugin)
}

// declared returns a plugin's hooks or servers: its usual file and those that its manifest names, and what the manifest holds itself.
func (p *Project) declared(plugin Plugin, key, usual string, ifInvalid FlawKind) (files, inline []jsontree.Node) {
	paths := []string{filepath.Join(plugin.Root, usual)}
	value := plugin.manifest.Get(key)
	for _, item := range append(value.Items(), value) {
		if path := filepath.Join(plugin.Root, item.Text()); item.Is('{') {
			inline = append(inline, item)
		} else if item.Is('"') && filepath.Ext(path) == ".json" && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	for _, path := range paths {
		if top := p.readJSON(path, ifInvalid); top.Exists() {
			files = append(files, top)
		}
	}
	return files, inline
}
