package settings

import (
	"os"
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

func optionAt(n jsontree.Node) Option {
	if !n.Exists() {
		return Option{}
	}
	return Option{n.Position(), n.Text()}
}

// Options are the settings that bear on a check, merged across files.
type Options struct {
	BashFirst        Option
	DefaultMode      Option
	BlockReads       Option // of files outside the working directories
	ToolSearch       Option
	DescriptionLimit Option

	// InstructionFiles chooses between CLAUDE.md and AGENTS.md. It does not count in a project's settings.
	InstructionFiles          Option
	MisplacedInstructionFiles []Option
}

// MayStartBashFirst reports whether sessions start in a mode that gets the Bash-first instruction. The terminal's default does.
func (o *Options) MayStartBashFirst() bool {
	return o.DefaultMode.among("", "auto", "bypasspermissions")
}

func (p *Project) mergeOptions() {
	p.BashFirst = p.variable("CLAUDE_CODE_THRIFTY_SONIC")
	p.ToolSearch = p.variable("ENABLE_TOOL_SEARCH")
	p.DescriptionLimit = p.variable("CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH")
	p.DefaultMode = p.option("permissions", "defaultMode")
	p.BlockReads = p.option("permissions", "blockReadsOutsideWorkingDirectories")
	for _, file := range p.accepted {
		for _, plugin := range [...]string{"agents-md@builtin", "cc-plugin-agents-md@builtin"} {
			switch choice := optionAt(file.Get("pluginConfigs", plugin, "options", "instructionFiles")); {
			case choice.Value == "":
			case file.scope.ofProject():
				p.MisplacedInstructionFiles = append(p.MisplacedInstructionFiles, choice)
			default:
				p.InstructionFiles = choice
			}
		}
	}
}

// strongest returns a key's value from the strongest file that has it, and that file's scope.
func (p *Project) strongest(path ...string) (jsontree.Node, Scope) {
	for _, file := range slices.Backward(p.accepted) {
		if value := file.Get(path...); value.Exists() {
			return value, file.scope
		}
	}
	return jsontree.Node{}, 0
}

func (p *Project) option(path ...string) Option {
	value, _ := p.strongest(path...)
	return optionAt(value)
}

// managedOption is for the keys that count only in managed settings.
func (p *Project) managedOption(key string) Option {
	if value, scope := p.strongest(key); scope == ManagedScope {
		return optionAt(value)
	}
	return Option{}
}

// joined is a list that every file adds to.
func (p *Project) joined(path ...string) (items []jsontree.Node) {
	for _, file := range p.accepted {
		items = append(items, file.Get(path...).Items()...)
	}
	return items
}

// variable is from the settings' "env", which beats the environment.
func (p *Project) variable(name string) Option {
	if option := p.option("env", name); option.File != "" {
		return option
	}
	return Option{Value: os.Getenv(name)}
}
