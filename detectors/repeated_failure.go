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
	"hushlint/ingest/substr"
	"hushlint/ingest/wire"
)

var repeatedFailure = &Detector{
	Name:     "repeated-failure",
	Severity: Medium,
	Title:    "many sessions hit the same error",
	Signal: "The same error ended a call in at least 5 of a project's sessions, and in at least 15% of the sessions that used a tool. A " +
		"command's error counts only if it says that the command could not run as written, for example because a program, option, file or " +
		"login is missing. Refusals, Edit's own checks, and failing tests and linters do not count.",
	Blind:    "It misses an error that a pipe hides from the exit code, and an error whose wording differs each time.",
	Fix:      "Every new session makes this mistake again. Correct the instruction, hook or setup that leads to it, or say in CLAUDE.md what works.",
	Standing: true,
	Note:     noteFailures,
	Conclude: findRepeatedFailures,
}

// Below these, a long history has the same slip a few times by chance.
const (
	minFailingSessions = 5
	minFailingShare    = 0.15
)

// maxToolErrors bounds what is kept of one session.
const maxToolErrors = 50

type sessionFailures struct {
	Counts bool // the session used a tool, and is no fork
	Errors []toolError
}

// A toolError is the first time that a session met an error. Its texts are masked.
type toolError struct {
	What, Call redact.Text
	At         ingest.Spot
}

func noteFailures(p *Pass) {
	kept, seen := &p.Notes.Failures, firstSeen{}
	if kept.Counts = p.Session.Calls().Len() > 0 && p.Session.ForkedFrom == ""; !kept.Counts {
		return
	}
	for call := range p.Session.Calls().All() {
		if what := errorOf(call); what != "" && len(kept.Errors) < maxToolErrors && seen.add(what) {
			kept.Errors = append(kept.Errors, toolError{redact.Mask.Quote(what, maxEvidence), redact.Mask.Quote(call.Subject(), maxEvidence), call.Spot()})
		}
	}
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
	if substr.Any(output, "FAIL", "AssertionError", "error TS", " passed", " failed,") {
		return ""
	}
	if !tellsOfSetup(output) {
		return ""
	}
	for line := range strings.Lines(output) {
		if tellsOfSetup(line) {
			return line
		}
	}
	return ""
}

func tellsOfSetup(text string) bool {
	return substr.Any(strings.ToLower(text), "command not found", ": not found", "no such file", "unrecognized", "is not recognized",
		"unknown flag", "unknown option", "unknown command", "unknown shorthand", "unknown json field", "invalid option", "illegal option", "no matches found",
		"no module named", "cannot find module", "missing script", "no rule to make", "externally-managed",
		"permission denied", "not permitted", "read-only file system", "connection refused", "could not resolve", "cannot connect",
		"authentication", "not logged in", "auth login", "not a git repository")
}

func findRepeatedFailures(s *Survey) {
	type cause struct {
		project string
		what    redact.Text
	}
	type tally struct {
		count   int
		latest  toolError
		session *ingest.SessionInfo // the latest's
	}
	var (
		sessions = map[string]int{}
		tallies  = map[cause]tally{}
		counted  = firstSeen{} // a resumed session repeats the records of the one before it
	)
	for info, notes := range s.Notes() {
		if notes.Failures.Counts {
			sessions[info.Project]++
		}
		for _, e := range notes.Failures.Errors {
			if !counted.add(cmp.Or(e.At.UUID, info.ID) + string(e.What)) {
				continue
			}
			t := tallies[cause{info.Project, e.What}]
			if t.count++; t.count == 1 || cmp.Or(cmp.Compare(e.At.UnixMilli, t.latest.At.UnixMilli), strings.Compare(e.At.UUID, t.latest.At.UUID)) > 0 {
				t.latest, t.session = e, info
			}
			tallies[cause{info.Project, e.What}] = t
		}
	}
	for c, t := range tallies {
		if all := sessions[c.project]; t.count >= minFailingSessions && units.Share(t.count, all) >= minFailingShare {
			s.ReportAt(t.session.PositionOf(t.latest.At), Finding{
				Subject: string(c.what), Evidence: string(t.latest.Call),
				Message: redact.Sprintf("%s of the project's %s met this error: %s",
					units.Number(t.count), units.Count(all, "session"), s.Policy.Quote(string(c.what), maxEvidence)),
			})
		}
	}
}
