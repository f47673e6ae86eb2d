package ingesttest

import "fmt"

// An Option changes how a tool call goes. With none, it succeeds.
type Option func(*settings)

type settings struct {
	output, failure string
	content         string
	replaced        string
	denial          string
	decision        object
	before, after   []Hook
	changed         []string
	background      bool
	noResult        bool
	denied          bool
	fullSize        int
	offset, limit   int
	total, shown    int
	askedModel      string
	actualModel     string
}

func (s *settings) refuse(text, kind, source string) {
	s.failure, s.denial, s.decision = text, kind, object{"decision", "reject", "source", source}
}

// Output is what the tool returns: a command's output, a file's text, a page's summary.
func Output(text string) Option { return func(s *settings) { s.output = text } }

// Content is the text that Write puts in a file.
func Content(text string) Option { return Replacing("", text) }

// Replacing is the change that Edit makes.
func Replacing(old, text string) Option {
	return func(s *settings) { s.replaced, s.content = old, text }
}

// Fails makes a tool report an error.
func Fails(message string) Option {
	return func(s *settings) { s.failure = "<tool_use_error>" + message + "</tool_use_error>" }
}

// Exits makes a command run and exit with a non-zero code.
func Exits(code int, output string) Option {
	return func(s *settings) { s.failure = fmt.Sprintf("Exit code %d\n%s", code, output) }
}

// ExitsCut is Exits with the middle of the output lost for good.
func ExitsCut(code int, head string, lostChars int, tail string) Option {
	return Exits(code, fmt.Sprintf("%s\n\n... [%d characters truncated] ...\n\n%s", head, lostChars, tail))
}

// TooLarge makes Output the mere preview of an output of the given size in bytes.
func TooLarge(size int) Option { return func(s *settings) { s.fullSize = size } }

// Denied is a call that a permission rule stops.
func Denied() Option { return func(s *settings) { s.denied = true } }

// Rejected is a call that the person refuses, which ends the turn.
func Rejected() Option {
	return func(s *settings) {
		s.refuse("The user doesn't want to proceed with this tool use. The tool use was rejected.", "user-rejected", "user_reject")
	}
}

// ApprovedOnce is a call that the person had to approve because no rule allows it.
func ApprovedOnce() Option { return approved("reasonCode", "bashMiss:no-rule-match") }

// ApprovedPastReadBlock is a call that the person had to approve because
// blockReadsOutsideWorkingDirectories could not tell what it reads.
func ApprovedPastReadBlock() Option {
	return approved("reasonCode", "safetyCheck", "circuitBreaker", "outsideReadsBlocked")
}

func approved(reason ...any) Option {
	return func(s *settings) {
		s.decision = object{"decision", "accept", "source", "user_temporary", "grantScope", "once"}.with(reason...)
	}
}

// NoResult is a call that the transcript never answers.
func NoResult() Option { return func(s *settings) { s.noResult = true } }

// Before runs PreToolUse hooks. The call goes ahead unless one blocks or is interrupted.
func Before(hooks ...Hook) Option { return func(s *settings) { s.before = append(s.before, hooks...) } }

// After runs PostToolUse hooks.
func After(hooks ...Hook) Option { return func(s *settings) { s.after = append(s.after, hooks...) } }

// Changed has the client record which files a command changed.
func Changed(paths ...string) Option { return func(s *settings) { s.changed = paths } }

// Background leaves a command or subagent running.
func Background() Option { return func(s *settings) { s.background = true } }

// Offset is the line at which Read starts, or the character at which Fetch does.
func Offset(n int) Option { return func(s *settings) { s.offset = n } }

// Limit is the number of lines that Read asks for.
func Limit(lines int) Option { return func(s *settings) { s.limit = lines } }

// Length is the size of the whole: a file's lines, a page's characters, a search's matches.
func Length(n int) Option { return func(s *settings) { s.total = n } }

// CutAfter stops a Read at the token limit, after the given lines of its Length.
func CutAfter(lines int) Option { return func(s *settings) { s.shown = lines } }

// AskModel is the model that an Agent call names, such as "haiku".
func AskModel(alias string) Option { return func(s *settings) { s.askedModel = alias } }

// RunsOn is the model that a subagent really gets. The default is its parent's.
func RunsOn(model string) Option { return func(s *settings) { s.actualModel = model } }
