package export

import (
	"slices"
	"time"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/ingest"
	"hushlint/reports"
)

type sessionRow struct {
	*ingest.SessionInfo
	figures spend.Figures
}

// Sessions is the table of the sessions that the filter picks, with what each spent in the window.
func Sessions(in *reports.Input) *Table {
	sessions, spent := in.Filter.Sessions(in.Corpus), map[string]*spend.Sum{}
	for _, s := range sessions {
		spent[s.ID] = &spend.Sum{}
	}
	for response := range in.Filter.Responses(in.Corpus) {
		s := response.Session()
		if spent[s.ID] == nil { // a fork begun after the window, whose original is gone
			sessions, spent[s.ID] = append(sessions, s), &spend.Sum{}
		}
		spent[s.ID].Add(response)
	}
	slices.SortStableFunc(sessions, func(a, b *ingest.SessionInfo) int { return a.Start.Compare(b.Start) })
	return newTable(in, sessionColumns(), slices.Values(sessions), func(s *ingest.SessionInfo) sessionRow {
		return sessionRow{s, spent[s.ID].Figures()}
	})
}

func sessionColumns() []column[sessionRow] {
	type row = sessionRow
	figures := func(s *row) *spend.Figures { return &s.figures }
	return slices.Concat(
		ownerColumns(func(s *row) *ingest.SessionInfo { return s.SessionInfo }),
		[]column[row]{
			excerpt("title", aboutTitle, func(s *row) string { return s.Title }),
			name("branch", "The first git branch that was checked out.", func(s *row) string { return s.Branch }),
			date("The day of `start` in the `--tz` zone.", func(s *row) time.Time { return s.Start }),
			moment("start", "When the session was begun, even if that is outside the window.", func(s *row) time.Time { return s.Start }),
			moment("end", "The time of its last record, likewise.", func(s *row) time.Time { return s.End }),
			text("client_version", "The newest Claude Code version that wrote to it.", func(s *row) redact.Text { return redact.Word(s.Version) }),
			name("forked_from", "The session that it was copied from, where the client says so.", func(s *row) string { return s.ForkedFrom }),
			integer("subagents", "Subagents whose transcripts were found.", func(s *row) int { return s.Subagents }),
			integer("records", "Records in its files.", func(s *row) int { return s.Records }),
		},
		totalColumns(figures),
		[]column[row]{
			optionalDecimal("client_cost_usd", "The client's own total for the whole session, if it wrote one. A fork may inherit it, so do not sum it.",
				func(s *row) (float64, bool) { return s.ClientCost, s.ClientCost > 0 }),
			name("file", "The main thread's transcript file.", func(s *row) string { return s.Files[0] }),
			turnCount(figures),
		},
		placeholderColumns(figures),
	)
}

func ownerColumns[Row any](of func(*Row) *ingest.SessionInfo) []column[Row] {
	return []column[Row]{
		name("session_id", aboutSession, func(r *Row) string { return of(r).ID }),
		name("person", aboutPerson, func(r *Row) string { return of(r).Person }),
		name("project", aboutProject, func(r *Row) string { return of(r).ProjectLabel() }),
	}
}
