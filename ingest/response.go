package ingest

import (
	"time"

	"github.com/apache/arrow/go/v17/arrow/bitutil"

	"hushlint/ingest/prices"
	"hushlint/ingest/table"
	"hushlint/ingest/wire"
)

type responseTable struct {
	table.Table[response]

	file, line                                  *table.Numbers[int32]
	key, time, searches                         *table.Numbers[int64]
	id, uuid, model, branch, agentID, cacheMiss *table.Texts
	entrypoint                                  *table.Texts
	version                                     *table.Numbers[int32]
	placeholder, priced, opensTurn              *table.Flags

	input, output, cacheRead, cacheWrite, cacheWrite1h          *table.Numbers[int64]
	inputUSD, outputUSD, cacheReadUSD, cacheWriteUSD, searchUSD *table.Numbers[float64]

	instructionTokens *table.Numbers[int64]
	instructionUSD    *table.Numbers[float64]
}

func (t *responseTable) declare() {
	t.file = table.Of(&t.Table, "file", func(r *response) int32 { return r.file })
	t.line = table.Of(&t.Table, "line", func(r *response) int32 { return r.line })
	t.key = table.Of(&t.Table, "key", func(r *response) int64 { return int64(r.key) })
	t.time = table.Of(&t.Table, "unix_ms", func(r *response) int64 { return r.unixMilli })
	t.id = t.Text("message_id", func(r *response) string { return r.id })
	t.uuid = t.Text("uuid", func(r *response) string { return r.uuid })
	t.model = t.Text("model", func(r *response) string { return r.Model })
	t.branch = t.Text("branch", func(r *response) string { return r.branch })
	t.agentID = t.Text("agent_id", func(r *response) string { return r.agentID })
	t.cacheMiss = t.Text("cache_miss", func(r *response) string { return r.cacheMiss })
	t.entrypoint = t.Text("entrypoint", func(r *response) string { return string(r.entrypoint) })
	t.version = table.Of(&t.Table, "client_version", func(r *response) int32 { return int32(r.version) })
	t.placeholder = t.Flag("placeholder_output", func(r *response) bool { return r.placeholder() })
	t.opensTurn = t.Flag("opens_turn", func(r *response) bool { return r.opensTurn })
	t.priced = t.Flag("priced", func(r *response) bool { return r.priced })
	t.input = table.Of(&t.Table, "input_tokens", func(r *response) int64 { return r.Tokens.Input })
	t.output = table.Of(&t.Table, "output_tokens", func(r *response) int64 { return r.Tokens.Output })
	t.cacheRead = table.Of(&t.Table, "cache_read_tokens", func(r *response) int64 { return r.Tokens.CacheRead })
	t.cacheWrite = table.Of(&t.Table, "cache_write_tokens", func(r *response) int64 { return r.Tokens.CacheWrite })
	t.cacheWrite1h = table.Of(&t.Table, "cache_write_1h_tokens", func(r *response) int64 { return r.Tokens.CacheWrite1h })
	t.searches = table.Of(&t.Table, "web_searches", func(r *response) int64 { return r.Tokens.WebSearches })
	t.inputUSD = table.Of(&t.Table, "input_cost_usd", func(r *response) float64 { return r.cost.Input })
	t.outputUSD = table.Of(&t.Table, "output_cost_usd", func(r *response) float64 { return r.cost.Output })
	t.cacheReadUSD = table.Of(&t.Table, "cache_read_cost_usd", func(r *response) float64 { return r.cost.CacheRead })
	t.cacheWriteUSD = table.Of(&t.Table, "cache_write_cost_usd", func(r *response) float64 { return r.cost.CacheWrite })
	t.searchUSD = table.Of(&t.Table, "web_search_cost_usd", func(r *response) float64 { return r.cost.WebSearch })
	t.instructionTokens = table.Of(&t.Table, "instruction_tokens", func(r *response) int64 { return r.instructionTokens })
	t.instructionUSD = table.Of(&t.Table, "instruction_cost_usd", func(r *response) float64 { return r.instructionUSD })
}

// responseRow is one copy of a response.
type responseRow struct {
	t   *responseTable
	row int32
}

func (r responseRow) tokens() prices.Tokens {
	return prices.Tokens{
		Input:        r.t.input.At(r.row),
		Output:       r.t.output.At(r.row),
		CacheRead:    r.t.cacheRead.At(r.row),
		CacheWrite:   r.t.cacheWrite.At(r.row),
		CacheWrite1h: r.t.cacheWrite1h.At(r.row),
		WebSearches:  r.t.searches.At(r.row),
	}
}

// A Response is one billed answer from the API. Unlike other facts, responses are kept when the scan ends.
type Response struct {
	session *SessionInfo // its owner
	first   responseRow  // in that session
	fullest responseRow  // the copy with the most tokens
}

// Session is the session that owns the response.
func (r Response) Session() *SessionInfo { return r.session }

