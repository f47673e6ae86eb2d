package detectors

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/wire"
)

var repeatedFailure = &Detector{
	Name:     "repeated-failure",
	Severity: Medium,
	Title:    "one tool error recurs across sessions",
	Signal: "The same error ends a call in at least 5 of a project's sessions, and in at least 15% of those that used a tool. " +
		"For a command, only an error that says it could not run as written counts, such as a missing program, option, file or login. " +
		"Refusals, Edit's own checks, and failing tests and linters do not count.",
	Blind:     "An error behind a pipe, which leaves the call a success, and an error whose wording differs each time.",
	Fix:       "Every new session makes this mistake again. Correct the instruction, hook or setup that leads to it, or say in CLAUDE.md what works.",
	Standing:  true,
	NewSurvey: func() Survey { return &failureSurvey{sessions: map[*ingest.SessionInfo][]toolError{}} },
}

// Below these, a long history has the same slip a few times by chance.
const (
	minFailingSessions = 5
	minFailingShare    = 0.15
)

// maxToolErrors bounds what is kept of one session.
const maxToolErrors = 50

type failureSurvey struct {
	mu       sync.Mutex
	sessions map[*ingest.SessionInfo][]toolError // of those that used a tool
}

// A toolError is the first time that a session met an error. Its texts are masked.
type toolError struct {
	what, call redact.Text
	at         ingest.Position
}

func (s *failureSurvey) Observe(session *ingest.Session) {
	if session.Calls().Len() == 0 || session.ForkedFrom != "" {
		return
	}
	var kept []toolError
	seen := firstSeen{}
	for call := range session.Calls().All() {
		if what := errorOf(call); what != "" && len(kept) < maxToolErrors && seen.add(what) {
			kept = append(kept, toolError{redact.Mask.Quote(what, maxEvidence).Clone(), redact.Mask.Quote(call.Subject(), maxEvidence).Clone(), call.Position()})
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions[session.SessionInfo] = kept
}

// varyingNumbers matches line numbers, sizes and ids, but not a status such as 404.
var varyingNumbers = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(line |:)\d+\b|\b\d{4,}\b`) })

// errorOf words a call's error so that it is the same each time, or is empty if it is none that counts.
func errorOf(call ingest.Call) string {
	text := call.ErrorText()
	if text == "" || call.Kind() == wire.EditTool {
		return ""
	}
	line, _, _ := strings.Cut(text, "\n")
	tool, dir := call.Tool(), call.Thread().Session.Dir
	switch call.Kind() {
	case wire.BashTool, wire.PowerShell:
		line = setupError(text)
	case wire.ReadTool, wire.FetchTool: // these errors do not name what they are about
		tool += "(" + slashpath.Relative(dir, call.Subject()) + ")"
		line, _, _ = strings.Cut(line, ". ")
	}
	if line == "" {
		return ""
	}
	return tool + ": " + varyingNumbers().ReplaceAllString(strings.TrimSpace(line), "${1}N")
}

// setupError finds the line that says a command could not run as written, unless the output is that of tests or a compiler.
func setupError(output string) string {
	if holdsAny(output, "FAIL", "AssertionError", "error TS", " passed", " failed,") {
		return ""
	}
	for line := range strings.Lines(output) {
		if holdsAny(strings.ToLower(line), "command not found", ": not found", "no such file", "unrecognized", "is not recognized",
			"unknown flag", "unknown option", "unknown command", "unknown shorthand", "unknown json field", "invalid option", "illegal option", "no matches found",
			"no module named", "cannot find module", "missing script", "no rule to make", "externally-managed",
			"permission denied", "not permitted", "read-only file system", "connection refused", "could not resolve", "cannot connect",
			"authentication", "not logged in", "auth login", "not a git repository") {
			return line
		}
	}
	return ""
}

func (s *failureSurvey) Conclude(r *Reporter, corpus *ingest.Corpus) {
	type cause struct {
		project string
		what    redact.Text
	}
	var (
		sessions = map[string]int{}
		counts   = map[cause]int{}
		latest   = map[cause]toolError{}
		counted  = firstSeen{} // a resumed session repeats the records of the one before it
	)
	for _, info := range corpus.Sessions {
		errors, usedTools := s.sessions[info]
		if usedTools {
			sessions[info.Project]++
		}
		for _, e := range errors {
			if !counted.add(cmp.Or(e.at.UUID, info.ID) + string(e.what)) {
				continue
			}
			c := cause{info.Project, e.what}
			if counts[c]++; counts[c] == 1 || cmp.Or(e.at.Time.Compare(latest[c].at.Time), strings.Compare(e.at.UUID, latest[c].at.UUID)) > 0 {
				latest[c] = e
			}
		}
	}
	for c, count := range counts {
		if all := sessions[c.project]; count >= minFailingSessions && units.Share(count, all) >= minFailingShare {
			r.ReportAt(latest[c].at, Finding{
				Subject: string(c.what), Evidence: string(latest[c].call),
				Message: redact.Sprintf("%s of the project's %s met this error: %s", units.Number(count), units.Count(all, "session"), c.what),
			})
		}
	}
}
