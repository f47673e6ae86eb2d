package ingest

import (
	"cmp"

	"hushlint/ingest/prices"
	"hushlint/ingest/wire"
)

// A response is one API response as a session's lines report it, before it becomes a row.
type response struct {
	prices.Call // what it used
	responseSite
	key         wire.Key // equal for all copies of the response
	id, uuid    string
	cacheMiss   string
	written     int // characters of text and tool input seen
	unfinished  bool
	onlyThought bool // no line but thinking has been seen
	cost        prices.Cost
	priced      bool
}

// A responseSite says where and when a line of a response was written.
type responseSite struct {
	place
	agentID, branch string
	unixMilli       int64
}

// placeholder reports whether the output count is only the stream's opening
// figure. No real text comes near 20 characters a token.
func (r *response) placeholder() bool {
	return r.unfinished && (r.Tokens.Output <= 1 || int64(r.written) > 20*r.Tokens.Output)
}

// keepFullest takes the later lines of a streamed response into account.
func (r *response) keepFullest(call prices.Call) {
	if call.Tokens.Total() >= r.Tokens.Total() {
		r.Call = call
	}
}

// A responseBuilder joins the lines of each of a session's responses.
type responseBuilder struct {
	staged []response
	byKey  map[wire.Key]int32
	// inTurn tells apart the responses of a gateway that reuses ids: each is known by its first line in the turn.
	inTurn map[wire.Key]wire.Key

	garbled func(place) // told of a line whose counts cannot be read
}

func (b *responseBuilder) beginSession() { b.staged, b.byKey = b.staged[:0], emptied(b.byKey) }

func (b *responseBuilder) beginTurn() { b.inTurn = emptied(b.inTurn) }

// add counts a record towards its response, and returns that one's index, or noRow if it has none.
func (b *responseBuilder) add(record *wire.Record, at responseSite) int32 {
	bill, ok := record.Bill()
	if bill.Garbled {
		b.garbled(at.place)
	}
	if !ok {
		return noRow
	}
	line := response{Call: bill.Call, responseSite: at, key: bill.Key, id: bill.MessageID, uuid: record.UUID}
	if !bill.Unique {
		if b.inTurn[bill.Key] == 0 {
			b.inTurn[bill.Key] = bill.Key + 2*record.Key()
		}
		line.key = b.inTurn[bill.Key]
	}
	index, first := b.stage(line)
	staged := &b.staged[index]
	if staged.onlyThought && bill.Unique { // a response is placed after its thinking
		staged.place, staged.branch, staged.unixMilli, staged.uuid = at.place, at.branch, at.unixMilli, record.UUID
	}
	staged.onlyThought = (first || staged.onlyThought) && bill.OnlyThinking
	staged.unfinished = (first || staged.unfinished) && !bill.Finished
	staged.cacheMiss = cmp.Or(staged.cacheMiss, bill.CacheMiss)
	staged.written += bill.Written
	for _, extra := range bill.Extra {
		other := line
		other.Call, other.key = extra.Call, line.key+wire.Key(extra.Number)
		b.stage(other)
	}
	return index
}

func (b *responseBuilder) stage(line response) (index int32, first bool) {
	if index, ok := b.byKey[line.key]; ok {
		b.staged[index].keepFullest(line.Call)
		return index, false
	}
	index = int32(len(b.staged))
	b.byKey[line.key], b.staged = index, append(b.staged, line)
	return index, true
}

// repeat takes in another copy of a record that add returned index for.
func (b *responseBuilder) repeat(index int32, record *wire.Record) {
	if index != noRow {
		bill, _ := record.Bill() // empty, and so not fuller, if the copy is no response
		b.staged[index].keepFullest(bill.Call)
	}
}
