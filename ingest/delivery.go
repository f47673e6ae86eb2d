package ingest

import (
	"path"
	"strings"

	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type deliveryTable struct {
	factTable[wire.Delivery]
	kind                     *table.Numbers[wire.DeliveryKind]
	arrival                  *table.Numbers[wire.Arrival]
	name, body, loss, items  *table.Texts
	characters, lines, pages *table.Numbers[int64]
}

func (t *deliveryTable) declare() {
	type row = wire.Delivery
	t.declareRecord()
	t.kind = table.Of(&t.Table, "kind", func(r *row) wire.DeliveryKind { return r.Kind })
	t.arrival = table.Of(&t.Table, "arrival", func(r *row) wire.Arrival { return r.Arrival })
	t.name = t.Text("name", func(r *row) string { return r.Name })
	t.body = t.Text("text", func(r *row) string { return r.Text })
	t.loss = t.Text("loss", func(r *row) string { return r.Loss })
	t.items = t.Text("items", func(r *row) string { return strings.Join(r.Items, itemSeparator) })
	t.characters = table.Of(&t.Table, "characters", func(r *row) int64 { return r.Characters })
	t.lines = table.Of(&t.Table, "lines", func(r *row) int64 { return r.Lines })
	t.pages = table.Of(&t.Table, "pages", func(r *row) int64 { return r.Pages })
}

const itemSeparator = "\x00"

// A Delivery is something that the client gave the model unasked, or failed to.
type Delivery struct{ fact }

// Kind says what was delivered.
func (d Delivery) Kind() wire.DeliveryKind { return d.b.deliveries.kind.At(d.row) }

// Arrival says how much of it reached the model.
func (d Delivery) Arrival() wire.Arrival { return d.b.deliveries.arrival.At(d.row) }

// Name identifies what was delivered; see [wire.DeliveryKind].
func (d Delivery) Name() string { return d.b.deliveries.name.At(d.row) }

// Text is what the model received of an instruction file, or of a description that was cut.
func (d Delivery) Text() string { return d.b.deliveries.body.At(d.row) }

// Characters is how many arrived, or 0 if that is not known.
func (d Delivery) Characters() int64 { return d.b.deliveries.characters.At(d.row) }

// Lines is how many lines of a mentioned file arrived.
func (d Delivery) Lines() int64 { return d.b.deliveries.lines.At(d.row) }

// Pages is how many a mentioned PDF has, if the client said.
func (d Delivery) Pages() int64 { return d.b.deliveries.pages.At(d.row) }

// Loss says what went missing, or why, for a delivery that did not arrive whole.
func (d Delivery) Loss() string { return d.b.deliveries.loss.At(d.row) }

// Skills names those that a skill list gave without their whole description.
func (d Delivery) Skills() []string { return d.itemsIf(wire.SkillList) }

// Tools names those that were withdrawn with an MCP server.
func (d Delivery) Tools() []string { return d.itemsIf(wire.ServerTools) }

// Globs are the patterns of a path rule. A folder's CLAUDE.md has none.
func (d Delivery) Globs() []string { return d.itemsIf(wire.NestedInstructions) }

// PrintedCall is a call that a background subagent wrote into its report, having made none. It is empty if there is none.
func (d Delivery) PrintedCall() wire.PrintedCall {
	if items := d.itemsIf(wire.SubagentReport); len(items) > 0 {
		return wire.PrintedCall(strings.Join(items, "\n"))
	}
	return ""
}

func (d Delivery) itemsIf(kind wire.DeliveryKind) []string {
	if items := d.b.deliveries.items.At(d.row); d.Kind() == kind && items != "" {
		return strings.Split(items, itemSeparator)
	}
	return nil
}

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
