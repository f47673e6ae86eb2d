package ingest

import (
	"cmp"
	"strings"
)

// An openCall is what reading a result needs to know about its call, besides
// the call's own row.
type openCall struct {
	kind        ToolKind
	result, cut int32
	dir         string
	limit       int64
	ownRange    bool   // the model itself limited a search
	background  bool   // the model asked for it to run in the background
	hookBlocked bool   // older clients give only the hook's bare reason as the result
	input       string // kept for the task and job tools, which act only on success
}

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

func (r *reader) readCall(block *wireBlock) {
	if r.options.Need == UsageOnly && toolKind(block.Name) != AgentTool {
		return
	}
	id := r.hash(block.ID)
	if _, repeated := r.session.callByID[id]; repeated {
		return
	}
	open := openCall{kind: toolKind(block.Name), result: noRow, cut: noRow, dir: r.thread.dir}
	raw := alias(block.Input)
	input := &r.input
	*input = wireInput{}
	var subject, detail, model string
	switch open.kind {
	case BashTool, PowerShell, ReadTool, SearchTool, FetchTool:
		decodeWith(&r.json, raw, input)
		subject = cmp.Or(input.Command, input.Pattern, input.URL, r.resolve(input.FilePath))
		detail = r.resolve(input.Path)
	case EditTool: // the path comes first, and the long rest need not be read
		if subject = r.resolve(field(raw, "file_path")); subject == "" {
			subject = r.resolve(field(raw, "notebook_path"))
		}
	case AgentTool:
		subject = cmp.Or(field(raw, "subagent_type"), "general-purpose")
		detail, model = strings.TrimSpace(field(raw, "prompt")), field(raw, "model")
	case TaskListTool, JobTool:
		open.input = strings.Clone(raw)
	}
	open.limit, open.background = input.Limit, input.InBackground
	open.ownRange = len(input.HeadLimit) > 0 && alias(input.HeadLimit) != "null" || input.Offset > 0

	t := &r.b.calls
	t.id.add(block.ID)
	t.tool.add(block.Name)
	t.kind.add(uint8(open.kind))
	t.subject.add(subject)
	t.detail.add(detail)
	t.model.add(model)
	t.offset.add(max(input.Offset, 0))
	r.session.callByID[id] = t.addFact(r.record())
	r.thread.calls = append(r.thread.calls, open)
	r.thread.held.callArrived(id)
}

// findCall returns the row of a call in the current thread, or noRow and nil.
func (r *reader) findCall(id string) (int32, *openCall) {
	row, ok := r.session.callByID[r.hash(id)]
	if !ok || row < r.thread.firstCall {
		return noRow, nil
	}
	return row, &r.thread.calls[row-r.thread.firstCall]
}
