package settings

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"hushlint/ingest/substr"
)

// scriptSigns find in a script of any language how it takes its input and how it refuses.
type scriptSigns struct {
	comment, exitTwo, otherExit, returnedCode, computedExit, refusal, saysBlocked *regexp.Regexp
	deny, blockDecision, wrongDecision, otherEvent, deniesToStderr, printsFirst   *regexp.Regexp
	inputVariable, argument, readsInput, mayReadInput                             *regexp.Regexp
}

var signs = sync.OnceValue(func() scriptSigns {
	const is = `\\?["']?\s*:\s*\\?["']` // between a key and its value
	return scriptSigns{
		comment:      regexp.MustCompile(`(?m)^[ \t]*(?:(?:#|//|/?\*\s).*|(?s:""".*?"""))`),
		exitTwo:      regexp.MustCompile(`(?i)exit(code\s*=)?[ (]+2\b|\breturn 2\b`),
		otherExit:    regexp.MustCompile(`(?i)\b(system)?exit(code\s*=)?[ (]+(1|[3-9]|\d\d+)\b|sys\.exit\(f?["'].*|\breturn 1\b`),
		returnedCode: regexp.MustCompile(`(?i)exit\(main\(`),
		computedExit: regexp.MustCompile(`(?i)exit(code\s*=)?[ (]+"?[$a-z_]|\bexec\b`),
		refusal:      regexp.MustCompile(`(?i)(^|[^-\w])(block(ed|ing)?\b|den(y|ied)|forbid|refus|reject|prohibit|not (allowed|permitted)|protected|dangerous)|禁止|ブロック|拒否|危険`),
		saysBlocked:  regexp.MustCompile(`(echo|print|console\.\w+)\W{1,12}f?\W*(BLOCKED|Blocked|DENIED|Denied)\b`),

		deny:           regexp.MustCompile(`permissionDecision\W{1,8}deny\b|["']deny\\?["']`),
		blockDecision:  regexp.MustCompile(`\bdecision\W{1,8}block\b`),
		wrongDecision:  regexp.MustCompile(`\bdecision` + is + `(deny|denied|reject)\b|permissionDecision` + is + `(block|denied|reject)\b`),
		otherEvent:     regexp.MustCompile(`hookEventName` + is + `[A-Za-z]`),
		deniesToStderr: regexp.MustCompile(`(?m)permissionDecision.*(>&2|file=sys\.stderr\))\s*$`),
		printsFirst:    regexp.MustCompile(`(?m)^(?:print|console\.log)\(f?["'][A-Za-z].*|^[ \t]+(?:print|console\.log)\(f?["'][A-Za-z].*\n.*hookSpecificOutput`),

		inputVariable: regexp.MustCompile(`(?:\$\{?|\benv\w*(?:\.get)?\W{1,3}|getenv\W{1,3})((?:CLAUDE_)?TOOL_(?:INPUT|NAME|OUTPUT|RESPONSE|ARGS)\w*|` +
			`CLAUDE_(?:TOOL\w*|FILE(?:_?PATHS?)?|(?:BASH_)?COMMAND|(?:HOOK_)?(?:INPUT|EVENT)|USER_PROMPT))\b`),
		argument:     regexp.MustCompile(`\$\{?1\b|sys\.argv\[1\]|process\.argv\[2\]`),
		readsInput:   regexp.MustCompile(`(?i)stdin|\$\(\s*cat[\s)]|readFileSync\(0`),
		mayReadInput: regexp.MustCompile(`(?m)\binput\(|(?:^\s*|\$\(\s*|\bif\s+)(?:IFS=\S*\s+)?(?:cat|read|jq|grep|head|sed|awk|tr|python3?|node)\b`),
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
		c = append(c, codeText{topOf(s.path), s.uncommented()})
	}
	c.findInputVariable(hook)
	byExit := c.has(signs().exitTwo)
	byDecision := c.has(signs().blockDecision)
	byPermission := c.mentions("permissionDecision") && c.has(signs().deny)
	hook.Denies = byExit || byDecision || byPermission
	if hook.Event != PreToolUse {
		return
	}
	if kind, at := c.denialFlaw(hook, l, byExit, byDecision, byPermission); kind != 0 {
		hook.Flaws, hook.Denies = append(hook.Flaws, Flaw{Position: at, Kind: kind}), true
	}
	hook.Denies = hook.Denies || c.has(signs().wrongDecision)
	if hook.Denies && len(l.scripts) == 1 && !l.scripts[0].hasArguments && !l.opaque && !c.has(signs().readsInput) && !c[1:].has(signs().mayReadInput) {
		if at, found := c.find(signs().argument, nil); found {
			hook.Flaws = append(hook.Flaws, Flaw{Position: at, Kind: InputArgument})
		}
	}
}

func (s script) uncommented() string {
	return signs().comment.ReplaceAllStringFunc(string(s.source), func(comment string) string { return strings.Repeat("\n", strings.Count(comment, "\n")) })
}

// denialFlaw finds why the client would not hear a guard refuse, given the sound ways in which it seems to.
func (c code) denialFlaw(hook *Hook, l *launch, byExit, byDecision, byPermission bool) (FlawKind, Position) {
	exitAt, wrongExit := c.findWrongExit(byExit)
	decisionAt, wrongDecision := c.find(signs().wrongDecision, nil)
	denyAt, _ := c.find(signs().deny, nil)
	saysAt, saysBlocked := c.find(signs().saysBlocked, nil)
	// The client takes a wrong exit code or bad JSON for a failure, and so blocks after all if the hook fails closed.
	open := !hook.FailsClosed
	switch {
	case byDecision:
	case !byPermission && wrongExit && open:
		return WrongExitCode, exitAt
	case !byPermission && slices.ContainsFunc(l.scripts, script.refusesUnheard):
		return HiddenExitCode, hook.Position
	case byExit:
	case !byPermission && wrongDecision && open:
		return WrongDecision, decisionAt
	case saysBlocked && !c.mentions("decision") && !c.mentions("permissionDecision") && !c.mentions("stopReason") && !l.opaque && !c.has(signs().otherExit) && !c.has(signs().computedExit):
		return OnlySaysNo, saysAt
	case !byPermission:
	case !c.mentions("hookSpecificOutput"):
		return MisplacedDenial, hook.Position
	case open && (!c.mentions("hookEventName") || c.has(signs().otherEvent) && !c.mentions("PreToolUse")):
		return NoEventName, denyAt
	case c.has(signs().deniesToStderr):
		return OnlySaysNo, denyAt
	case slices.ContainsFunc(l.scripts, l.printsBeforeDeciding):
		return DrownedDenial, hook.Position
	}
	return 0, Position{}
}

// findInputVariable looks for a variable that is expected to hold the call. The client sets none.
func (c code) findInputVariable(hook *Hook) {
	var name string
	seen := map[string]bool{}
	at, found := c.find(signs().inputVariable, func(text string, match []int) bool {
		if name = text[match[2]:match[3]]; seen[name] {
			return false
		}
		seen[name] = true
		return !c.mentions(name+"=") && !c.mentions(" "+name+" ") && !c.mentions(" "+name+"\n") // it sets or reads the variable itself
	})
	switch flaw := (Flaw{Position: at, Kind: InputVariable, Text: name}); {
	case !found:
	case c.has(signs().readsInput) && c.onlyTries(name):
		hook.Doubts = append(hook.Doubts, flaw)
	default:
		hook.Flaws = append(hook.Flaws, flaw)
	}
}

// onlyTries reports whether a variable is one of several places where the input is looked for.
func (c code) onlyTries(name string) bool {
	fallbacks := []string{":-", "||", " or ", "-n ", "-z ", `="$`, "=$", "= os.", "= process."}
	for _, part := range c {
		for line := range strings.Lines(part.text) {
			if strings.Contains(line, name) && substr.Any(line, fallbacks...) {
				return true
			}
		}
	}
	return false
}

// findWrongExit looks for an exit code other than 2 that follows words of refusal, or is the only way out of a script whose name says that it guards.
func (c code) findWrongExit(alsoExitsTwo bool) (Position, bool) {
	returnsCode := c.has(signs().returnedCode)
	onlyWayOut := !alsoExitsTwo && !c.mentions("permissionDecision") && !c.has(signs().computedExit) && slices.ContainsFunc(c[1:], func(part codeText) bool {
		name := strings.ToLower(filepath.Base(part.at.File))
		return strings.Contains(name, "guard") || signs().refusal.MatchString(name)
	})
	return c.find(signs().otherExit, func(text string, match []int) bool {
		if strings.HasPrefix(text[match[0]:], "return") && !returnsCode {
			return false
		}
		const linesBefore, bytesBefore = 3, 1000
		lines := strings.Split(text[max(match[0]-bytesBefore, 0):match[1]], "\n")
		sinceLastExit := signs().exitTwo.Split(strings.Join(lines[max(len(lines)-linesBefore-1, 0):], "\n"), -1)
		onFailure := strings.Contains(lines[len(lines)-1], "||") // as in "cd x || exit 1"
		return onlyWayOut && !onFailure || signs().refusal.MatchString(sinceLastExit[len(sinceLastExit)-1])
	})
}

func (s script) refusesUnheard() bool {
	return s.hidden && signs().exitTwo.MatchString(s.uncommented())
}

// printsBeforeDeciding reports whether a script prints words to stdout on every way to where it first mentions its decision.
func (l *launch) printsBeforeDeciding(s script) (prints bool) {
	decision := uint(max(bytes.Index(s.source, []byte("hookSpecificOutput")), 0))
	if !strings.HasSuffix(s.path, "sh") {
		return decision > 0 && slices.ContainsFunc(signs().printsFirst.FindAllString(s.uncommented(), -1), func(line string) bool {
			return !strings.Contains(line, "file=")
		})
	}
	file, err := parseShell(string(s.source))
	if err != nil || bytes.Contains(s.source, []byte("exec ")) { // stdout may lead elsewhere
		return false
	}
	look := func(list []*syntax.Stmt) {
		if len(list) > 0 && decision < list[len(list)-1].End().Offset() {
			prints = prints || slices.ContainsFunc(list, func(stmt *syntax.Stmt) bool { return stmt.End().Offset() < decision && l.echoesProse(stmt) })
		}
	}
	syntax.Walk(file, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.File:
			look(n.Stmts)
		case *syntax.IfClause:
			look(n.Then)
		case *syntax.CaseItem:
			look(n.Stmts)
		case *syntax.Block:
			look(n.Stmts)
		}
		return true
	})
	return prints
}

func (l *launch) echoesProse(stmt *syntax.Stmt) bool {
	if firstWord(stmt) != "echo" || stmt.Redirs != nil {
		return false
	}
	var words []string
	for _, arg := range stmt.Cmd.(*syntax.CallExpr).Args[1:] {
		words = append(words, l.expand(arg)...)
	}
	text := strings.Join(words, "")
	return text != "" && !strings.Contains(text, "{") && !strings.HasPrefix(text, unknown)
}
