package ingesttest

import "strings"

// MCPChange lists the tools that came and went in the middle of a session.
func (t *Thread) MCPChange(added, removed []string) Record {
	return t.attach(attachments, "deferred_tools_delta", "addedNames", added, "removedNames", removed)
}

// MCPToolDropped says that a tool's schema kept it from being offered.
func (t *Thread) MCPToolDropped(server, tool, reason string) Record {
	return t.attach(attachments, "mcp_dropped_tools_delta", "addedEntries", []string{`"` + tool + `" (MCP server "` + server + `"): "` + reason + `"`})
}

// SkillCarried gives a skill again after a compaction, whole or cut.
func (t *Thread) SkillCarried(name string, cut bool) Record {
	content := "Follow these steps." + choose(cut, "\n\n[... skill content truncated for compaction; use Read on the skill path if you need the full text]", "")
	return t.attach(attachments, "invoked_skills", "skills", []object{{"name", name, "content", content}})
}

// SkillsToReload names the skills that a compaction cut or left out.
func (t *Thread) SkillsToReload(names ...string) Record {
	return t.attach(attachments, "invoked_skills", "skills", []object{}, "skillsToReload", names)
}

// UnknownCommand sends a mistyped slash command to the model as plain text.
func (s *Session) UnknownCommand(command, nearest string) Record {
	s.user(command)
	return s.attach(attachments, "unknown_command_fallback", "commandName", strings.TrimPrefix(command, "/"), "suggestion", nearest)
}

// QueueOperation is an enqueue, dequeue, remove or popAll.
func (s *Session) QueueOperation(operation, text string) {
	s.writeLine(object{"type", "queue-operation", "operation", operation, "timestamp", s.timestamp(), "sessionId", s.ID}.withIf(text != "", "content", text))
}

// Ask puts a question to the person. An empty answer is none.
func (s *Session) Ask(question, answer string) Call {
	c, questions := newCall("AskUserQuestion", nil), []object{{"question", question}}
	c.input, c.output = object{"questions", questions}, "The user did not answer the questions."
	c.detail = object{"questions", questions, "answers", object{}.withIf(answer != "", question, answer)}
	return s.run(c)
}
