package export

import (
	"slices"
	"time"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/ingest"
	"hushlint/reports"
)

type turnRow struct {
	ingest.TurnInfo
	first         ingest.Response // the main thread's, if it has one
	contextTokens int64
	sum           spend.Sum
	figures       spend.Figures
}

// Turns is the table of the turns that have a response which the filter picks. It needs a scan [ingest.WithTurns].
func Turns(in *reports.Input) *Table {
	type key struct {
		session *ingest.SessionInfo
		number  int
	}
	var rows []*turnRow
	byKey := map[key]*turnRow{}
	for response := range in.Filter.Responses(in.Corpus) {
		turn := response.Turn()
		k := key{response.Session(), turn.Number}
		if byKey[k] == nil {
			byKey[k] = &turnRow{TurnInfo: turn, first: response}
			rows = append(rows, byKey[k])
		}
		byKey[k].add(response)
	}
	return newTable(in, turnColumns(), slices.Values(rows), func(row *turnRow) turnRow {
		whole := *row
		whole.figures = row.sum.Figures()
		return whole
	})
}

func (t *turnRow) add(response ingest.Response) {
	t.sum.Add(response)
	if tokens := response.Tokens().Prompt(); response.AgentID() == "" && tokens > 0 {
		t.contextTokens = tokens
	}
}

func turnColumns() []column[turnRow] {
	type row = turnRow
	return slices.Concat(
		eventTime("When the turn began.", func(t *row) time.Time { return t.Start }),
		ownerColumns(func(t *row) *ingest.SessionInfo { return t.first.Session() }),
		[]column[row]{
			integer("turn", "Its number, as `show --turn` takes it; 0 for subagents whose main thread was not found.", func(t *row) int { return t.Number }),
			excerpt("prompt", "The prompt, slash command or notification that began it.", func(t *row) string { return t.Prompt }),
			moment("end", "The time of its last message or call.", func(t *row) time.Time { return t.End }),
			integer("tool_calls", "The main thread's calls.", func(t *row) int { return t.Calls }),
			boolean("interrupted", "A person stopped it, or the client was shut down.", func(t *row) bool { return t.Interrupted }),
			name("model", "The model of its first response.", func(t *row) string { return t.first.Model() }),
			integer("context_tokens", "The size of the main thread's last request in it.", func(t *row) int64 { return t.contextTokens }),
		},
		clientColumns(func(t *row) ingest.Response { return t.first }),
		totalColumns(func(t *row) *spend.Figures { return &t.figures }),
		placeholderColumns(func(t *row) *spend.Figures { return &t.figures }),
		[]column[row]{
			name("file", aboutFile, func(t *row) string { return t.File }),
			integer("line", aboutLine, func(t *row) int { return t.Line }),
		},
	)
}

// clientColumns say which client made a request.
func clientColumns[Row any](of func(*Row) ingest.Response) []column[Row] {
	return []column[Row]{
		text("client_version", "The Claude Code version that made the request.", func(r *Row) redact.Text { return redact.Word(of(r).Version()) }),
		name("entrypoint", "How it was started, such as `cli`, or `sdk-cli` for `claude -p`. Older clients do not say.",
			func(r *Row) string { return string(of(r).Entrypoint()) }),
	}
}
