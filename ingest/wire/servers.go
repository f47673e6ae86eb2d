package wire

import (
	"slices"
	"strings"
)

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
	name, isMCP := strings.CutPrefix(tool, "mcp__")
	if !isMCP {
		return ""
	}
	server, _, _ := strings.Cut(name, "__")
	return server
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
	for removed := slices.Sorted(slices.Values(list[string](attachment.get("removedNames")))); len(removed) > 0; {
		server, tools := ServerOf(removed[0]), 1
		for tools < len(removed) && ServerOf(removed[tools]) == server {
			tools++
		}
		if server != "" && !isAdded(server) {
			f.deliver(Delivery{Kind: ServerTools, Arrival: Withdrawn, Name: server, Items: removed[:tools]})
		}
		removed = removed[tools:]
	}
	for _, server := range list[item](attachment.get("failedMcpServers")) {
		f.deliver(Delivery{Kind: ServerTools, Arrival: NotDelivered, Name: server.Name, Loss: server.Error})
	}
}

// droppedToolFacts reads entries such as: "orders" (MCP server "shop"): "the reason".
func droppedToolFacts(f *Facts, attachment value) {
	for _, entry := range list[string](attachment.get("addedEntries")) {
		_, reason, _ := strings.Cut(entry, `"): `)
		name := "mcp__" + ServerKey(between(entry, `(MCP server "`, `"`)) + "__" + between(entry, `"`, `"`)
		f.deliver(Delivery{Kind: Tool, Arrival: NotDelivered, Name: name, Loss: strings.Trim(reason, `"`)})
	}
}
