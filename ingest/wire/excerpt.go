package wire

import (
	"strings"

	"hushlint/ingest/secretfile"
	"hushlint/ingest/steps"
	"hushlint/ingest/substr"
)

// ExcerptKind says why a part of an output was kept.
type ExcerptKind uint8

// The kinds of excerpt.
const (
	NoExcerpt      ExcerptKind = iota
	PolicyRefusal              // the reason that a rule, a hook or auto mode gave
	PersonsRefusal             // the client's words when a person said no
	Answers                    // what a person chose when asked, one a line
	GitReport                  // the text of a [steps.GitReport]
	SecretFileText             // the output of a call that names a credential file
)

// An Excerpt is the little of an output that detectors read.
type Excerpt struct {
	Kind  ExcerptKind
	Text  string
	Error string // how the output of a call that ended in an error begins and ends
}

// The longest excerpts, in bytes.
const (
	maxExcerpt   = 32 << 10
	maxErrorPart = 400
)

func (a *answer) excerpt(printed Printed) (e Excerpt) {
	if a.Outcome == Denied || a.Outcome == Errored && isOldRefusal(a.text) {
		if e.Kind, e.Text = PolicyRefusal, a.text; strings.HasPrefix(a.text, "The user doesn't want") {
			e.Kind = PersonsRefusal
		}
		return e
	}
	if a.Outcome == Failed || a.Outcome == Errored {
		e.Error = errorEnds(a.text)
	}
	switch call := a.call; {
	case call.Tool == "AskUserQuestion":
		e.Kind, e.Text = Answers, chosenAnswers(a.text)
	case call.Kind == ReadTool && secretfile.Is(call.Subject), call.Kind == SearchTool && secretfile.Is(call.Detail),
		call.Kind == BashTool && namesSecretFile(call.Subject):
		e.Kind, e.Text = SecretFileText, printed.content.text()
	case call.Kind == BashTool && (strings.Contains(call.Subject, "git ") || strings.Contains(call.Subject, "pr merge")):
		e.Kind, e.Text = GitReport, strings.Join(printed.Lines(steps.GitReportMarkers(call.Subject)...), "\n")
	case call.Tool == "Grep" || call.Kind == BashTool && (strings.Contains(call.Subject, "grep -") || strings.Contains(call.Subject, "rg ")):
		e.Kind, e.Text = SecretFileText, strings.Join(printed.Lines(".env"), "\n") // a search of a folder names the file on each line
	}
	e.Text = e.Text[:min(len(e.Text), maxExcerpt)]
	return e
}

// isOldRefusal knows the refusals that older clients record like any other error.
func isOldRefusal(text string) bool {
	return substr.AnyPrefix(strings.TrimPrefix(text, "<tool_use_error>"), "Hook PreToolUse:", "File is in a directory that is denied", "Permission to read ", "Permission to edit ")
}

// errorEnds drops the client's wrapping and the middle of an error. A call that was cancelled for another's sake has none.
func errorEnds(text string) string {
	if strings.HasPrefix(text, "Exit code ") {
		_, text, _ = strings.Cut(text, "\n")
	}
	text = strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, "<tool_use_error>"), "</tool_use_error>"))
	if substr.AnyPrefix(text, "Sibling tool call", "Cancelled:") {
		return ""
	}
	if len(text) <= 2*maxErrorPart {
		return text
	}
	// Only whole lines are kept, since a secret that is cut in two may not be known for one.
	head := text[:strings.LastIndexByte(text[:maxErrorPart], '\n')+1]
	_, tail, _ := strings.Cut(text[len(text)-maxErrorPart:], "\n")
	return head + tail
}

// chosenAnswers reads `"question"="answer", "question"="answer".`
func chosenAnswers(text string) string {
	answers := strings.Split(text, `"="`)[1:]
	for i, answer := range answers {
		answers[i], _, _ = strings.Cut(answer, `", "`)
	}
	return strings.Join(answers, "\n")
}

func namesSecretFile(command string) bool {
	const enough = 1 << 10 // what follows that, or a heredoc's start, is a script or a file's content
	start, _, _ := strings.Cut(command[:min(len(command), enough)], "<<")
	for word := range strings.FieldsSeq(start) {
		if secretfile.Is(strings.TrimFunc(word, isShellMark)) {
			return !strings.Contains(command, "git ") || strings.Contains(command, "cat ")
		}
	}
	return false
}

func isShellMark(r rune) bool {
	return r == '"' || r == '\'' || r == ';' || r == '|' || r == '&' || r == '(' || r == ')' || r == '<'
}

// ReasonGiven is what the person typed, if anything, in a [PersonsRefusal].
func ReasonGiven(refusal string) string {
	_, reason, _ := strings.Cut(refusal, "the user said:")
	return reason
}

// A HookBlock is what the model was told when a hook stopped a call or sent it back.
type HookBlock struct {
	Command string // empty if the hook answered in JSON
	Reason  string
	Failed  bool // the hook did not decide: it broke, and is set to block then
}

// ReadHookBlock reads a [PolicyRefusal] or a [StopFeedback], and reports whether it came from a hook.
func ReadHookBlock(text string) (block HookBlock, ok bool) {
	switch {
	case strings.HasPrefix(text, "Hook PreToolUse:"):
		return block, true
	case strings.HasPrefix(text, "PreToolUse:"):
		_, text, _ = strings.Cut(text, " hook error: ")
	case strings.HasPrefix(text, "Stop hook feedback:"):
		_, text, _ = strings.Cut(text, "\n")
	default:
		return block, false
	}
	if command, reason, named := strings.Cut(text, "]: "); named && strings.HasPrefix(command, "[") {
		block.Command, text = command[1:], reason
	}
	block.Reason, block.Failed = text, strings.Contains(text, "blocking because onFailure")
	return block, true
}
