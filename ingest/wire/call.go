package wire

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"hushlint/ingest/substr"
)

// ToolKind groups tools by what they do, across the names they have had.
type ToolKind uint8

// The kinds of tool.
const (
	OtherTool    ToolKind = iota // changes no files
	BashTool                     // Subject is the command
	ReadTool                     // Subject is the path
	EditTool                     // Edit, Write and their kin; Subject is the path
	SearchTool                   // Subject is the pattern, Detail the folder
	FetchTool                    // Subject is the URL
	AgentTool                    // Subject is the subagent's type, Detail its task
	HandbackTool                 // a subagent delivers its report
	TaskListTool                 // changes the model's task list
	JobTool                      // waits for or stops a background job
	PowerShell                   // Subject is the command, which is not analysed
	OpaqueTool                   // an MCP or unknown tool, which may do anything
)

func toolKind(name string) ToolKind {
	switch name {
	case "Bash":
		return BashTool
	case "Read":
		return ReadTool
	case "Edit", "Write", "MultiEdit", "NotebookEdit":
		return EditTool
	case "Grep", "Glob", "LS":
		return SearchTool
	case "WebFetch":
		return FetchTool
	case "Agent", "Task":
		return AgentTool
	case "SubagentHandback", "StructuredOutput":
		return HandbackTool
	case "TodoWrite", "TaskCreate", "TaskUpdate":
		return TaskListTool
	case "TaskOutput", "BashOutput", "AgentOutputTool", "TaskStop", "KillShell", "KillBash":
		return JobTool
	case "PowerShell":
		return PowerShell
	case "WebSearch", "ToolSearch", "AskUserQuestion", "EnterPlanMode", "ExitPlanMode", "exit_plan_mode", "TodoRead", "NotebookRead",
		"TaskList", "TaskGet", "LSP", "ListAgents", "ListMcpResourcesTool", "ReadMcpResourceTool":
		return OtherTool
	}
	return OpaqueTool
}

// A Call is one use of a tool.
type Call struct {
	ID, Tool        string
	Kind            ToolKind
	Subject, Detail string // see ToolKind
	Model           string // that an Agent call asked for
	Offset, Limit   int64  // the range that a Read or WebFetch call asked for
	Dir             string // where it ran
	Overwrites      bool   // an edit gives the file's whole content

	// HookBlocked is for the reader of the thread to set: older clients give only the hook's bare reason as the result.
	HookBlocked bool

	ownRange   bool  // the model itself limited a search
	background bool  // the model asked for it to run in the background
	input      value // a copy, for the task and job tools, which act only on success
}

func callFacts(f *Facts, use *block) {
	kind, d := toolKind(use.Name), f.decoder
	if f.at.OnlyUsage && kind != AgentTool {
		return
	}
	call := Call{ID: strings.Clone(use.ID), Tool: d.tool.keep(use.Name), Kind: kind, Dir: f.at.Dir, Overwrites: use.Name == "Write"}
	switch kind {
	case BashTool, PowerShell, ReadTool, SearchTool, FetchTool:
		call.readInput(use.Input, f.at)
	case EditTool: // the path comes first, and the long rest need not be read
		if call.Subject = f.at.resolve(use.Input.field("file_path")); call.Subject == "" {
			call.Subject = f.at.resolve(use.Input.field("notebook_path"))
		}
	case AgentTool:
		call.Subject = cmp.Or(use.Input.field("subagent_type"), "general-purpose")
		call.Detail, call.Model = strings.TrimSpace(use.Input.field("prompt")), use.Input.field("model")
	case TaskListTool, JobTool:
		call.input = bytes.Clone(use.Input)
	}
	if use.Name == "Skill" {
		f.deliver(Delivery{Kind: Skill, Name: use.Input.field("skill")})
	}
	f.Calls = append(f.Calls, call)
}

// readInput takes in the arguments of a tool that runs a command, or reads or searches something.
func (c *Call) readInput(input value, at *Context) {
	var command, pattern, url, file, pages value
	for name, argument := range input.members() {
		switch name {
		case "command":
			command = argument
		case "pattern":
			pattern = argument
		case "url":
			url = argument
		case "file_path":
			file = argument
		case "path":
			c.Detail = at.resolve(argument.plain())
		case "pages":
			pages = argument
		case "offset":
			offset, _ := argument.integer()
			c.Offset, c.ownRange = max(offset, 0), c.ownRange || offset > 0
		case "limit":
			c.Limit, _ = argument.integer()
		case "head_limit":
			c.ownRange = c.ownRange || string(argument) != "null"
		case "run_in_background":
			c.background = string(argument) == "true"
		}
	}
	c.Subject = cmp.Or(command.plain(), pattern.plain(), url.plain(), at.resolve(file.plain()))
	if pages := pages.plain(); pages != "" {
		c.Offset, c.Limit = pageRange(pages)
	}
}

// An Argument is one input of a call. A list or an object is given as JSON.
type Argument struct{ Name, Value string }

// Arguments are all the inputs of a call, in order of name.
type Arguments []Argument

// Arguments returns those of one of the record's calls.
func (r *Record) Arguments(callID string) (arguments Arguments) {
	blocks := r.blocks()
	i := slices.IndexFunc(blocks, func(b block) bool { return b.ID == callID })
	if i < 0 {
		return nil
	}
	for name, v := range blocks[i].Input.members() {
		if bytes.HasPrefix(v, []byte(`"`)) {
			arguments = append(arguments, Argument{strings.Clone(name), v.text()})
		} else {
			arguments = append(arguments, Argument{strings.Clone(name), string(v)})
		}
	}
	slices.SortStableFunc(arguments, func(a, b Argument) int { return strings.Compare(a.Name, b.Name) })
	return arguments
}

// Gist is the argument that best says what a call with no Subject was about.
func (arguments Arguments) Gist() string {
	for _, name := range [...]string{"query", "skill", "subject", "description", "message", "plan", "status", "command"} {
		if i := slices.IndexFunc(arguments, func(a Argument) bool { return a.Name == name }); i >= 0 {
			return arguments[i].Value
		}
	}
	for _, argument := range arguments {
		if !substr.AnyPrefix(argument.Value, "[", "{") {
			return argument.Name + ": " + argument.Value
		}
	}
	return ""
}
