package settings

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"hushlint/ingest/settings/jsontree"
	"hushlint/ingest/wire"
)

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

// Matches reports whether the hook is known to run for a name.
func (m Matcher) Matches(name string) bool {
	return m.Text == "" || m.Text == "*" || slices.Contains(m.names, name) || m.pattern != nil && m.pattern.MatchString(name)
}

// judgeTrigger sets the hook's matcher, and finds what in its event, matcher or condition can never match.
func (p *Project) judgeTrigger(hook *Hook, groups jsontree.Node, h handler) {
	note := func(at jsontree.Node, dead bool, flaws ...Flaw) {
		for _, f := range flaws {
			f.Position = at.Position()
			hook.Flaws, hook.Dead = append(hook.Flaws, f), hook.Dead || dead
		}
	}
	event, matcher, condition := string(hook.Event), h.group.Get("matcher"), h.entry.Get("if")
	hook.Matcher = newMatcher(matcher.Text())
	known := matchedValues[hook.Event]
	switch meant := events.meantBy(event); {
	case meant != "":
		note(groups, true, Flaw{Kind: MisspeltEvent, Text: event, Instead: meant})
	case !events.has(event):
		note(groups, true, Flaw{Kind: UnknownEvent, Text: event})
	case toolEvents.has(event):
		known = tools
	case hook.Condition != "":
		note(condition, true, Flaw{Kind: IfWithoutTool, Text: hook.Condition})
	}
	if hook.Dead || known == "" {
		return
	}
	m := hook.Matcher
	if m.err != nil && !m.invalidEverywhere() {
		p.unread(matcher.Position(), "this matcher needs JavaScript's regular expressions")
		return
	}
	flaws, dead := m.flaws(known)
	note(matcher, dead, flaws...)
	if f := m.conditionFlaw(hook.Condition); f.Kind != 0 && !dead {
		note(condition, true, f)
	}
}

func (m Matcher) conditionFlaw(condition string) Flaw {
	if condition == "" {
		return Flaw{}
	}
	r, flaw := parseRule(condition)
	switch {
	case flaw.Kind != 0:
		return flaw
	case r.tool == "*":
		return Flaw{Kind: MalformedRule, Text: condition, Want: "names no tool"}
	case r.tool == "Bash" && strings.Contains(r.pattern, "*|"):
		return Flaw{Kind: JoinedRules, Text: condition}
	case tools.has(r.tool) && !m.Matches(r.tool) && r.tool != "Agent" && r.tool != "Task": // two names of one tool
		return Flaw{Kind: IfForOtherTool, Text: condition}
	}
	return Flaw{}
}

// flaws returns the parts that can never match one of the known names, and whether they are all there is.
func (m Matcher) flaws(known names) (found []Flaw, dead bool) {
	parts, judge := m.names, nameFlaw
	switch {
	case strings.HasPrefix(m.Text, "(?i)"):
		return []Flaw{{Kind: InvalidPattern, Text: m.Text, Want: "JavaScript has no (?i) flag"}}, true
	case m.err != nil:
		if f := ruleForMatcher(m.Text, known); f.Kind != 0 {
			return []Flaw{f}, true
		}
		return []Flaw{{Kind: InvalidPattern, Text: m.Text, Want: "it is not a valid regular expression"}}, true
	case known == tools && m.names != nil && m.Text == strings.ToLower(m.Text) && !strings.Contains(m.Text, "_") &&
		!slices.ContainsFunc(m.names, func(name string) bool { return known.meantBy(name) != "" }):
		return []Flaw{{Kind: PatternMatchesNothing, Text: m.Text}}, true // words of a command, as in "git|rm"
	case m.pattern != nil:
		parts, judge = alternatives(m.Text), patternFlaw
	}
	for _, part := range parts {
		// "Write|write" is only cautious.
		if f := judge(part, known); f.Kind != 0 && (f.Instead == "" || !m.Matches(f.Instead)) {
			found = append(found, f)
		}
	}
	return found, len(found) > 0 && len(found) == len(parts)
}

// alternatives splits a regular expression at each "|" outside brackets.
func alternatives(pattern string) (parts []string) {
	depth, start := 0, 0
	for i := 0; i < len(pattern); i++ {
		switch pattern[i] {
		case '\\':
			i++
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		case '|':
			if depth == 0 {
				parts, start = append(parts, pattern[start:i]), i+1
			}
		}
	}
	return append(parts, pattern[start:])
}

func nameFlaw(name string, known names) Flaw {
	_, tool, isMCP := wire.SplitMCP(name)
	switch meant := known.meantBy(name); {
	case meant != "":
		return Flaw{Kind: MisspeltName, Text: name, Instead: meant}
	case isMCP && tool == "":
		return Flaw{Kind: ServerForTool, Text: name, Instead: strings.TrimSuffix(name, "__") + "__.*"}
	case strings.Contains(name, " "):
		return Flaw{Kind: SpaceForBar, Text: name, Instead: strings.Join(strings.Fields(name), "|")}
	}
	return Flaw{}
}

func ruleForMatcher(text string, known names) Flaw {
	if tool, _, hasPattern := strings.Cut(text, "("); hasPattern && known.has(tool) {
		return Flaw{Kind: RuleForMatcher, Text: text, Instead: tool}
	}
	return Flaw{}
}

// patternFlaw judges one alternative of a regular expression.
func patternFlaw(part string, known names) Flaw {
	matched := func(pattern string) []string {
		compiled, err := regexp.Compile(pattern)
		return slices.DeleteFunc(known.all(), func(name string) bool { return err != nil || !compiled.MatchString(name) })
	}
	trimmed := strings.TrimSpace(part)
	isMCP := strings.Contains(part, "mcp") || strings.Contains(part, "__")
	words := strings.FieldsFunc(part, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
	switch rule := ruleForMatcher(part, known); {
	case len(matched(part)) > 0:
	case trimmed != part && (isMCP || len(matched(trimmed)) > 0):
		return Flaw{Kind: SpacedPattern, Text: part, Instead: trimmed}
	case rule.Kind != 0:
		return rule
	case isMCP:
	case len(matched("(?i)"+part)) > 0:
		return Flaw{Kind: MisspeltName, Text: part, Instead: strings.Join(matched("(?i)^(?:"+part+")$"), "|")}
	case slices.ContainsFunc(words, known.has) || strings.Contains(part, "==") || strings.Contains(part, `\.`):
		return Flaw{Kind: PatternMatchesNothing, Text: part}
	}
	return Flaw{}
}

// invalidEverywhere tells errors that JavaScript shares from syntax that only Go lacks, such as look-ahead.
func (m Matcher) invalidEverywhere() bool {
	bad, ok := errors.AsType[*syntax.Error](m.err)
	return ok && slices.Contains([]syntax.ErrorCode{
		syntax.ErrMissingParen, syntax.ErrUnexpectedParen, syntax.ErrMissingRepeatArgument, syntax.ErrInvalidRepeatOp, syntax.ErrTrailingBackslash,
	}, bad.Code)
}
