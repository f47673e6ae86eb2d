package settings

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"hushlint/ingest/settings/jsontree"
)

// A Server is an MCP server that is not turned off. One in a project's .mcp.json may still wait for approval.
type Server struct {
	Position
	Name  string // as the client lists it, such as "orders" or "plugin:shop:orders"
	Scope Scope
	Flaws []Flaw
}

// serversFile is where the client reads a project's servers, or the user's.
func (p *Project) serversFile(ofProject bool) string {
	if ofProject {
		return ".mcp.json"
	}
	return p.Short(p.state)
}

// readServers reads the weakest first, since a later server replaces one of the same name.
func (p *Project) readServers(state state) {
	for _, plugin := range p.Plugins {
		files, inline := p.declared(plugin, "mcpServers", ".mcp.json", ServersNotJSON)
		for _, servers := range append(files, inline...) {
			if wrapped := servers.Get("mcpServers"); wrapped.Exists() { // a plugin may leave the key out
				servers = wrapped
			}
			p.addServers(servers, PluginScope, &plugin)
		}
	}
	p.addServers(state.top.Get("mcpServers"), UserScope, nil)
	for _, dir := range slices.Backward(lineage(p.Dir)) {
		top := p.readJSON(filepath.Join(dir, ".mcp.json"), ServersNotJSON)
		p.addServers(top.Get("mcpServers"), ProjectScope, nil)
		for key, value := range top.Members() {
			if value.Is('{') && !isEmpty(value) && !isNote(key) && !top.Get("mcpServers").Exists() {
				p.flaw(Flaw{Position: value.Position(), Kind: ServersElsewhere, Subject: key, Instead: p.Short(top.Position().File)})
			}
		}
	}
	declined, off := p.joined("disabledMcpjsonServers"), []jsontree.Node{}
	for _, notes := range state.notes {
		p.addServers(notes.Get("mcpServers"), LocalScope, nil)
		declined = append(declined, notes.Get("disabledMcpjsonServers").Items()...)
		off = append(off, notes.Get("disabledMcpServers").Items()...)
	}
	p.Servers = slices.DeleteFunc(p.Servers, func(s Server) bool {
		named := func(n jsontree.Node) bool { return n.Text() == s.Name }
		return slices.ContainsFunc(off, named) || s.Scope == ProjectScope && slices.ContainsFunc(declined, named)
	})
}

func (p *Project) addServers(servers jsontree.Node, scope Scope, plugin *Plugin) {
	for name, entry := range servers.Members() {
		if !entry.Is('{') {
			continue
		}
		if plugin != nil {
			name = "plugin:" + plugin.qualify(name)
		}
		server := Server{Position: entry.Position(), Name: name, Scope: scope, Flaws: p.judgeServer(entry, plugin)}
		p.Servers = append(slices.DeleteFunc(p.Servers, func(s Server) bool { return s.Name == name }), server)
	}
}

func (p *Project) judgeServer(entry jsontree.Node, plugin *Plugin) (flaws []Flaw) {
	wanted := localServerShape
	switch kind := entry.Get("type").Text(); {
	case names("http sse ws streamable-http").has(kind), kind == "" && entry.Get("url").Exists() && !entry.Get("command").Exists():
		wanted = remoteServerShape
	case kind != "" && !entry.Get("command").Exists():
		return nil // a kind that the client provides itself
	}
	for _, misfit := range wanted.misfits(entry) {
		return []Flaw{{Position: misfit.Position, Kind: MisshapenServer, Want: misfit.Want}}
	}

	l := p.newLaunch(entry.Position(), plugin.folder())
	fill := func(n jsontree.Node) string { return l.fillVariables(n, plugin != nil) }
	fill(entry.Get("url"))
	for _, key := range [...]string{"headers", "env"} {
		for name, value := range entry.Get(key).Members() {
			if filled := fill(value); name == "PATH" {
				l.variables[name] = filled
			}
			if variable, ok := strings.CutPrefix(strings.TrimPrefix(value.Text(), "Bearer "), "$"); ok && syntax.ValidName(variable) && variable == strings.ToUpper(variable) {
				l.note(l.start, Flaw{Position: value.Position(), Kind: VariableWithoutBraces, Text: variable})
			}
		}
	}
	if command := entry.Get("command"); command.Exists() {
		words := []string{fill(command)}
		for _, arg := range entry.Get("args").Items() {
			words = append(words, fill(arg))
		}
		l.start.Position = command.Position()
		l.startDirectly(words)
	}
	return l.flaws
}

var serverVariable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{([^}]+)\}`) })

// fillVariables fills ${VAR} and ${VAR:-default} in a server's entry, and notes those that have no value.
func (l *launch) fillVariables(value jsontree.Node, ofPlugin bool) string {
	return serverVariable().ReplaceAllStringFunc(value.Text(), func(reference string) string {
		name, fallback, hasDefault := strings.Cut(reference[2:len(reference)-1], ":-")
		_, inEnvironment := os.LookupEnv(name)
		set := l.variable(name)
		flaw := Flaw{Position: value.Position(), Kind: LiteralVariable, Text: name}
		switch {
		case ofPlugin && (name == "CLAUDE_PLUGIN_ROOT" || name == "CLAUDE_PROJECT_DIR"):
			return l.variables[name]
		case ofPlugin && (name == "CLAUDE_PLUGIN_DATA" || strings.HasPrefix(name, "user_config.")):
			return unknown
		case inEnvironment || set.File != "":
			setOutsideProject := func(f settingsFile) bool { return !f.scope.ofProject() && f.Get("env", name).Exists() }
			if !inEnvironment && !hasDefault && !slices.ContainsFunc(l.accepted, setOutsideProject) {
				flaw.Kind = TerminalOnlyVariable
				l.note(l.start, flaw)
			}
			return set.Value
		case hasDefault:
			return fallback
		}
		l.note(l.start, flaw)
		return unknown
	})
}
