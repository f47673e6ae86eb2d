package ingest

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// descriptionCutSuffix ends an MCP description or a server's instructions that were cut.
const descriptionCutSuffix = "… [truncated]"

func (r *reader) deliverIfCut(kind DeliveryKind, name, text string) {
	if kept, ok := strings.CutSuffix(text, descriptionCutSuffix); ok {
		r.deliver(delivery{kind: kind, arrival: Partial, name: name, size: characters(kept), note: kept})
	}
}

func (r *reader) readServerInstructions(attachment string) {
	for _, block := range listField[string](attachment, "addedBlocks") {
		heading, text, _ := strings.Cut(block, "\n")
		r.deliverIfCut(ServerInstructions, strings.TrimPrefix(heading, "## "), text)
	}
}

func (r *reader) readToolDescriptions(attachment string) {
	tools := listField[wireItem](attachment, "tools")
	if tools == nil {
		tools = listField[wireItem](attachment, "entries")
	}
	for _, tool := range tools {
		if strings.HasPrefix(tool.Name, "mcp__") {
			r.deliverIfCut(ToolDescription, tool.Name, r.texts.text(tool.Description))
		}
	}
}

// readServerStates notes the MCP servers that failed to start, and those of
// them whose tools turned up later.
func (r *reader) readServerStates(attachment string) {
	t := &r.thread
	r.session.ListsServerFailures = r.session.ListsServerFailures || t.version >= RecordsServerFailures
	t.downServers = slices.DeleteFunc(t.downServers, func(name string) bool {
		up := strings.Contains(alias(rawField(attachment, "addedNames")), `"`+mcpToolPrefix(name))
		if up {
			r.deliver(delivery{kind: ServerTools, name: name})
		}
		return up
	})
	for _, server := range listField[wireItem](attachment, "failedMcpServers") {
		r.deliver(delivery{kind: ServerTools, arrival: NotDelivered, name: server.Name, note: server.Error})
		if len(t.downServers) < maxHeld && !slices.Contains(t.downServers, server.Name) {
			t.downServers = append(t.downServers, strings.Clone(server.Name))
		}
	}
}

func mcpToolPrefix(server string) string {
	return "mcp__" + strings.NewReplacer(" ", "_", ".", "_", ":", "_").Replace(server) + "__"
}

// readSkillList counts the skills whose descriptions were shortened or dropped.
func (r *reader) readSkillList(attachment string) {
	// Session after session is given the same long list.
	if last := &r.lastSkills; attachment != last.attachment {
		*last = skillList{strings.Clone(attachment), r.cutSkills(attachment)}
	}
	if r.lastSkills.cut.size > 0 {
		r.deliver(r.lastSkills.cut)
	}
}

type skillList struct {
	attachment string
	cut        delivery
}

func (r *reader) cutSkills(attachment string) delivery {
	var names []string
	dropped := 0
	isSkill := skillTest(attachment)
	list := strings.TrimPrefix(r.texts.text(rawField(attachment, "content")), "- ")
	for entry := range strings.SplitSeq(list, "\n- ") {
		name, description, described := strings.Cut(entry, ": ")
		bare := !described && entry != "" && !strings.ContainsAny(entry, " \n") && isSkill(entry)
		shortened := strings.HasSuffix(description, "…")
		if isBundledSkill(name) || !bare && !shortened {
			continue
		}
		names = append(names, name)
		if bare {
			dropped++
		}
	}
	return delivery{
		kind: SkillList, arrival: Partial, name: "skill list", size: int64(len(names)), text: strings.Clone(strings.Join(names, ", ")),
		note: fmt.Sprintf("%d dropped, %d shortened", dropped, len(names)-dropped),
	}
}

// skillTest tells a skill's name from an item of a list inside a description, if the client lists the names.
func skillTest(attachment string) func(name string) bool {
	// Most lists have no bare name to ask about.
	listed := sync.OnceValue(func() []string { return slices.Sorted(slices.Values(listField[string](attachment, "names"))) })
	return func(name string) bool {
		_, found := slices.BinarySearch(listed(), name)
		return found || len(listed()) == 0
	}
}

// isBundledSkill names the client's own skills, which some versions cut and no user can shorten.
func isBundledSkill(name string) bool {
	switch name {
	case "update-config", "keybindings-help", "simplify", "loop", "schedule", "claude-api", "init", "review", "security-review":
		return true
	}
	return false
}
