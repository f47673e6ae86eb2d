package ingesttest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Call says where a tool call and its result were written.
type Call struct {
	Record         // the call
	Result  Record // zero if none came
	ID      string
	SavedTo string // the file that holds an output that was TooLarge
	TaskID  string // the id of a Background job
}

// Input is the arguments of a tool that has no method of its own.
type Input map[string]any

// Call calls any tool, such as PowerShell, Grep or mcp__server__tool.
func (t *Thread) Call(tool string, input Input, options ...Option) Call {
	c := newCall(tool, options)
	for _, key := range slices.Sorted(maps.Keys(input)) {
		c.input = append(c.input, key, input[key])
	}
	c.output = cmp.Or(c.output, "OK")
	c.detail = object{}
	if strings.HasPrefix(tool, "mcp__") {
		c.inBlocks, c.detail = true, textBlocks(c.output)
	}
	return t.run(c)
}

// A call is a tool call being written: what the options asked for, and what
// the tool's method made of that.
type call struct {
	Call
	settings
	tool     string
	input    object
	detail   any    // toolUseResult
	inBlocks bool   // the result is a list of blocks, not a string
	tracks   string // the file that an edit checkpoints
}

func newCall(tool string, options []Option) *call {
	c := &call{tool: tool}
	c.decision = object{"decision", "accept", "source", "config", "reasonType", "mode"}
	for _, option := range options {
		option(&c.settings)
	}
	return c
}

func (t *Thread) run(c *call) Call {
	t.begin(c)
	t.finish(c)
	return c.Call
}

// begin writes the call and runs its guards.
func (t *Thread) begin(c *call) {
	c.ID = t.session.newID("toolu")
	block := object{"id", c.ID, "type", "tool_use", "name", c.tool, "input", c.input}
	c.Record = t.assistant(block, len(c.content), "tool_use")
	if c.denied {
		what := c.tool + choose(c.tool == "Bash", " with command "+c.content, "")
		c.refuse("Permission to use "+what+" has been denied.", "permission-rule", "config")
	}
	for _, h := range c.before {
		t.runHook("PreToolUse:"+c.tool, c.ID, h)
		if h.outcome == hookBlocked {
			c.refuse("PreToolUse:"+c.tool+" hook error: "+h.reason(), "permission-rule", "hook")
		}
		if h.outcome == hookInterrupted {
			Rejected()(&c.settings)
		}
	}
}

// finish writes the result and runs the hooks that follow it.
func (t *Thread) finish(c *call) {
	switch {
	case c.noResult:
		t.open = nil
	case c.failure != "":
		t.result(c, object{"type", "tool_result", "content", c.failure, "is_error", true, "tool_use_id", c.ID}, "Error: "+c.failure)
		t.receive(c.failure)
		if c.denial == "user-rejected" {
			t.user(textBlocks("[Request interrupted by user for tool use]"))
		}
	default:
		t.succeed(c)
	}
}

func (t *Thread) succeed(c *call) {
	if c.tracks != "" && t.agent == nil {
		t.session.track(t.display(c.tracks), c.Record)
	}
	if c.fullSize > 0 {
		t.cutOutput(c)
	}
	block := object{"tool_use_id", c.ID, "type", "tool_result", "content", choose[any](c.inBlocks, textBlocks(c.output), c.output)}
	hidden := t.agent != nil && t.session.options.Headless
	t.result(c, block.withIf(c.tool == "Bash", "is_error", false), choose(hidden, nil, c.detail))
	t.receive(c.output)
	for _, h := range c.after {
		t.runHook("PostToolUse:"+c.tool, c.ID, h)
	}
}

func (t *Thread) result(c *call, block object, detail any) {
	c.Result = t.user([]object{block}, object{}.
		withIf(detail != nil, "toolUseResult", detail).
		withIf(c.denial != "" && t.has(detailedResults), "toolDenialKind", c.denial).
		with("sourceToolAssistantUUID", c.UUID).
		withIf(t.has(decisions), "permissionDecision", c.decision)...)
}

func (t *Thread) cutOutput(c *call) {
	const charsPerLine = 60
	if !t.has(savedOutputs) {
		c.output += fmt.Sprintf("\n\n... [%d lines truncated] ...", (c.fullSize-len(c.output))/charsPerLine)
		return
	}
	s := t.session
	c.SavedTo = fmt.Sprintf("%s/projects/%s/%s/tool-results/b%s.txt", configDir, s.folder(), s.ID, s.newHex(8))
	c.output = savedNotice(c.SavedTo, c.fullSize, c.output)
	if detail, ok := c.detail.(object); ok && c.tool == "Bash" {
		c.detail = detail.with("persistedOutputPath", c.SavedTo, "persistedOutputSize", c.fullSize)
	}
}

func savedNotice(path string, size int, preview string) string {
	return fmt.Sprintf("<persisted-output>\nOutput too large (%.1fKB). Full output saved to: %s\n\nPreview (first 2KB):\n%s\n...\n</persisted-output>",
		float64(size)/1024, path, preview)
}
