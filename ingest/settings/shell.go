package settings

import (
	"errors"
	"maps"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hushlint/ingest/disk"
	"hushlint/ingest/substr"
)

// longestCommand keeps the parser, which has no limit on nesting, within its stack.
const longestCommand = 64 << 10

func parseShell(source string) (*syntax.File, error) {
	if len(source) > longestCommand {
		return nil, errors.ErrUnsupported
	}
	return syntax.NewParser().Parse(strings.NewReader(source), "")
}

// startShell follows a hook's command line.
func (l *launch) startShell(command string) {
	if root, ok := l.variables["CLAUDE_PLUGIN_ROOT"]; ok {
		command = strings.ReplaceAll(command, "'${CLAUDE_PLUGIN_ROOT}", "'"+root) // the client fills it in, even in single quotes
	}
	l.runShell(command, l.start)
}

func (l *launch) runShell(source string, at site) {
	file, err := parseShell(source)
	if syntax.IsIncomplete(err) && !at.inScript && !onWindows { // there the shell may be PowerShell
		l.note(at, Flaw{Kind: UnclosedCommand})
		return
	} else if err != nil {
		l.unsure = l.unsure || !at.inScript
		return
	}
	r := shellRun{launch: l, functions: map[string]*syntax.Stmt{}}
	// Code that looks at exit codes is trusted to pass them on.
	for _, sign := range [...]string{"$?", "PIPESTATUS", "set -", "exit 2"} {
		r.keepsCodes = r.keepsCodes || strings.Contains(source, sign)
	}
	r.choosesPrograms = substr.Any(source, "command -v", "which ", "type ", "hash ", "uname", "OSTYPE")
	if at.inScript {
		outer := maps.Clone(l.variables)
		defer func() { l.variables = outer }()
		l.variables["0"] = at.File
	}
	r.statements(file.Stmts, &at)
}

// A shellRun walks one command line or script in order. It runs nothing.
type shellRun struct {
	*launch
	functions       map[string]*syntax.Stmt // nil once it has been walked
	keepsCodes      bool
	choosesPrograms bool // it asks what the system has, so each of its branches may be meant for another
}

func (r shellRun) statements(list []*syntax.Stmt, at *site) {
	for i, stmt := range list {
		r.branch(stmt, at, false, i < len(list)-1)
	}
}

// branch walks a statement that may not run, or whose exit code is dropped. A change of folder in it lasts.
func (r shellRun) branch(stmt *syntax.Stmt, at *site, uncertain, hidden bool) {
	inner := *at
	inner.uncertain = at.uncertain || uncertain
	inner.hidden = at.hidden || (hidden || stmt.Background) && !r.keepsCodes
	if at.inScript {
		inner.Line = int(stmt.Pos().Line())
	}
	r.statement(stmt, &inner)
	at.dir, at.anchored = inner.dir, inner.anchored
}

func (r shellRun) statement(stmt *syntax.Stmt, at *site) {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		r.nested(stmt, *at)
		r.call(cmd, at)
	case *syntax.BinaryCmd:
		r.binary(cmd, at)
	case *syntax.Block:
		r.statements(cmd.Stmts, at)
	case *syntax.Subshell:
		inner := *at
		r.statements(cmd.Stmts, &inner)
	case *syntax.IfClause:
		inner := *at
		for clause := cmd; clause != nil; clause = clause.Else {
			r.statements(clause.Cond, &inner)
			inner.uncertain = inner.uncertain || at.inScript
			r.statements(clause.Then, &inner)
		}
	case *syntax.FuncDecl:
		r.functions[cmd.Name.Value] = cmd.Body
	case *syntax.DeclClause:
		r.nested(stmt, *at)
		r.assign(cmd.Args, *at)
	case *syntax.TestClause:
		r.nested(stmt, *at)
		syntax.Walk(cmd, func(n syntax.Node) bool {
			if word, ok := n.(*syntax.Word); ok {
				r.tested[r.expand(word)[0]] = true
			}
			return true
		})
	default: // loops and cases
		inner := *at
		inner.uncertain = true
		r.nested(stmt, inner)
	}
}

