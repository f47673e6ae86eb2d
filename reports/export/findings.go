package export

import (
	"slices"
	"time"

	"hushlint/reports"
)

// Findings is the table of the findings that a report shows: with a baseline, only the new ones.
func Findings(in *reports.Input, findings reports.Findings) *Table {
	return newTable(in, findingColumns(), slices.Values(findings.New), func(f *reports.Finding) reports.Finding { return *f })
}

// A reports.Finding is masked already.
func findingColumns() []column[reports.Finding] {
	type row = reports.Finding
	return append(
		eventTime("When the record was written.", func(f *row) time.Time { return f.Time.Time }),
		text("severity", "`high`, `medium` or `low`.", func(f *row) string { return string(f.Severity) }),
		text("confidence", "`certain`, `likely`, or with `--all` also `possible`.", func(f *row) string { return string(f.Confidence) }),
		text("detector", "The detector's name.", func(f *row) string { return string(f.Detector) }),
		text("person", aboutPerson, func(f *row) string { return string(f.Person) }),
		text("project", aboutProject, func(f *row) string { return string(f.Project) }),
		text("subject", "The hook, file, URL or tool that the finding is about.", func(f *row) string { return string(f.Subject) }),
		text("message", "What happened.", func(f *row) string { return string(f.Message) }),
		text("evidence", "A short excerpt of the record.", func(f *row) string { return string(f.Evidence) }),
		text("fix", "What to do about it.", func(f *row) string { return string(f.Fix) }),
		text("session_id", aboutSession, func(f *row) string { return string(f.SessionID) }),
		text("agent_id", aboutAgent, func(f *row) string { return string(f.AgentID) }),
		text("client_version", "The Claude Code version that wrote the record.", func(f *row) string { return string(f.ClientVersion) }),
		text("file", aboutFile, func(f *row) string { return string(f.File) }),
		integer("line", aboutLine, func(f *row) int { return f.Line }),
		text("record_uuid", "The record's own id.", func(f *row) string { return string(f.RecordUUID) }),
		text("id", "The finding's id, which survives a moved file or a reworded message.", func(f *row) string { return f.ID }),
		text("cause_id", "Shared by the findings that one change would fix.", func(f *row) string { return f.CauseID }),
	)
}

// The meanings of the columns that several tables have.
const (
	aboutSession = "The session's id, on which all tables join."
	aboutPerson  = "Whose transcript it is; empty if nobody was named."
	aboutProject = "The session's first working directory, with worktrees folded into their repository."
	aboutTitle   = "The session's name, else the start of its first prompt."
	aboutAgent   = "The subagent's id; empty for the main thread."
	aboutFile    = "The transcript file."
	aboutLine    = "The record's line in that file, from 1."
)
