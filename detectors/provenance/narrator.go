package provenance

import (
	"cmp"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/search"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

// A narrator words the facts of one session, in masked text.
type narrator struct{ detectors.Pass }

func newNarrator(session *ingest.Session, policy redact.Policy) *narrator {
	return &narrator{detectors.Pass{Reporter: &detectors.Reporter{Policy: policy}, Session: session}}
}

func (n *narrator) name(text string) redact.Text { return n.Policy.Name(text) }

// call names a call. Of a file outside the project, the end of the path tells most.
func (n *narrator) call(call ingest.Call) redact.Text {
	const maxPath = 48
	if kind := call.Kind(); kind == wire.ReadTool || kind == wire.EditTool {
		file := n.Policy.Quote(slashpath.Relative(n.Session.Dir, call.Subject()), 1<<10)
		if len(file) > maxPath && redact.Contains(file, "/") {
			file = "…/" + units.PathEnd(file, 2)
		}
		return n.name(call.Tool()) + "(" + file + ")"
	}
	if call.Kind() == wire.AgentTool {
		return n.name(call.Tool() + "(" + call.Subject() + ")")
	}
	return n.Call(call)
}

const pageSummary = "page-summary"

// source names a passage's kind for a program, and the passage for a person.
func (n *narrator) source(m search.Match) (kind, words redact.Text) {
	name, file, tool := n.name(m.Name), n.Path(m.Name), redact.Text("a tool")
	call, known := m.Call()
	if known {
		tool = n.call(call)
	}
	switch m.Origin {
	case wire.FromPrompt:
		return "prompt", "the prompt"
	case wire.FromTask:
		return "subagent-task", "the subagent's task"
	case wire.FromInstructions:
		return "instructions", "the instruction file " + file
	case wire.FromMention:
		return "mention", "the @-file " + file
	case wire.FromDescription:
		return "tool-description", "the tool description of " + name
	case wire.FromServer:
		return "mcp-instructions", "the instructions of the MCP server " + name
	case wire.FromSkillList:
		return "skill-list", "the skill list"
	case wire.FromSystemPrompt:
		return "system-prompt", "the system prompt"
	case wire.FromHook:
		return "hook-output", "the output of a " + name + " hook"
	case wire.FromResult:
		if known && call.Kind() == wire.FetchTool {
			return pageSummary, "the result of " + tool + ", a summariser's words"
		}
		return "tool-result", "the result of " + tool
	case wire.FromDetails:
		return "tool-details", "the client's own record of " + tool
	case wire.FromSaved:
		if !known {
			return "saved-output", "the saved output " + name
		}
		return "saved-output", "the saved output of " + tool
	case wire.FromReport:
		if thread := n.subagent(m.Sender); thread != nil {
			return "subagent-report", "the report of " + n.Thread(thread)
		}
		return "subagent-report", "the report of a subagent"
	case wire.FromSummary:
		return "compaction-summary", "a compaction summary"
	case wire.FromQueue:
		return "queued-message", "a message that stayed in the queue"
	case wire.FromReply:
		return "reply", "the model's reply"
	case wire.FromThinking:
		return "thinking", "the model's thinking"
	case wire.FromCall:
		return "tool-call", "the model's call of " + tool
	}
	return "client-note", "a note from the client (" + cmp.Or(name, "reminder") + ")"
}

// subagent returns nil if the transcript was not found.
func (n *narrator) subagent(id string) *ingest.Thread {
	for _, thread := range n.Session.Threads {
		if thread.IsSubagent() && thread.AgentID == id {
			return thread
		}
	}
	return nil
}