func (r shellRun) binary(cmd *syntax.BinaryCmd, at *site) {
	_, isTest := cmd.X.Cmd.(*syntax.TestClause)
	isTest = isTest || firstWord(cmd.X) == "[" || firstWord(cmd.X) == "test"
	orElse, fallback := cmd.Op == syntax.OrStmt, firstWord(cmd.Y)
	stops := fallback == "exit" && len(cmd.Y.Cmd.(*syntax.CallExpr).Args) == 1 // with the same code
	tolerated := orElse && !stops && (fallback != "exit" || !r.keepsCodes)

	defer func(was bool) { at.replaceable = was }(at.replaceable)
	at.replaceable = at.replaceable || orElse && startsProgram(cmd.Y)
	r.branch(cmd.X, at, tolerated, cmd.Op != syntax.AndStmt && !stops)
	r.branch(cmd.Y, at, orElse && !isTest || at.inScript && (orElse || cmd.Op == syntax.AndStmt), false)
}

func startsProgram(stmt *syntax.Stmt) (starts bool) {
	syntax.Walk(stmt, func(n syntax.Node) bool {
		if stmt, ok := n.(*syntax.Stmt); ok && firstWord(stmt) != "" && !builtins.has(firstWord(stmt)) {
			starts = true
		}
		return !starts
	})
	return starts
}

// nested walks the statements inside one: its substitutions, or its body.
func (r shellRun) nested(outer *syntax.Stmt, at site) {
	syntax.Walk(outer, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.WordIter:
			r.variables[n.Name.Value] = unknown
		case *syntax.CmdSubst:
			// A guard that goes on without a program's output has nothing to judge.
			inner := at
			inner.needed = r.guards && !r.choosesPrograms
			r.statements(n.Stmts, &inner)
			return false
		case *syntax.Stmt:
			if n != outer {
				inner := at
				r.branch(n, &inner, false, false)
				return false
			}
		}
		return true
	})
}

func firstWord(stmt *syntax.Stmt) string {
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
		return call.Args[0].Lit()
	}
	return ""
}

func (r shellRun) assign(assigns []*syntax.Assign, at site) {
	for _, a := range assigns {
		switch {
		case a.Name == nil || a.Naked:
		case a.Value == nil || a.Append || at.uncertain:
			r.variables[a.Name.Value] = unknown
		default:
			r.variables[a.Name.Value] = strings.Join(r.expand(a.Value), " ")
		}
	}
}

func (r shellRun) call(call *syntax.CallExpr, at *site) {
	r.assign(call.Assigns, *at)
	var words []string
	for _, arg := range call.Args {
		words = append(words, r.expand(arg)...)
	}
	if len(words) == 0 {
		return
	}
	switch body, isFunction := r.functions[words[0]]; {
	case isFunction:
		for _, word := range words[1:] { // as in "require jq"
			r.tested[word] = true
		}
		if r.functions[words[0]] = nil; body != nil {
			r.branch(body, at, false, false)
		}
	case names("test [ command which type hash mkdir").has(words[0]):
		for _, word := range words[1:] {
			r.tested[word] = true
		}
	case words[0] == "cd" || words[0] == "pushd":
		r.changeFolder(words[len(words)-1], at)
	default:
		r.run(words, *at)
		r.opaque = r.opaque || names("source . eval").has(words[0])
	}
}

func (r shellRun) changeFolder(to string, at *site) {
	switch {
	case to == "cd":
		at.dir, at.anchored = r.Home, true
	case strings.Contains(to, unknown) || to == "-" || at.dir == unknown && !isAbsolute(to):
		at.dir = unknown
	default:
		at.dir, at.anchored = r.resolve(at.dir, to), at.anchored || isAbsolute(to)
		if at.anchored && !at.inScript && len(r.tested) == 0 && !disk.IsFolder(at.dir) && !onWindows {
			r.note(*at, Flaw{Kind: MissingScript, Path: at.dir})
			at.dir = unknown
		}
	}
}