// OpensSession reports whether it is the first response in its session's files.
func (r Response) OpensSession() bool { return r.first.row == r.Session().responses.from }

// OpensTurn reports whether it is the main thread's first response in a turn.
func (r Response) OpensTurn() bool { return r.first.t.opensTurn.At(r.first.row) }

// ID is the API's id for the message.
func (r Response) ID() string { return r.first.t.id.At(r.first.row) }

// Time is when the response's first line after any thinking was written.
func (r Response) Time() time.Time { return fromUnixMilli(r.first.t.time.At(r.first.row)) }

// AgentID is the subagent that made the request, or empty for the main thread.
func (r Response) AgentID() string { return r.first.t.agentID.At(r.first.row) }

// Branch is the git branch that was checked out.
func (r Response) Branch() string { return r.first.t.branch.At(r.first.row) }

// Version is the client that made the request.
func (r Response) Version() wire.Version { return wire.Version(r.first.t.version.At(r.first.row)) }

// Entrypoint says how that client was started.
func (r Response) Entrypoint() wire.Entrypoint {
	return wire.Entrypoint(r.first.t.entrypoint.At(r.first.row))
}

// Instructions estimates the part of the request, and of its cost, that was the files its thread began with.
func (r Response) Instructions() (tokens int64, usd float64) {
	return r.first.t.instructionTokens.At(r.first.row), r.first.t.instructionUSD.At(r.first.row)
}

// CacheMiss is the API's reason for not finding the prompt in its cache, if it gave one.
func (r Response) CacheMiss() string { return r.first.t.cacheMiss.At(r.first.row) }

// Model is the model's id as the API gave it.
func (r Response) Model() string { return r.fullest.t.model.At(r.fullest.row) }

// Tokens is what the response used.
func (r Response) Tokens() prices.Tokens { return r.fullest.tokens() }

// Priced reports whether the model has a known price. If not, Cost leaves its tokens out.
func (r Response) Priced() bool { return r.fullest.t.priced.At(r.fullest.row) }

// Placeholder reports that the client never wrote the final output count.
func (r Response) Placeholder() bool { return r.fullest.t.placeholder.At(r.fullest.row) }

// Cost is the list price of the response.
func (r Response) Cost() prices.Cost {
	t, row := r.fullest.t, r.fullest.row
	return prices.Cost{
		Input:      t.inputUSD.At(row),
		Output:     t.outputUSD.At(row),
		CacheRead:  t.cacheReadUSD.At(row),
		CacheWrite: t.cacheWriteUSD.At(row),
		WebSearch:  t.searchUSD.At(row),
	}
}

// Position is the place of that line.
func (r Response) Position() Position {
	t, row, session := r.first.t, r.first.row, r.Session()
	return Position{
		Session: session,
		AgentID: r.AgentID(),
		File:    session.Files[t.file.At(row)],
		Line:    int(t.line.At(row)),
		Time:    r.Time(),
		UUID:    t.uuid.At(row),
		Version: session.Version,
	}
}

// responseRange is the rows of one session in a responseTable.
type responseRange struct {
	t        *responseTable
	from, to int32
}

func (r responseRange) run() table.Run[response] {
	return table.Run[response]{Table: &r.t.Table, From: r.from, To: r.to}
}

// countOnce lists each response once, session by session in order of rank.
func countOnce(sessions []*SessionInfo) []Response {
	rows := 0
	for _, s := range sessions {
		rows += int(s.responses.to - s.responses.from)
	}
	responses, mayRepeat, seen := make([]Response, 0, rows), repeatedKeys(sessions, rows), map[int64]int32{}
	for _, s := range sessions {
		for row := s.responses.from; row < s.responses.to; row++ {
			this := responseRow{s.responses.t, row}
			key := this.t.key.At(row)
			if mayRepeat(key) {
				if i, ok := seen[key]; ok {
					if this.tokens().Total() > responses[i].Tokens().Total() {
						responses[i].fullest = this
					}
					continue
				}
				seen[key] = int32(len(responses))
			}
			responses = append(responses, Response{s, this, this})
		}
	}
	return responses
}

// repeatedKeys returns a test that every repeated key passes, and few others. Only forks repeat responses,
// and a map of them all would be the slowest step of a large repeat run.
func repeatedKeys(sessions []*SessionInfo, rows int) func(key int64) bool {
	const slotsPerRow = 4
	hits := make([]uint8, bitutil.NextPowerOf2(slotsPerRow*rows))
	slot := func(key int64) *uint8 { return &hits[key&int64(len(hits)-1)] }
	for _, s := range sessions {
		for row := s.responses.from; row < s.responses.to; row++ {
			count := slot(s.responses.t.key.At(row))
			*count = min(*count+1, 2)
		}
	}
	return func(key int64) bool { return *slot(key) > 1 }
}

// Responses lists the session's responses in order, those copied from another
// session included. [Corpus.Responses] counts each only once.
func (s *Session) Responses() []Response { return countOnce([]*SessionInfo{s.SessionInfo}) }
