package ingest

import (
	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type messageTable struct {
	factTable[wire.Message]
	kind *table.Numbers[wire.MessageKind]
	body *table.Texts
}

func (t *messageTable) declare() {
	t.declareRecord()
	t.kind = table.Of(&t.Table, "kind", func(r *wire.Message) wire.MessageKind { return r.Kind })
	t.body = t.Text("text", func(r *wire.Message) string { return r.Text })
}

// A Message is something said in a thread, or a mark of how a turn ended.
type Message struct{ fact }

// Kind says who spoke.
func (m Message) Kind() wire.MessageKind { return m.b.messages.kind.At(m.row) }

// Text is what was said, without the client's wrappers.
func (m Message) Text() string { return m.b.messages.body.At(m.row) }

// Gist is Text, but of a notification only the part that is meant for a person.
func (m Message) Gist() string { return wire.Message{Kind: m.Kind(), Text: m.Text()}.Gist() }
