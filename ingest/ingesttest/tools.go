package ingesttest

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

// Bash runs a command.
func (t *Thread) Bash(command string, options ...Option) Call { return t.run(t.bash(command, options)) }

func (t *Thread) bash(command string, options []Option) *call {
	c := newCall("Bash", options)
	c.content = command
	c.input = object{"command", command, "description", "Run a command"}.withIf(c.background, "run_in_background", true)
	detail := object{"stdout", c.output, "stderr", "", "interrupted", false, "isImage", false, "noOutputExpected", false}
	if c.background {
		c.TaskID = "b" + t.session.newHex(8)
		c.output = "Command running in background with ID: " + c.TaskID + ". You will be notified when it completes."
		detail = detail.with("backgroundTaskId", c.TaskID)
	}
	c.output = cmp.Or(c.output, "(Bash completed with no output)")
	c.detail = detail.withIf(len(c.changed) > 0 && t.has(editDiffs), "bashEditDiff", t.editDiff(c.changed))
	return c
}

func (t *Thread) editDiff(paths []string) object {
	const filesWithHunks = 5
	var files []object
	var changed []string
	for _, path := range paths {
		changed = append(changed, t.Abs(path))
		if len(files) < filesWithHunks {
			files = append(files, object{"filePath", t.Abs(path), "hunks", patch("a", "b")})
		}
	}
	return object{"files", files, "moreFiles", len(changed) - len(files), "changedFiles", changed}
}

func patch(old, text string) []object {
	return []object{{"oldStart", 1, "oldLines", 1, "newStart", 1, "newLines", 1, "lines", []string{"-" + old, "+" + text}}}
}

// Notify reports that a Background job ended, as "completed", "failed" or "killed".
func (t *Thread) Notify(job Call, status string) Record { return t.notify(job, status, "") }

func (t *Thread) notify(job Call, status, result string) Record {
	if result != "" {
		result = "<result>" + result + "</result>\n"
	}
	text := fmt.Sprintf("<task-notification>\n<task-id>%s</task-id>\n<tool-use-id>%s</tool-use-id>\n<status>%s</status>\n"+
		"<summary>Background task %[3]s</summary>\n%s</task-notification>", job.TaskID, job.ID, status, result)
	return t.user(text, object{}.withIf(t.has(detailedResults), "origin", object{"kind", "task-notification"}, "promptSource", "system")...)
}

// Edit changes a file. Output is the file's text before the change.
func (t *Thread) Edit(path string, options ...Option) Call {
	c := newCall("Edit", options)
	c.tracks = t.Abs(path)
	old, text := cmp.Or(c.replaced, "a"), cmp.Or(c.content, "b")
	c.input = object{"replace_all", false, "file_path", c.tracks, "old_string", old, "new_string", text}
	c.detail = object{
		"filePath", c.tracks, "oldString", old, "newString", text, "originalFile", cmp.Or(c.output, old),
		"structuredPatch", patch(old, text), "userModified", false, "replaceAll", false,
	}
	c.output = "The file " + c.tracks + " has been updated successfully."
	return t.run(c)
}

// Write creates a file.
func (t *Thread) Write(path string, options ...Option) Call {
	c := newCall("Write", options)
	c.tracks = t.Abs(path)
	c.input = object{"file_path", c.tracks, "content", c.content}
	c.detail = object{"type", "create", "filePath", c.tracks, "content", c.content, "structuredPatch", []object{}, "originalFile", nil}
	c.output = "File created successfully at: " + c.tracks
	return t.run(c)
}

// Read reads a file, or the part that Offset, Limit and CutAfter leave of its Length.
func (t *Thread) Read(path string, options ...Option) Call {
	c := newCall("Read", options)
	path = t.Abs(path)
	c.input = object{"file_path", path}.withIf(c.offset > 0, "offset", c.offset).withIf(c.limit > 0, "limit", c.limit)
	text, first, cut := cmp.Or(c.output, "a"), max(c.offset, 1), c.shown > 0
	total := cmp.Or(c.total, first-1+max(c.limit, c.shown*2, lineCount(text)))
	count := max(0, min(cmp.Or(c.shown, c.limit, total), total-first+1))
	c.output = numbered(text, first)
	c.detail = object{"type", "text", "file", fileView(path, text, first, count, total).withIf(cut, "truncatedByTokenCap", true)}

	banner := fmt.Sprintf("[Truncated: PARTIAL view — %sshowing lines %d-%d of %d total (37802 tokens, cap 25000). "+
		"Call Read with offset=%d limit=%d for the next page.]",
		choose(t.has(steerRecords), path+": ", ""), first, first+count-1, total, first+count, count)
	switch {
	case cut && !t.has(detailedResults):
		c.failure = "File content (37802 tokens) exceeds maximum allowed tokens (25000)."
	case cut && !t.has(steerRecords):
		c.output = "<system-reminder>" + banner + "</system-reminder>\n\n" + c.output
	}
	t.run(c)
	if cut {
		t.attach(steerRecords, "read_truncation_notice", "banner", banner, "toolUseID", c.ID)
	}
	return c.Call
}

func fileView(path, text string, first, count, total int) object {
	return object{"filePath", path, "content", text, "numLines", count, "startLine", first, "totalLines", total}
}

func lineCount(text string) int { return strings.Count(text, "\n") + 1 }

func numbered(text string, first int) string {
	out := make([]byte, 0, len(text)*5/4)
	for line := range strings.Lines(text) {
		out = append(append(strconv.AppendInt(out, int64(first), 10), '\t'), line...)
		first++
	}
	return string(out)
}

// Fetch reads up to 100,000 characters of a page's Length, from its Offset.
func (t *Thread) Fetch(url string, options ...Option) Call {
	const window = 100_000
	c := newCall("WebFetch", options)
	c.input = object{"url", url, "prompt", cmp.Or(c.content, "What does the page say?")}.withIf(c.offset > 0, "offset", c.offset)
	c.output = cmp.Or(c.output, "A summary of the page.")
	total := cmp.Or(c.total, 3000)
	if end := c.offset + window; end < total && t.has(decisions) {
		c.output += fmt.Sprintf("\n\n[WebFetch note: this page's text is %d characters long and the answer above covers only "+
			"characters %d to %d; the final %d were not read — to read on, call WebFetch again with the same url and offset: %[3]d.]",
			total, c.offset, end, total-end)
	}
	c.detail = object{"bytes", total, "code", 200, "codeText", "OK", "result", c.output, "durationMs", 840, "url", url}
	return t.run(c)
}

// Glob lists the first 100 of the Length files that match.
func (t *Thread) Glob(pattern string, options ...Option) Call {
	const listed = 100
	c := newCall("Glob", options)
	total := cmp.Or(c.total, 1)
	names := make([]string, min(total, listed))
	for i := range names {
		names[i] = fmt.Sprintf("src/f%03d.txt", i)
	}
	c.input, c.output = object{"pattern", pattern}, strings.Join(names, "\n")
	if total > listed {
		c.output += "\n" + choose(t.has(detailedResults),
			fmt.Sprintf("(Showing %d of %d matching files; %d more are not listed. Narrow the pattern or path to see the rest.)", listed, total, total-listed),
			"(Results are truncated. Consider using a more specific path or pattern.)")
	}
	c.detail = object{"filenames", names, "numFiles", len(names), "truncated", total > listed}.
		withIf(t.has(detailedResults), "totalMatches", total)
	return t.run(c)
}
