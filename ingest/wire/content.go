package wire

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

// An audit reads nothing of what is in this file: a restore goes back to the records for it.

// A Hunk is part of a unified diff with three lines of context. Each line begins with ' ', '-', '+' or '\'.
type Hunk struct {
	OldStart, OldLines int
	NewStart, NewLines int
	Lines              []string
}

func hunksOf(list value) (hunks []Hunk) {
	for hunk := range list.elements() {
		number := func(name string) int { return int(hunk.number(name)) }
		hunks = append(hunks, Hunk{number("oldStart"), number("oldLines"), number("newStart"), number("newLines"), hunk.get("lines").strings()})
	}
	return hunks
}

// A FileDiff is what the client saw a command do to one file.
type FileDiff struct {
	Path             string
	Created, Deleted bool
	Shown            bool // Hunks holds the whole change
	Hunks            []Hunk
}

// A Replacement is one edit of a file's text.
type Replacement struct {
	Old, New string
	All      bool
}

// Content is what a call and its result say of files' content. Outside Diffs, the client
// drops the CR of each CRLF. Everywhere, bytes that are not UTF-8 have become U+FFFD.
type Content struct {
	Dir string // where the call ran, as the client spells it

	Seen    *string // the whole file as Read or an edit found it; Read drops its BOM
	Created bool    // an edit found no file

	Written      *string // the whole file as Write left it
	Replacements []Replacement
	Patch        []Hunk // of an edit; each leading tab has become two spaces
	EvensEndings bool   // the edit may have made mixed line endings uniform

	Complained bool // a command succeeded, but its output shows that a move or a redirection in it did not

	Listed bool // Diffs has every file that the command changed, unless git ignores it
	NoDiff bool // a command succeeded, and the client wrote no diff, not even to say that it made none
	Diffs  []FileDiff

	mostLines int // that a Read asked for
}

// ReadCall takes in the record that holds the call.
func (c *Content) ReadCall(r *Record, callID string) {
	for _, use := range r.blocks() {
		if use.ID != callID {
			continue
		}
		switch c.Dir = cmp.Or(r.Cwd, c.Dir); use.Name {
		case "Write":
			c.Written = use.Input.optionalText("content")
		case "Edit":
			c.Replacements = []Replacement{replacementOf(use.Input)}
		case "MultiEdit":
			for edit := range use.Input.get("edits").elements() {
				c.Replacements = append(c.Replacements, replacementOf(edit))
			}
		case "Read":
			c.mostLines = cmp.Or(int(use.Input.number("limit")), defaultReadLines)
		}
	}
}

func replacementOf(edit value) Replacement {
	return Replacement{edit.field("old_string"), edit.field("new_string"), edit.flag("replace_all")}
}

func (v value) optionalText(path ...any) *string {
	if quoted := v.get(path...); len(quoted) > 0 && quoted[0] == '"' {
		return new(quoted.text())
	}
	return nil
}

// ReadResult takes in the record that holds the result of a call that succeeded. ReadCall comes first.
func (c *Content) ReadResult(r *Record, callID string, kind ToolKind) {
	blocks := r.blocks()
	i := slices.IndexFunc(blocks, func(b block) bool { return b.ToolUseID == callID })
	if i < 0 {
		return
	}
	details := r.details()
	if slices.ContainsFunc(blocks, func(b block) bool { return b.Type == "tool_result" && b.ToolUseID != callID }) {
		details = nil // there is no telling whose they are
	}
	switch kind {
	case ReadTool:
		c.readFile(details, blocks[i].Content)
	case EditTool:
		c.EvensEndings = r.Version < keepsMixedEndings
		c.readEdit(details, blocks[i].Content.text())
	case BashTool:
		output := blocks[i].Content
		c.Complained = output.contains("mv: ") || output.contains("fatal: ") || output.contains("No such file") || output.contains("denied")
		c.readDiffs(details.get("bashEditDiff"))
	}
}

const (
	defaultReadLines = 2000
	oldLongestLine   = 2000 // older clients cut each line there, and leave no mark

	keepsMixedEndings = v21 + 358
)

func (c *Content) readFile(details, received value) {
	file := details.get("file")
	switch {
	case file.flag("truncatedByTokenCap"):
	case len(details) == 0 || string(details) == "null":
		c.Seen = unnumbered(received.text(), c.mostLines)
	case details.field("type") == "text" && file.number("startLine") <= 1 && file.number("numLines") == file.number("totalLines"):
		if c.Seen = file.optionalText("content"); c.Seen != nil && int64(strings.Count(*c.Seen, "\n")+1) < file.number("totalLines") {
			c.Seen = nil // a publisher or an archive has shortened it
		}
	}
	if c.Seen == nil {
		return
	}
	for line := range strings.SplitSeq(*c.Seen, "\n") {
		if len(line) >= oldLongestLine && characters(line) == oldLongestLine || strings.Contains(line, "\x00") { // UTF-16, to an older client
			c.Seen = nil
		}
	}
}

