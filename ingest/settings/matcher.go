package settings

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// knownTools need not be complete: a name is called a mistake only when it is a misspelling of one of these.
const knownTools = "Bash PowerShell Monitor Read Edit MultiEdit Write NotebookEdit Glob Grep WebFetch WebSearch Agent Task Skill " +
	"TodoWrite TaskCreate TaskUpdate TaskList ToolSearch AskUserQuestion EnterPlanMode ExitPlanMode"

// A Matcher selects what a hook runs for: everything, a list of exact names, or an unanchored regular expression.
type Matcher struct {
	Text    string
	names   []string
	pattern *regexp.Regexp
	err     error
}

func newMatcher(text string) Matcher {
	m := Matcher{Text: text}
	switch {
	case text == "" || text == "*":
	case strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789_-,| ") == "":
		for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '|' || r == ',' }) {
			m.names = append(m.names, strings.TrimSpace(name))
		}
	default:
		m.pattern, m.err = regexp.Compile(text)
	}
	return m
}

// matches reports whether the hook is known to run for a name.
func (m Matcher) matches(name string) bool {
	return m.Text == "" || m.Text == "*" || slices.Contains(m.names, name) || m.pattern != nil && m.pattern.MatchString(name)
}

// mistakes returns the parts that can never match on that event, and whether they are all there is.
func (m Matcher) mistakes(event Event) (found []Mistake, dead, judged bool) {
	known := matchedValues(event)
	if known == nil {
		return nil, false, true
	}
	if m.pattern != nil || m.err != nil {
		mistake, judged := m.patternMistake(known)
		if mistake.Cause == "" {
			return nil, false, judged
		}
		mistake.Text = m.Text
		return []Mistake{mistake}, true, true
	}
	for _, name := range m.names {
		// "Write|write" is only cautious.
		if mistake := nameMistake(name, known); mistake.Cause != "" && !slices.Contains(m.names, mistake.Instead) {
			found = append(found, mistake)
		}
	}
	return found, len(found) > 0 && len(found) == len(m.names), true
}

// matchedValues lists what an event's matcher is compared with, where that is not the user's to name.
func matchedValues(event Event) []string {
	switch {
	case event.isAboutTool():
		return strings.Fields(knownTools)
	case event == "SessionStart":
		return []string{"startup", "resume", "clear", "compact", "fork"}
	case event == "PreCompact", event == "PostCompact":
		return []string{"manual", "auto"}
	}
	return nil
}

func nameMistake(name string, known []string) Mistake {
	server, isMCP := strings.CutPrefix(name, "mcp__")
	meant := sameButForSpelling(name, known)
	switch {
	case slices.Contains(known, name):
	case meant != "":
		return Mistake{Text: name, Cause: "is compared exactly, case included", Instead: meant}
	case isMCP && !strings.Contains(strings.TrimSuffix(server, "__"), "__"):
		return Mistake{Text: name, Cause: "names a server, but is compared with whole tool names", Instead: strings.TrimSuffix(name, "__") + "__.*"}
	case strings.Contains(name, " "):
		return Mistake{Text: name, Cause: "is read as one name, since a space does not separate", Instead: strings.Join(strings.Fields(name), "|")}
	}
	return Mistake{}
}

func (m Matcher) patternMistake(known []string) (mistake Mistake, judged bool) {
	tool, _, hasArguments := strings.Cut(m.Text, "(")
	matchesKnown := slices.ContainsFunc(known, m.matches)
	switch {
	case strings.HasPrefix(m.Text, "(?i)"):
		return Mistake{Cause: "is no JavaScript pattern: it has no (?i) flag"}, true
	case matchesKnown:
		return Mistake{}, true
	case hasArguments && slices.Contains(known, tool):
		return Mistake{Cause: `is a permission rule, which belongs in the handler's "if"; a matcher sees only the tool's name`, Instead: tool}, true
	case m.err != nil && invalidEverywhere(m.err):
		return Mistake{Cause: "is not a valid regular expression"}, true
	case m.err != nil:
		return Mistake{}, false
	case strings.Contains(m.Text, "mcp") || strings.Contains(m.Text, "__"):
		return Mistake{}, true
	}
	folded := newMatcher("(?i)" + m.Text)
	if meant := slices.DeleteFunc(known, func(name string) bool { return !folded.matches(name) }); len(meant) > 0 {
		return Mistake{Cause: "matches no built-in name, since case counts", Instead: strings.Join(meant, "|")}, true
	}
	if strings.Contains(m.Text, "==") {
		return Mistake{Cause: "is an expression, but a matcher is only compared with a name"}, true
	}
	return Mistake{}, true
}

// invalidEverywhere tells errors that JavaScript shares from syntax that only Go lacks, such as look-ahead.
func invalidEverywhere(err error) bool {
	bad, ok := errors.AsType[*syntax.Error](err)
	return ok && slices.Contains([]syntax.ErrorCode{
		syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingRepeatArgument, syntax.ErrInvalidRepeatOp, syntax.ErrTrailingBackslash,
	}, bad.Code)
}

// sameButForSpelling returns the known name that differs from name only in case and separators, if any.
func sameButForSpelling(name string, known []string) string {
	name = strings.NewReplacer("_", "", "-", "", " ", "").Replace(name)
	if i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) }); i >= 0 {
		return known[i]
	}
	return ""
}
