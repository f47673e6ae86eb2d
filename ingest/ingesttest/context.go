package ingesttest

import (
	"fmt"
	"strings"
)

// configDir is the client's folder in the paths that transcripts quote.
const configDir = "/home/dev/.claude"

func (t *Thread) describeEnvironment() {
	t.attach(sessionSnapshots, "environment", "snapshot", object{
		"workingDirectory", t.cwd, "isWorktree", false, "isGitRepo", true, "additionalWorkingDirectories",
		[]string{},
		"platform", choose(isWindowsPath(t.cwd), "win32", "linux"), "shell", "bash",
	})
	t.attach(sessionSnapshots, "session_context", "context", object{})
}

// A Steer is what auto mode says about working through Bash.
type Steer string

// The two wordings of the Bash-first instruction, and auto mode without it.
const (
	Strict  Steer = "strict"
	Relaxed Steer = "relaxed"
	NoSteer Steer = ""
)

// BashFirst enters auto mode.
func (t *Thread) BashFirst(steer Steer) Record {
	return t.attach(steerRecords, "auto_mode", object{"autoModeConsentFlow", false, "bashFirst", steer != NoSteer}.
		withIf(steer != NoSteer && t.has(steerWording), "bashFirstSteer", steer).
		with("steerOnly", true, "bypass", t.session.options.Mode == "bypassPermissions")...)
}

// LeaveAutoMode leaves auto mode, in a record that also speaks of Bash-first.
func (t *Thread) LeaveAutoMode() Record {
	return t.attach(steerRecords, "auto_mode_exit", "bashFirst", true, "steerOnly", true)
}

// An Instruction is an instruction file as loaded.
type Instruction struct{ scope, path, text string }

// ProjectFile is a CLAUDE.md, rule or import of the project.
func ProjectFile(path, text string) Instruction { return Instruction{"Project", path, text} }

// UserFile is the user's own CLAUDE.md.
func UserFile(text string) Instruction { return Instruction{"User", configDir + "/CLAUDE.md", text} }

// Memory is a MEMORY.md of the given number of lines. Only 200 are loaded.
func (s *Session) Memory(lines int) Instruction {
	const limit = 200
	var text strings.Builder
	for i := range min(lines, limit) {
		fmt.Fprintf(&text, "- note %d\n", i+1)
	}
	if lines > limit {
		fmt.Fprintf(&text, "\n> WARNING: MEMORY.md is %d lines (limit: 200). Only part of it was loaded: %d of %[1]d lines were cut off, "+
			`starting at line 201 ("- note 201"). Keep index entries to one line under ~200 chars; move detail into topic files.`, lines, lines-limit)
	}
	return Instruction{"AutoMem", configDir + "/projects/" + s.folder() + "/memory/MEMORY.md", text.String()}
}

// Instructions loads the instruction files that a thread starts with.
func (t *Thread) Instructions(files ...Instruction) Record {
	var list []object
	for _, f := range files {
		t.receive(f.text)
		list = append(list, object{"path", t.Abs(f.path), "type", f.scope, "content", f.text})
	}
	return t.attach(sessionSnapshots, "instructions", "files", list)
}

// NestedInstructions loads a subfolder's CLAUDE.md or, given globs, a path rule.
func (t *Thread) NestedInstructions(path, text string, globs ...string) Record {
	t.receive(text)
	rule := len(globs) > 0
	content := object{"path", t.Abs(path), "type", "Project", "content", text}.
		withIf(rule, "globs", globs).with("contentDiffersFromDisk", rule).withIf(rule, "isRule", true)
	return t.attach(attachments, "nested_memory", "path", t.Abs(path), "content", content, "displayPath", t.display(path))
}

// Mention delivers an @-mentioned file whole.
func (t *Thread) Mention(path, text string) Record {
	return t.mention(path, text, lineCount(text), lineCount(text))
}

// MentionCut delivers the first 2,000 lines of a longer @-mentioned file.
func (t *Thread) MentionCut(path string, lines int) Record { return t.mention(path, "a", 2000, lines) }

func (t *Thread) mention(path, text string, shown, total int) Record {
	t.receive(text)
	content := object{"type", "text", "file", fileView(t.Abs(path), text, 1, shown, total)}
	return t.attach(attachments, "file", object{"filename", t.Abs(path), "content", content}.
		withIf(shown < total, "truncated", true).with("displayPath", t.display(path))...)
}

// MentionRefused drops an @-mentioned file of the given size in bytes as too large.
func (t *Thread) MentionRefused(path string, size int) Record {
	return t.attach(choose(size > 256<<10, decisions, mentionNotices), "at_mention_reference",
		"mentions", []string{t.Abs(path)}, "unread", "too_large", "fileSize", size, "displayPath", t.display(path))
}

// Cut is an MCP description or server's instructions as the client cuts them short.
func Cut(text string) string { return text + "… [truncated]" }

// MCPTool offers a tool, such as mcp__weather__lookup, with every request.
func (t *Thread) MCPTool(name, description string) Record {
	return t.attach(sessionSnapshots, "prompt_snapshot", "systemPrompt", []string{"A system prompt."},
		"tools", []object{toolSnapshot(name, description)})
}

func toolSnapshot(name, description string) object {
	return object{"name", name, "description", description, "schema", toolSchema(name, description)}
}

func toolSchema(name, description string) object {
	return object{"name", name, "description", description, "input_schema", object{"type", "object"}}
}

// MCPToolSearched is a tool loaded through tool search.
func (t *Thread) MCPToolSearched(name, description string) Record {
	return t.attach(sessionSnapshots, "deferred_tools_record", "entries", []object{toolSchema(name, description)})
}

// MCPInstructions delivers a server's instructions.
func (t *Thread) MCPInstructions(server, text string) Record {
	return t.attach(attachments, "mcp_instructions_delta",
		"addedNames", []string{server}, "addedBlocks", []string{"## " + server + "\n" + text}, "removedNames", []string{})
}

// MCPFailure is a server that did not start.
func (t *Thread) MCPFailure(server, message string) Record {
	return t.attach(decisions, "deferred_tools_delta", "addedNames", []string{}, "removedNames", []string{},
		"pendingMcpServers", []string{}, "failedMcpServers", []object{{"name", server, "errorCode", "ENOENT", "error", message}})
}

// A Skill is an entry of the skill list. A Description that was dropped is
// empty, and one that was shortened ends in "…".
type Skill struct{ Name, Description string }

// Skills lists the available skills.
func (t *Thread) Skills(skills ...Skill) Record {
	var lines, names []string
	for _, skill := range skills {
		names = append(names, skill.Name)
		lines = append(lines, "- "+skill.Name+choose(skill.Description == "", "", ": "+skill.Description))
	}
	return t.attach(attachments, "skill_listing",
		"content", strings.Join(lines, "\n"), "skillCount", len(skills), "isInitial", true, "names", names)
}