// unnumbered returns the file that Read sent as numbered lines, if it sent all of it.
func unnumbered(text string, mostLines int) *string {
	text, _, _ = strings.Cut(text, "\n<system-reminder>") // a line of the file begins with its number
	var lines []string
	for line := range strings.SplitSeq(strings.TrimRight(text, "\n"), "\n") {
		rest, numbered := strings.CutPrefix(strings.TrimLeft(line, " "), strconv.Itoa(len(lines)+1))
		content, tabbed := strings.CutPrefix(rest, "\t")
		if !tabbed {
			content, tabbed = strings.CutPrefix(rest, "→")
		}
		if !numbered || !tabbed && rest != "" {
			return nil
		}
		lines = append(lines, content)
	}
	if len(lines) >= mostLines {
		return nil
	}
	return new(strings.Join(lines, "\n"))
}

func (c *Content) readEdit(details value, received string) {
	c.Created = details.field("type") == "create" || strings.HasPrefix(received, "File created successfully")
	c.Seen = cmp.Or(details.optionalText("originalFile"), details.optionalText("originalFileContents"))
	c.Patch = hunksOf(details.get("structuredPatch"))
	// These differ from the input if the client matched other quotes, or the person changed the proposal.
	if before, after := details.optionalText("oldString"), details.optionalText("newString"); before != nil && after != nil {
		c.Replacements = []Replacement{{*before, *after, details.flag("replaceAll")}}
	}
	c.Written = cmp.Or(details.optionalText("content"), c.Written)
	if c.Seen != nil && *c.Seen == "" && slices.ContainsFunc(c.Patch, func(h Hunk) bool { return h.OldLines > 0 }) {
		c.Seen = nil // the client has blanked it to save room
	}
}

func (c *Content) readDiffs(diff value) {
	byPath := map[string]*FileDiff{}
	of := func(path string) *FileDiff {
		if byPath[path] == nil {
			byPath[path] = &FileDiff{Path: path}
		}
		return byPath[path]
	}
	changed := diff.get("changedFiles").strings()
	for _, path := range changed {
		of(path)
	}
	for _, path := range diff.get("createdFiles").strings() {
		of(path).Created = true
	}
	for _, path := range diff.get("deletedFiles").strings() {
		of(path).Deleted = true
	}
	files := slices.Collect(diff.get("files").elements())
	for _, file := range files {
		d := of(file.field("filePath"))
		d.Created, d.Deleted = d.Created || file.flag("created"), d.Deleted || file.flag("deleted")
		d.Hunks = hunksOf(file.get("hunks"))
		d.Shown = len(d.Hunks) > 0 || d.Created || d.Deleted // an empty file has no hunks
	}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		c.Diffs = append(c.Diffs, *byPath[path])
	}
	c.NoDiff = len(diff) == 0
	c.Listed = len(diff) > 0 && !diff.flag("skipped") && (len(changed) > 0 || !diff.flag("unavailable")) &&
		len(byPath) >= len(files)+int(diff.number("moreFiles"))
}

// A BackupCopy is the client's exact copy of a file, which it keeps in file-history/SESSION beside its projects.
type BackupCopy struct {
	Name   string    // of the original, relative to the session's first directory
	File   string    // of the copy; empty if there was no original
	Valid  time.Time // when the original had this content
	Prompt string    // the record that began the turn, if the copy shows the file as that found it
}

// MayHoldBackups rules out most lines before they are decoded.
func MayHoldBackups(line []byte) bool { return value(line).contains(`"backupFileName"`) }

// BackupCopies lists the copies that the record tells of.
func (r *Record) BackupCopies() (copies []BackupCopy) {
	read := func(name string, backup value) BackupCopy {
		return BackupCopy{Name: name, File: backup.field("backupFileName"), Valid: parseTime(backup.field("backupTime"))}
	}
	switch r.raw.Type {
	case "file-history-delta":
		copies = append(copies, read(r.line.field("trackingPath"), r.line.get("backup")))
	case "file-history-snapshot":
		snapshot := r.line.get("snapshot")
		taken := parseTime(snapshot.field("timestamp"))
		for name, tracked := range snapshot.get("trackedFileBackups").members() {
			backup := read(strings.Clone(name), tracked)
			if !backup.Valid.After(taken) { // the client has checked that it still holds
				backup.Valid, backup.Prompt = taken, snapshot.field("messageId")
			}
			copies = append(copies, backup)
		}
	}
	return copies
}
