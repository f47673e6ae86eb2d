package wire

import (
	"iter"
	"slices"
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
		for _, block := range attachment.get("addedBlocks").strings() {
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
	for tool := range toolList(attachment).elements() {
		if name := tool.field("name"); ServerOf(name) != "" && tool.contains(cutMark) {
			f.deliverIfCut(ToolDescription, name, tool.get("description").text())
		}
	}
}

func toolPassages(s Searcher, attachment value) bool {
	taken := s.OfferValues(Passage{Origin: FromSystemPrompt}, attachment.get("systemPrompt"))
	for tool := range toolList(attachment).elements() {
		taken = s.OfferValues(Passage{Origin: FromDescription, Name: tool.field("name")}, tool) || taken
	}
	return taken
}

// EditorServer is the MCP server of the person's editor, which comes and goes with its window.
const EditorServer = "ide"

// ServerKey is an MCP server's name as it stands in the names of its tools.
func ServerKey(server string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '.' || r == ':' {
			return '_'
		}
		return r
	}, server)
}

// ServerOf is the [ServerKey] of the MCP server that a tool belongs to, or empty.
func ServerOf(tool string) string {
	server, _, _ := SplitMCP(tool)
	return server
}

// SplitMCP takes apart a name such as mcp__server__tool. In a user's settings, either part may be missing.
func SplitMCP(name string) (server, tool string, isMCP bool) {
	if name, isMCP = strings.CutPrefix(name, "mcp__"); isMCP {
		server, tool, _ = strings.Cut(name, "__")
	}
	return server, tool, isMCP
}

// serverStateFacts notes the MCP servers that failed to start or whose tools were taken away, and those of them whose tools turned up later.
func serverStateFacts(f *Facts, attachment value) {
	f.ListsServerFailures = f.at.Version >= RecordsServerFailures
	isAdded := func(server string) bool {
		return attachment.get("addedNames").contains(`"mcp__` + ServerKey(server) + "__")
	}
	for _, server := range f.at.DownServers {
		if isAdded(server) {
			f.deliver(Delivery{Kind: ServerTools, Name: server})
		}
	}
	for removed := slices.Sorted(slices.Values(attachment.get("removedNames").strings())); len(removed) > 0; {
		server, tools := ServerOf(removed[0]), 1
		for tools < len(removed) && ServerOf(removed[tools]) == server {
			tools++
		}
		if server != "" && !isAdded(server) {
			f.deliver(Delivery{Kind: ServerTools, Arrival: Withdrawn, Name: server, Items: removed[:tools]})
		}
		removed = removed[tools:]
	}
	for server := range attachment.get("failedMcpServers").elements() {
		f.deliver(Delivery{Kind: ServerTools, Arrival: NotDelivered, Name: server.field("name"), Loss: server.field("error")})
	}
}

// droppedToolFacts reads entries such as: "orders" (MCP server "shop"): "the reason".
func droppedToolFacts(f *Facts, attachment value) {
	for _, entry := range attachment.get("addedEntries").strings() {
		_, reason, _ := strings.Cut(entry, `"): `)
		name := "mcp__" + ServerKey(between(entry, `(MCP server "`, `"`)) + "__" + between(entry, `"`, `"`)
		f.deliver(Delivery{Kind: Tool, Arrival: NotDelivered, Name: name, Loss: strings.Trim(reason, `"`)})
	}
}
