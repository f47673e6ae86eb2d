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
	if _, command := WithoutCd(call.Subject()); call.Kind() == wire.BashTool && command != "" {
		return n.name(call.Tool()) + "(" + n.Quote(command) + ")"
	}
	return n.Call(call)
}

// source names a passage for a person.
func (n *narrator) source(m search.Match) redact.Text {
	name, file, tool := n.name(m.Name), n.Path(m.Name), redact.Text("a tool")
	call, known := m.Call()
	if known {
		tool = n.call(call)
	}
	switch m.Origin {
	case wire.FromPrompt:
		return "the prompt"
	case wire.FromTask:
		return "the subagent's task"
	case wire.FromInstructions:
		return "the instruction file " + file
	case wire.FromMention:
		return "the @-file " + file
	case wire.FromDescription:
		return "the tool description of " + name
	case wire.FromServer:
		return "the instructions of the MCP server " + name
	case wire.FromSkillList:
		return "the skill list"
	case wire.FromSystemPrompt:
		return "the system prompt"
	case wire.FromHook:
		return "the output of a " + name + " hook"
	case wire.FromResult:
		if kindOf(m) == pageSummary {
			return "the result of " + tool + ", a summariser's words"
		}
		return "the result of " + tool
	case wire.FromDetails:
		return "the client's own record of " + tool
	case wire.FromSaved:
		if !known {
			return "the saved output " + name
		}
		return "the saved output of " + tool
	case wire.FromReport:
		if thread := n.subagent(m.Sender); thread != nil {
			return "the report of " + n.Thread(thread)
		}
		if kind := n.Session.AgentType(m.Sender); kind != "" {
			return "the report of the " + n.name(kind) + " subagent"
		}
		return "the report of a subagent"
	case wire.FromSummary:
		return "a compaction summary"
	case wire.FromQueue:
		return "a message that stayed in the queue"
	case wire.FromReply:
		return "the model's reply"
	case wire.FromThinking:
		return "the model's thinking"
	case wire.FromCall:
		return "the model's call of " + tool
	}
	return "a note from the client (" + cmp.Or(name, "reminder") + ")"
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
