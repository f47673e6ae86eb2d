package provenance

import (
	"slices"

	"hushlint/detectors/redact"
	"hushlint/ingest/search"
	"hushlint/ingest/wire"
)

const pageSummary = "page-summary"

var kindOfOrigin = [...]redact.Text{
	wire.FromPrompt: "prompt", wire.FromTask: "subagent-task", wire.FromInstructions: "instructions", wire.FromMention: "mention",
	wire.FromDescription: "tool-description", wire.FromServer: "mcp-instructions", wire.FromSkillList: "skill-list",
	wire.FromSystemPrompt: "system-prompt", wire.FromHook: "hook-output", wire.FromResult: "tool-result", wire.FromDetails: "tool-details",
	wire.FromSaved: "saved-output", wire.FromReport: "subagent-report", wire.FromSummary: "compaction-summary",
	wire.FromQueue: "queued-message", wire.FromClient: "client-note", wire.FromReply: "reply", wire.FromThinking: "thinking", wire.FromCall: "tool-call",
}

// Kinds lists the kinds of passage, in alphabetical order.
func Kinds() []string {
	kinds := []string{pageSummary}
	for _, kind := range kindOfOrigin {
		kinds = append(kinds, string(kind))
	}
	slices.Sort(kinds)
	return kinds
}

func kindOf(m search.Match) redact.Text {
	if call, ok := m.Call(); ok && m.Origin == wire.FromResult && call.Kind() == wire.FetchTool {
		return pageSummary
	}
	return kindOfOrigin[m.Origin]
}
