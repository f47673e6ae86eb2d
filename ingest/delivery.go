package ingest

import (
	"path"
	"strings"
)

// DeliveryKind says what the client put before the model.
type DeliveryKind uint8

// The kinds of delivery.
const (
	Instructions       DeliveryKind = iota // CLAUDE.md and its kin, at the start; Name is the path
	Memory                                 // MEMORY.md; Name is the path
	NestedInstructions                     // a folder's CLAUDE.md or a path rule, loaded on a touch
	MentionedFile                          // Name is the path
	HookContext                            // Name is the hook
	BashFirst                              // the steer towards Bash; Name is its wording
	ToolDescription                        // kept only when cut; Name is the MCP tool
	ServerInstructions                     // kept only when cut; Name is the MCP server
	ServerTools                            // Name is the MCP server; NotDelivered if it failed to start
	SkillList                              // kept only when cut; Text names the skills affected
)

// Instructs reports whether such a delivery is a file of instructions, with Text.
func (k DeliveryKind) Instructs() bool { return k.AtStart() || k == NestedInstructions }

// AtStart reports whether such a file is loaded before a thread's first request.
func (k DeliveryKind) AtStart() bool { return k == Instructions || k == Memory }

// Arrival says how much of a delivery reached the model.
type Arrival uint8

// The degrees of arrival.
const (
	Whole Arrival = iota
	Partial
	NotDelivered
)

// A delivery is a delivery as the client reported it, before it becomes a row.
type delivery struct {
	kind             DeliveryKind
	arrival          Arrival
	name, text, note string
	size             int64
}

type deliveryTable struct {
	factTable
	kind, arrival    *column[uint8]
	name, body, note *textColumn
	size             *column[int64]
}

func (t *deliveryTable) declare() {
	t.declareRecord()
	t.kind = t.enum("kind")
	t.arrival = t.enum("arrival")
	t.name = t.text("name")
	t.body = t.text("text")
	t.note = t.text("note")
	t.size = t.int64("size")
}

func (t *deliveryTable) add(record int32, d delivery) {
	t.kind.add(uint8(d.kind))
	t.arrival.add(uint8(d.arrival))
	t.name.add(d.name)
	t.body.add(d.text)
	t.note.add(d.note)
	t.size.add(d.size)
	t.addFact(record)
}

// A Delivery is something that the client gave the model unasked, or failed to.
type Delivery struct{ fact }

// Kind says what was delivered.
func (d Delivery) Kind() DeliveryKind { return DeliveryKind(d.b.deliveries.kind.at(d.row)) }

// Arrival says how much of it reached the model.
func (d Delivery) Arrival() Arrival { return Arrival(d.b.deliveries.arrival.at(d.row)) }

// Name identifies what was delivered; see DeliveryKind.
func (d Delivery) Name() string { return d.b.deliveries.name.at(d.row) }

// Text is the content of an instruction file as the model received it.
func (d Delivery) Text() string { return d.b.deliveries.body.at(d.row) }

// Size is the number of characters that arrived. For a mentioned file it is
// the lines that arrived, and for a skill list the skills affected.
func (d Delivery) Size() int64 { return d.b.deliveries.size.at(d.row) }

// Note says what went missing, for a delivery that did not arrive whole. For a
// description that was cut, it is all the text before the cut.
func (d Delivery) Note() string { return d.b.deliveries.note.at(d.row) }

// Folder is the folder whose files a nested CLAUDE.md or a path rule is about.
func (d Delivery) Folder() string {
	file, session := d.Name(), d.Thread().Session
	dir := path.Dir(file)
	if i := strings.LastIndex(file, "/.claude/"); i >= 0 && !strings.HasPrefix(file[i:], "/.claude/worktrees/") {
		dir = file[:i]
	}
	if dir == session.Home {
		return session.Dir // the user's own rules apply to whichever project is open
	}
	return dir
}

// Globs are the patterns of a path rule. A folder's CLAUDE.md has none.
func (d Delivery) Globs() []string {
	if d.Kind() != NestedInstructions || d.Note() == "" {
		return nil
	}
	return strings.Split(d.Note(), "\n")
}
