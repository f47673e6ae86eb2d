package settings

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// scriptSigns find in a script of any language how it takes its input and how it refuses.
type scriptSigns struct {
	comment, exitTwo, otherExit, refusal, deny, blockDecision, wrongDecision, inputVariable, readsInput *regexp.Regexp
}

var signs = sync.OnceValue(func() scriptSigns {
	return scriptSigns{
		comment:       regexp.MustCompile(`(?m)^[ \t]*(#|//|/?\*\s).*`),
		exitTwo:       regexp.MustCompile(`(?i)exit(code\s*=)?[ (]+2\b|\breturn 2\b`),
		otherExit:     regexp.MustCompile(`(?i)\bexit(code\s*=)?[ (]+(1|[3-9])\b`),
		refusal:       regexp.MustCompile(`(?i)(^|[^-\w])(block(ed|ing)?\b|den(y|ied)|forbid|refus|reject|prohibit|not (allowed|permitted)|protected|dangerous)|禁止|ブロック|拒否|危険`),
		deny:          regexp.MustCompile(`permissionDecision\W{1,8}deny\b|["']deny\\?["']`),
		blockDecision: regexp.MustCompile(`\bdecision\W{1,8}block\b`),
		wrongDecision: regexp.MustCompile(`\bdecision\\?["']?\s*:\s*\\?["'](deny|denied|reject)\b|permissionDecision\\?["']?\s*:\s*\\?["'](block|denied|reject)\b`),
		inputVariable: regexp.MustCompile(`(?:\$\{?|\benv\w*(?:\.get)?\W{1,3}|getenv\W{1,3})((?:CLAUDE_)?TOOL_(?:INPUT|NAME|OUTPUT|RESPONSE|ARGS)\w*|CLAUDE_(?:FILE_PATHS?|FILE|COMMAND|BASH_COMMAND|HOOK_INPUT|USER_PROMPT))\b`),
		readsInput:    regexp.MustCompile(`(?i)stdin|\$\(\s*cat\s*-?\s*\)|readFileSync\(0`),
	}
})

// code is a hook's command and its scripts, less their comments.
type code []codeText

type codeText struct {
	at   Position // of its first line
	text string
}

// find returns the first match that ok accepts, given the text and the places of the match and its groups.
func (c code) find(pattern *regexp.Regexp, ok func(text string, match []int) bool) (at Position, found bool) {
	for i, part := range c {
		for _, match := range pattern.FindAllStringSubmatchIndex(part.text, -1) {
			if ok == nil || ok(part.text, match) {
				if i > 0 { // a command is on one line of its file
					part.at.Line += strings.Count(part.text[:match[0]], "\n")
				}
				return part.at, true
			}
		}
	}
	return Position{}, false
}

func (c code) has(pattern *regexp.Regexp) bool {
	_, found := c.find(pattern, nil)
	return found
}

func (c code) mentions(word string) bool {
	return slices.ContainsFunc(c, func(part codeText) bool { return strings.Contains(part.text, word) })
}

// judgeScripts finds whether a hook is meant to block, and what keeps it from seeing the call or from being heard.
func judgeScripts(hook *Hook, l *launch) {
	c := code{{hook.Position, hook.Command}}
	for _, s := range l.scripts {
		c = append(c, codeText{topOf(s.path), signs().comment.ReplaceAllString(string(s.source), "")})
	}
	c.findInputVariable(hook)
	byExit := c.has(signs().exitTwo)
	byDecision := c.has(signs().blockDecision)
	byPermission := c.mentions("permissionDecision") && c.has(signs().deny)
	hook.Denies = byExit || byDecision || byPermission
	if hook.Event != PreToolUse {
		return
	}
	note := func(kind FlawKind, at Position) {
		hook.Flaws, hook.Denies = append(hook.Flaws, Flaw{Position: at, Kind: kind}), true
	}
	// The client takes a wrong exit code or bad JSON for a failure, and so blocks after all if the hook fails closed.
	if at, found := c.find(signs().otherExit, c.refusesBefore); found && !hook.FailsClosed && !byPermission && !byDecision {
		note(WrongExitCode, at)
	}
	wrongAt, wrong := c.find(signs().wrongDecision, nil)
	switch {
	case byExit && !byPermission && !byDecision && slices.ContainsFunc(l.scripts, script.refusesUnheard):
		note(HiddenExitCode, hook.Position)
	case byExit || byDecision:
	case wrong && !hook.FailsClosed && !(byPermission && c.mentions("hookEventName") && !c.mentions(`"block"`)):
		note(WrongDecision, wrongAt)
	case !byPermission:
		hook.Denies = hook.Denies || wrong
	case !c.mentions("hookSpecificOutput"):
		note(MisplacedDenial, hook.Position)
	case !c.mentions("hookEventName") && !hook.FailsClosed:
		at, _ := c.find(signs().deny, nil)
		note(NoEventName, at)
	case slices.ContainsFunc(l.scripts, l.printsBeforeDeciding):
		note(DrownedDenial, hook.Position)
	}
}

// findInputVariable looks for a variable that is expected to hold the call. The client sets none.
func (c code) findInputVariable(hook *Hook) {
	var name string
	at, found := c.find(signs().inputVariable, func(text string, match []int) bool {
		name = text[match[2]:match[3]]
		return !c.mentions(name+"=") && !c.mentions(" "+name+" ") && !c.mentions(" "+name+"\n") // it sets or reads the variable itself
	})
	switch flaw := (Flaw{Position: at, Kind: InputVariable, Text: name}); {
	case !found:
	case c.has(signs().readsInput):
		hook.Doubts = append(hook.Doubts, flaw)
	default:
		hook.Flaws = append(hook.Flaws, flaw)
	}
}

// refusesBefore reports whether an exit follows words of refusal, or is the only way out of a script whose name says that it guards.
func (c code) refusesBefore(text string, match []int) bool {
	const linesBefore = 3
	start := match[0]
	for range linesBefore + 1 {
		start = max(strings.LastIndexByte(text[:start], '\n'), 0)
	}
	before := text[start:match[0]]
	if exits := signs().exitTwo.FindAllStringIndex(before, -1); exits != nil {
		before = before[exits[len(exits)-1][1]:]
	}
	isGuard := func(part codeText) bool {
		name := strings.ToLower(filepath.Base(part.at.File))
		return part.text == text && (strings.Contains(name, "guard") || signs().refusal.MatchString(name))
	}
	return signs().refusal.MatchString(before) || !c.has(signs().exitTwo) && slices.ContainsFunc(c[1:], isGuard)
}

func (s script) refusesUnheard() bool {
	return s.hidden && signs().exitTwo.Match(signs().comment.ReplaceAll(s.source, nil))
}

// printsBeforeDeciding reports whether a shell script echoes words to stdout on every run, before it first mentions its decision.
func (l *launch) printsBeforeDeciding(s script) bool {
	file, ok := parseShell(string(s.source))
	if !ok || !strings.HasSuffix(s.path, "sh") {
		return false
	}
	decision := bytes.Index(s.source, []byte("hookSpecificOutput"))
	for _, stmt := range file.Stmts {
		switch program := firstWord(stmt); {
		case int(stmt.End().Offset()) > decision, program == "exec": // after exec, stdout may lead elsewhere
			return false
		case program != "echo" || stmt.Redirs != nil:
			continue
		}
		var text string
		for _, arg := range stmt.Cmd.(*syntax.CallExpr).Args[1:] {
			text += strings.Join(l.expand(arg), "")
		}
		if text != "" && !strings.Contains(text, "{") && !strings.HasPrefix(text, unknown) {
			return true
		}
	}
	return false
}
