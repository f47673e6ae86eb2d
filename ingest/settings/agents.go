package settings

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// An Agent is a subagent that the client can start.
type Agent struct {
	Name        string // as the client lists it, such as "reviewer" or "plugin:reviewer"
	Path        string
	Description string
}

// readAgents reads the agents in a .claude folder, or in a plugin's.
func (p *Project) readAgents(folder string, plugin *Plugin) {
	agents := filepath.Join(folder, "agents")
	for _, path := range filesUnder(agents) {
		if ending := filepath.Ext(path); ending == ".md" {
			p.readAgent(agents, path, plugin)
		} else if p.isDescribed(path) || filepath.Dir(path) == agents && p.isAgentInYAML(path) {
			p.fileFlaw(MisplacedAgent, path, p.Short(strings.TrimSuffix(path, ending)+".md"))
		}
	}
}

// isAgentInYAML reports whether a file is an agent's front matter and nothing else. JSON is YAML too.
func (p *Project) isAgentInYAML(path string) bool {
	if !names(".yaml .yml .json").has(filepath.Ext(path)) {
		return false
	}
	data, _ := p.read(path)
	fields, _ := parseYAML(path, unixText(data))
	return fields.Get("name").Exists() && fields.Get("description").Exists()
}

func (p *Project) readAgent(agents, path string, plugin *Plugin) {
	data, ok := p.readText(path)
	if !ok {
		return
	}
	pg := parsePage(path, data)
	agent := Agent{Name: pg.fields.Get("name").Text(), Path: path, Description: pg.fields.Get("description").Text()}
	flaw := Flaw{Position: topOf(path), Kind: pg.broken, Subject: p.Short(path), Want: "the agent does not exist"}
	stem := strings.TrimSuffix(filepath.Base(path), ".md")
	switch {
	case plugin != nil: // a plugin's agent needs no front matter, and its hooks are not run
		rel, _ := under(agents, filepath.Join(filepath.Dir(path), cmp.Or(agent.Name, stem)))
		agent.Name, flaw.Want = plugin.qualify(strings.ReplaceAll(filepath.ToSlash(rel), "/", ":")), "the agent has no description or options"
	case pg.broken != 0:
		p.flaw(flaw)
		return
	case agent.Name == "" && agent.Description == "" && (filepath.Dir(path) != agents || isNotes(stem)):
		return // notes kept beside the agents
	case agent.Name == "" || agent.Description == "" || pg.fields.Get("description").Is('n'):
		flaw.Kind, flaw.Want = MissingField, "description"
		if agent.Name == "" {
			flaw.Want = "name"
		}
		p.flaw(flaw)
		return
	default:
		p.readHooks(pg.fields.Get("hooks"), Owner{Scope: AgentScope, Name: agent.Name})
	}
	if flaw.Kind != 0 {
		p.flaw(flaw)
	}
	// The project's agent replaces the user's of the same name.
	p.Agents = append(slices.DeleteFunc(p.Agents, func(a Agent) bool { return a.Name == agent.Name }), agent)
	p.judgeAgentTools(pg)
	p.judgePin(pg)
}

func (p *Project) judgeAgentTools(pg page) {
	for key, value := range pg.fields.Members() {
		flaw := Flaw{Position: value.Position(), Subject: p.Short(pg.path)}
		meant := "tools"
		if strings.HasPrefix(key, "dis") {
			meant = "disallowedTools"
		}
		if notTools.has(key) && !pg.fields.Get(meant).Exists() {
			flaw.Kind, flaw.Want, flaw.Instead = ToolsIgnored, key, meant
			p.flaw(flaw)
		}
		if key != meant {
			continue
		}
		var wrong, right []string
		listed := listOf(value, ", ")
		for _, entry := range listed {
			tool, _, _ := strings.Cut(entry, "(")
			if known := tools.meantBy(tool); known != "" && !slices.Contains(listed, known) {
				wrong, right = append(wrong, tool), append(right, known)
			}
		}
		if wrong != nil {
			flaw.Kind, flaw.Text, flaw.Instead = UnknownAgentTool, strings.Join(wrong, ", "), strings.Join(right, ", ")
			p.flaw(flaw)
		}
	}
}

func (p *Project) judgePin(pg page) {
	pin, forced := optionAt(pg.fields.Get("model")), p.variable("CLAUDE_CODE_SUBAGENT_MODEL").Value
	if !p.variable("CLAUDE_CODE_SUBAGENT_MODEL_FORCE").On() || forced == "" || pin.among("", "inherit") {
		return
	}
	// "sonnet" and "claude-sonnet-5" are one model.
	if !strings.Contains(pin.Value, forced) && !strings.Contains(forced, pin.Value) {
		p.flaw(Flaw{Position: pin.Position, Kind: PinOverridden, Subject: p.Short(pg.path), Text: pin.Value, Instead: forced})
	}
}
