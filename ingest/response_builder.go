package ingest

import (
	"cmp"
	"unicode/utf8"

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
	opensTurn   bool
	onlyThought bool // no line but thinking has been seen
	cost        prices.Cost
	priced      bool

	instructionTokens int64
	instructionUSD    float64
}

// A responseSite says where and when a line of a response was written.
type responseSite struct {
	place
	agentID, branch string
	unixMilli       int64
	version         wire.Version
	entrypoint      wire.Entrypoint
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
	staged []response // of the whole batch
	first  int        // of the current session
	byKey  map[wire.Key]int32
	// inTurn tells apart the responses of a gateway that reuses ids: each is known by its first line in the turn.
	inTurn   map[wire.Key]wire.Key
	answered bool  // the main thread has had a response in this turn
	prompts  int   // of the current thread so far
	opener   int32 // the response that opened the thread's latest turn, or noRow

	instructions map[string]int64 // by agent id: the tokens of the files that each thread began with

	garbled func(place) // told of a line whose counts cannot be read
}

func (b *responseBuilder) beginSession() {
	b.first, b.byKey, b.instructions = len(b.staged), emptied(b.byKey), emptied(b.instructions)
}

func (b *responseBuilder) beginThread() {
	b.beginTurn()
	b.prompts, b.opener = 0, noRow
}

func (b *responseBuilder) beginTurn() {
	b.inTurn, b.answered = emptied(b.inTurn), false
	b.prompts++
}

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
	if first && at.agentID == "" && !b.answered {
		if b.prompts == 1 && b.opener != noRow { // what came before the first prompt is part of the first turn
			b.staged[b.opener].opensTurn = false
		}
		staged.opensTurn, b.answered, b.opener = true, true, index
	}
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

// endSession prices the session's responses, and returns the rows that they will have in t.
// A thread writes its instructions to the cache once, and then reads them.
func (b *responseBuilder) endSession(t *responseTable, list *prices.List) responseRange {
	cached := map[string]bool{}
	for i := b.first; i < len(b.staged); i++ {
		r := &b.staged[i]
		r.Time = fromUnixMilli(r.unixMilli)
		r.cost, r.priced = list.Cost(&r.Call)
		if r.instructionTokens = min(b.instructions[r.agentID], r.Tokens.Prompt()); r.instructionTokens == 0 {
			continue
		}
		share := prices.Call{Model: r.Model, Time: r.Time, Tokens: prices.Tokens{CacheRead: r.instructionTokens}}
		if !cached[r.agentID] {
			share.Tokens, cached[r.agentID] = prices.Tokens{CacheWrite: r.instructionTokens}, true
		}
		cost, _ := list.Cost(&share) // r.priced tells of an unknown model
		r.instructionUSD = cost.Total()
	}
	return responseRange{t, int32(b.first), int32(len(b.staged))}
}

// endBatch returns the batch's responses, which are valid until the next one is added.
func (b *responseBuilder) endBatch() (all []response) {
	all, b.staged = b.staged, b.staged[:0]
	return all
}

// An opening weighs, in tokens, the parts of a thread's first request that the transcript shows.
type opening struct {
	instructions int64
	said         int64 // typed or mentioned
	closed       bool  // that request is past, or carries on from a summary
}

func (o *opening) read(f *wire.Facts) {
	loaded := o.instructions > 0
	for i := range f.Deliveries {
		switch d := &f.Deliveries[i]; {
		case d.Kind.AtStart() && !loaded:
			o.instructions += estimateTokens(d.Text, d.Characters)
		case d.Kind.Mentioned() && !o.closed:
			o.said += estimateTokens(d.Text, d.Characters)
		}
	}
	for _, m := range f.Messages {
		if o.closed = o.closed || m.Kind == wire.Compaction; !o.closed && (m.Kind.OpensTurn() || m.Kind == wire.CommandBody) {
			o.said += max(estimateTokens(m.Text, int64(utf8.RuneCountInString(m.Text))), 1)
		}
	}
}

// close takes the size of a request. If that is the first, it returns the part that was there before anyone spoke.
func (o *opening) close(request int64) (tokens int64, first bool) {
	first = !o.closed && request > 0 && o.said > 0
	o.closed = o.closed || request > 0
	return max(request-o.said, 0), first
}

// estimateTokens takes four ASCII characters or one other character for a token.
func estimateTokens(text string, characters int64) int64 {
	wide := max(int64(len(text))-characters, 0) / 2 // Japanese and most other non-ASCII text takes three bytes a character
	return max(characters-wide, 0)/4 + wide
}
