package export

import (
	"slices"
	"time"

	"hushlint/detectors/redact"
	"hushlint/reports"
)

// Findings is the table of the new findings, and then of those that stay as reported before.
func Findings(in *reports.Input, findings reports.Findings) *Table {
	return newTable(in, findingColumns(), slices.Values(slices.Concat(findings.Fresh(), findings.Before)), func(f *reports.Finding) reports.Finding { return *f })
}

func findingColumns() []column[reports.Finding] {
	type row = reports.Finding
	return append(
		eventTime("When the record was written.", func(f *row) time.Time { return f.Time.Time }),
		text("severity", "`high`, `medium`, `low` or `info`.", func(f *row) redact.Text { return f.Severity }),
		text("confidence", "`certain`, `likely`, or with `--all` also `possible`.", func(f *row) redact.Text { return f.Confidence }),
		text("detector", "The detector's name.", func(f *row) redact.Text { return f.Detector }),
		text("person", aboutPerson, func(f *row) redact.Text { return f.Person }),
		text("project", aboutProject, func(f *row) redact.Text { return f.Project }),
		text("subject", "The hook, file, URL or tool that the finding is about.", func(f *row) redact.Text { return f.Subject }),
		text("message", "What happened.", func(f *row) redact.Text { return f.Message }),
		text("evidence", "A short excerpt of the record.", func(f *row) redact.Text { return f.Evidence }),
		text("fix", "What to do about it.", func(f *row) redact.Text { return f.Fix }),
		text("session_id", aboutSession, func(f *row) redact.Text { return f.SessionID }),
		text("agent_id", aboutAgent, func(f *row) redact.Text { return f.AgentID }),
		text("client_version", "The Claude Code version that wrote the record.", func(f *row) redact.Text { return f.ClientVersion }),
		text("file", aboutFile, func(f *row) redact.Text { return f.File }),
		integer("line", aboutLine, func(f *row) int { return f.Line }),
		text("record_uuid", "The record's own id.", func(f *row) redact.Text { return f.RecordUUID }),
		name("id", "The finding's id, which survives a moved file or a reworded message.", func(f *row) string { return f.ID }),
		name("cause_id", "Shared by the findings that one change would fix.", func(f *row) string { return f.CauseID }),
		boolean("new", "False if the `--baseline` knew it, so that it was reported before.", func(f *row) bool { return f.New }),
	)
}

// The meanings of the columns that several tables have.
const (
	aboutSession = "The session's id, on which all tables join."
	aboutPerson  = "Whose transcript it is; empty if nobody was named."
	aboutProject = "The session's first working directory, with worktrees folded into their repository; or its name in the configuration."
	aboutTitle   = "The session's name, else the start of its first prompt."
	aboutAgent   = "The subagent's id; empty for the main thread."
	aboutFile    = "The transcript file."
	aboutLine    = "The record's line in that file, from 1."
)
