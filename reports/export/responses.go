package export

import (
	"slices"
	"time"

	"hushlint/detectors/spend"
	"hushlint/ingest"
	"hushlint/reports"
)

type responseRow struct {
	ingest.Response
	at      ingest.Position
	figures spend.Figures
}

// Responses is the table of the API responses that the filter picks, each once.
func Responses(in *reports.Input) *Table {
	return newTable(in, responseColumns(), in.Filter.Responses(in.Corpus), func(response ingest.Response) responseRow {
		var sum spend.Sum
		sum.Add(response)
		return responseRow{response, response.Position(), sum.Figures()}
	})
}

func responseColumns() []column[responseRow] {
	type row = responseRow
	return slices.Concat(
		eventTime("When the response's first line was written.", func(r *row) time.Time { return r.at.Time }),
		threadColumns(func(r *row) (*ingest.SessionInfo, string) { return r.at.Session, r.at.AgentID }),
		[]column[row]{
			name("branch", "The git branch that was checked out.", (*row).Branch),
			name("model", "The model's id as the API gave it.", (*row).Model),
			name("message_id", "The API's id. An advisor's or an abandoned attempt's row repeats it.", (*row).ID),
		},
		spendColumns(func(r *row) *spend.Figures { return &r.figures }),
		[]column[row]{
			integer("cache_write_1h_tokens", "The part of the cache write that is kept for an hour.", func(r *row) int64 { return r.Tokens().CacheWrite1h }),
			boolean("placeholder_output", "The client never wrote the final output count, so the cost is too low.", (*row).Placeholder),
			name("file", aboutFile, func(r *row) string { return r.at.File }),
			integer("line", aboutLine, func(r *row) int { return r.at.Line }),
		},
		clientColumns(func(r *row) ingest.Response { return r.Response }),
	)
}

// threadColumns say whose conversation an event belongs to.
func threadColumns[Row any](of func(*Row) (session *ingest.SessionInfo, agentID string)) []column[Row] {
	return append(
		ownerColumns(func(r *Row) *ingest.SessionInfo { session, _ := of(r); return session }),
		name("agent_id", aboutAgent, func(r *Row) string { _, id := of(r); return id }),
		name("agent_type", "The subagent's type, where the transcript shows it.", func(r *Row) string {
			session, id := of(r)
			return session.AgentType(id)
		}),
	)
}
