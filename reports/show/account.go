package show

import (
	"slices"
	"strings"
	"unicode"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/search"
	"hushlint/ingest/source"
	"hushlint/ingest/substr"
	"hushlint/ingest/wire"
)

// An Extent is how much of a file a Read sent.
type Extent struct {
	FirstLine  int64 `json:"first_line"`
	Lines      int64 `json:"lines"`
	TotalLines int64 `json:"total_lines"` // 0 if the client did not record it
}

func (e *Extent) words() redact.Text {
	text := units.Count(e.Lines, "line")
	switch {
	case e.TotalLines > e.Lines:
		text = units.Number(e.Lines) + " of " + units.Count(e.TotalLines, "line")
	case e.TotalLines > 1:
		return "all " + text
	}
	if e.FirstLine > 1 {
		text += ", from line " + units.Number(e.FirstLine)
	}
	return text
}

// addAccounts goes back to the results for why calls did not succeed, and how much each Read sent.
func (b *builder) addAccounts() {
	var calls []ingest.Call
	for call := range b.session.Calls().All() {
		if b.callSteps[call] != nil && b.isShown(b.callSteps[call].turn) && (call.Outcome() != wire.Succeeded || call.Kind() == wire.ReadTool) {
			calls = append(calls, call)
		}
	}
	err := search.Accounts(b.session, calls, func(call ingest.Call, a wire.Account) {
		if step := b.callSteps[call]; a.Lines > 0 {
			step.Read = &Extent{a.FirstLine, a.Lines, a.TotalLines}
		} else {
			step.Reason = b.reason(call, a)
		}
	})
	if err != nil {
		b.session.NoteProblem(source.NewProblem(b.session.Files[0], err))
	}
}

// reason puts an error in one line. It masks first, since a secret may span the lines that it picks from.
func (b *builder) reason(call ingest.Call, a wire.Account) redact.Text {
	text := strings.TrimSpace(a.Error)
	if isOutput := call.Kind() == wire.BashTool && call.Outcome() != wire.Denied; isOutput && text != "" {
		text = string(tellingLine(redact.Lines(b.block(text))))
	}
	if a.Lead != "" && text != "" {
		text = ": " + text
	}
	return b.quote(a.Lead+text, maxReason)
}

const maxReason = 240

// complaints are what programs put in the line that says why they failed, the surest first.
var complaints = [][]string{
	{"error:", "error[", "error ts", "fatal:", "panic:", "exception:", "--- fail", "command not found", "no such file", "permission denied"},
	{"error", "fail", "not found", "cannot ", "undefined"},
}

// tellingLine picks the line of a command's output that says what went wrong, else its last with a word in it.
func tellingLine(lines []redact.Text) redact.Text {
	for _, words := range complaints {
		for _, line := range lines {
			lower := strings.ToLower(string(line))
			if substr.Any(lower, words...) {
				return line
			}
		}
	}
	for _, line := range slices.Backward(lines) {
		if strings.ContainsFunc(string(line), unicode.IsLetter) {
			return line
		}
	}
	return redact.Join(lines, " ")
}
