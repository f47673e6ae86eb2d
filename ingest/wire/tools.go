package wire

import (
	"iter"
	"strings"
)

// cutMark ends an MCP description or a server's instructions that were cut.
const cutMark = "[truncated]"

// CutShort reports whether the client cut such a text, and returns it without the mark.
func CutShort(text string) (kept string, cut bool) { return strings.CutSuffix(text, "… "+cutMark) }

func (f *Facts) deliverIfCut(kind DeliveryKind, name, text string) {
	if kept, ok := CutShort(text); ok {
		f.deliver(Delivery{Kind: kind, Arrival: Partial, Name: name, Text: kept, Characters: characters(kept)})
	}
}

func serverInstructions(attachment value) iter.Seq2[string, string] {
	return func(yield func(server, text string) bool) {
		for _, block := range list[string](attachment.get("addedBlocks")) {
			if heading, text, _ := strings.Cut(block, "\n"); !yield(strings.TrimPrefix(heading, "## "), text) {
				return
			}
		}
	}
}

func serverInstructionFacts(f *Facts, attachment value) {
	for server, text := range serverInstructions(attachment) {
		f.deliverIfCut(ServerInstructions, server, text)
	}
}

func serverInstructionPassages(s Searcher, attachment value) (taken bool) {
	for server, text := range serverInstructions(attachment) {
		taken = s.offer(Passage{Origin: FromServer, Name: server}, text) || taken
	}
	return taken
}

func toolList(attachment value) value {
	if tools := attachment.get("tools"); len(tools) > len("null") {
		return tools
	}
	return attachment.get("entries")
}

func toolFacts(f *Facts, attachment value) {
	for _, tool := range list[item](toolList(attachment)) {
		if strings.HasPrefix(tool.Name, "mcp__") {
			f.deliverIfCut(ToolDescription, tool.Name, tool.Description.text())
		}
	}
}

func toolPassages(s Searcher, attachment value) bool {
	taken := s.OfferValues(Passage{Origin: FromSystemPrompt}, attachment.get("systemPrompt"))
	for _, tool := range list[value](toolList(attachment)) {
		taken = s.OfferValues(Passage{Origin: FromDescription, Name: tool.field("name")}, tool) || taken
	}
	return taken
}
