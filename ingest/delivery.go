package ingest

import (
	"path"
	"strings"

	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type deliveryTable struct {
	factTable
	kind                    *table.Numbers[wire.DeliveryKind]
	arrival                 *table.Numbers[wire.Arrival]
	name, body, loss, items *table.Texts
	characters, lines       *table.Numbers[int64]
}

func (t *deliveryTable) declare() {
	t.declareRecord()
	t.kind = table.Enum[wire.DeliveryKind](&t.Table, "kind")
	t.arrival = table.Enum[wire.Arrival](&t.Table, "arrival")
	t.name = t.Text("name")
	t.body = t.Text("text")
	t.loss = t.Text("loss")
	t.items = t.Text("items")
	t.characters = t.Int64("characters")
	t.lines = t.Int64("lines")
}

const itemSeparator = "\x00"

func (t *deliveryTable) add(record int32, d *wire.Delivery) {
	t.kind.Add(d.Kind)
	t.arrival.Add(d.Arrival)
	t.name.Add(d.Name)
	t.body.Add(d.Text)
	t.loss.Add(d.Loss)
	t.items.Add(strings.Join(d.Items, itemSeparator))
	t.characters.Add(d.Characters)
	t.lines.Add(d.Lines)
	t.addFact(record)
}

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

// Loss says what went missing, or why, for a delivery that did not arrive whole.
func (d Delivery) Loss() string { return d.b.deliveries.loss.At(d.row) }

// Skills names those that a skill list gave without their whole description.
func (d Delivery) Skills() []string { return d.itemsIf(wire.SkillList) }

// Globs are the patterns of a path rule. A folder's CLAUDE.md has none.
func (d Delivery) Globs() []string { return d.itemsIf(wire.NestedInstructions) }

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
