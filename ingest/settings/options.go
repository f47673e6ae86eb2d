package settings

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/settings/jsontree"
)

// An Option is the value in force for one setting. Its position is empty if it is unset or comes from the environment.
type Option struct {
	Position
	Value string
}

// On reports whether the value is one of the client's spellings of yes.
func (o Option) On() bool { return o.among("1", "true", "yes", "on") }

// Off reports whether the value is one of the client's spellings of no. An unset option is neither on nor off.
func (o Option) Off() bool { return o.among("0", "false", "no", "off") }

func (o Option) among(values ...string) bool {
	return slices.Contains(values, strings.ToLower(o.Value))
}

func (o *Option) take(n jsontree.Node) {
	if n.Exists() {
		*o = Option{n.Position(), n.Text()}
	}
}

// Options are the settings that bear on a check, merged across files.
type Options struct {
	BashFirst        Option
	DefaultMode      Option
	BlockReads       Option // of files outside the working directories
	ToolSearch       Option
	DescriptionLimit Option
	HooksDisabled    Option
	MCPServers       []string

	// InstructionFiles chooses between CLAUDE.md and AGENTS.md. It counts only in the user's settings.
	InstructionFiles          Option
	MisplacedInstructionFiles []Option

	memoryEnabled, memoryDisabled, memoryFolder Option
	excludes                                    []string
	externalImportsApproved                     bool
}

// MayStartBashFirst reports whether sessions start in a mode that gets the Bash-first instruction. The terminal's default does.
func (o *Options) MayStartBashFirst() bool {
	return o.DefaultMode.among("", "auto", "bypasspermissions")
}

func (o *Options) variables() map[string]*Option {
	return map[string]*Option{
		"CLAUDE_CODE_THRIFTY_SONIC":              &o.BashFirst,
		"ENABLE_TOOL_SEARCH":                     &o.ToolSearch,
		"CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH": &o.DescriptionLimit,
		"CLAUDE_CODE_DISABLE_AUTO_MEMORY":        &o.memoryDisabled,
	}
}

// Invalid is a place in a settings file that the client rejects.
type Invalid struct {
	Position
	Cause string
	Loses Loss
}

// Loss is how much the client drops because of an invalid place.
type Loss uint8

// The losses, as seen with client 2.1.358.
const (
	LosesEntry Loss = iota
	LosesHooks      // every hook in the file
	LosesFile
)

func (p *Project) readSettings(path string, isUser bool) {
	if slices.ContainsFunc(p.Files, func(read string) bool { return realPath(read) == realPath(path) }) {
		return
	}
	data, ok := p.read(path)
	if !ok {
		return
	}
	p.Files = append(p.Files, path)
	doc, err := jsontree.Parse(path, data)
	if err != nil {
		p.Invalid = append(p.Invalid, Invalid{Position{File: path, Line: err.Line}, err.Cause, LosesFile})
		return
	}
	top := doc.Top()
	for name, option := range p.variables() {
		option.take(top.Get("env", name))
	}
	p.DefaultMode.take(top.Get("permissions", "defaultMode"))
	p.BlockReads.take(top.Get("permissions", "blockReadsOutsideWorkingDirectories"))
	p.HooksDisabled.take(top.Get("disableAllHooks"))
	p.memoryEnabled.take(top.Get("autoMemoryEnabled"))
	p.memoryFolder.take(top.Get("autoMemoryDirectory"))
	p.excludes = append(p.excludes, top.Get("claudeMdExcludes").Texts()...)

	var choice Option
	for _, plugin := range [...]string{"agents-md@builtin", "cc-plugin-agents-md@builtin"} {
		choice.take(top.Get("pluginConfigs", plugin, "options", "instructionFiles"))
	}
	if isUser {
		p.InstructionFiles = choice
	} else if choice.Value != "" {
		p.MisplacedInstructionFiles = append(p.MisplacedInstructionFiles, choice)
	}
	p.readHooks(top.Get("hooks"))
}

// readState reads what settings files override or do not hold: the environment, and the client's own notes on the project.
func (p *Project) readState() {
	for name, option := range p.variables() {
		option.Value = os.Getenv(name)
	}
	state := p.readJSON(p.state)
	p.addServers(state)
	for _, dir := range [...]string{p.Dir, p.repository} {
		notes := state.Get("projects", filepath.ToSlash(dir))
		p.addServers(notes)
		p.externalImportsApproved = p.externalImportsApproved || notes.Get("hasClaudeMdExternalIncludesApproved").Is('t')
	}
}

func (p *Project) readMCPConfigs() {
	for _, dir := range lineage(p.Dir) {
		p.addServers(p.readJSON(filepath.Join(dir, ".mcp.json")))
	}
}

func (p *Project) addServers(config jsontree.Node) {
	for name := range config.Get("mcpServers").Members() {
		if !slices.Contains(p.MCPServers, name) {
			p.MCPServers = append(p.MCPServers, name)
		}
	}
}

func (p *Project) readJSON(path string) jsontree.Node {
	data, ok := p.read(path)
	if !ok {
		return jsontree.Node{}
	}
	doc, err := jsontree.Parse(path, data)
	if err != nil {
		p.unread("%s: %v", p.Short(path), err)
		return jsontree.Node{}
	}
	return doc.Top()
}
