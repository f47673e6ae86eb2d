package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// context is what a statement inherits from the one around it.
type context struct {
	stdin    stream
	last     bool // its exit status is that of the whole command
	captured bool // what it prints is used
}

// stream is what flows through a pipe or a redirect.
type stream struct {
	text     string
	program  string // empty if there is no stream
	authored bool   // text that was written or edited, as opposed to a program's report
}

// status is how a statement ends, where the text settles that.
type status uint8

const (
	either status = iota
	succeeds
	fails
)

func statusOf(ok bool) status {
	if ok {
		return succeeds
	}
	return fails
}

func (s status) not() status { return [...]status{either, fails, succeeds}[s] }

type result struct {
	status status
	out    stream
}

// jump is a transfer of control. A later one leaves more behind.
type jump uint8

const (
	noJump jump = iota
	continueLoop
	breakLoop
	returnFromFunction
	exitShell
)

func (a *Analyzer) runSource(code string, ctx context) result {
	return a.runList(a.parse(code), ctx)
}

func (a *Analyzer) runList(stmts []*syntax.Stmt, ctx context) result {
	var r result
	last := ctx.last
	for i, stmt := range stmts {
		ctx.last = last && i == len(stmts)-1
		r = a.then(r, a.runStmt(stmt, ctx), ctx)
	}
	return r
}

// then joins the results of two statements that run one after the other.
func (a *Analyzer) then(first, second result, ctx context) result {
	if !ctx.captured || first.out.text == "" || !a.spend(len(first.out.text)) {
		return second
	}
	if second.out.text != "" {
		first.out.text += second.out.text
		first.out.authored = first.out.authored && second.out.authored
	}
	return result{second.status, first.out}
}

func (a *Analyzer) runStmt(stmt *syntax.Stmt, ctx context) result {
	if a.jump != noJump || !a.spend(statementCost) || !a.descend() {
		return result{}
	}
	defer a.ascend()
	if stmt.Background {
		defer a.restore(a.scope.save())
	}
	ctx.last = ctx.last && !stmt.Background && !stmt.Negated
	targets := a.openRedirects(stmt, &ctx)
	r := a.runCommand(stmt.Cmd, ctx)
	if len(targets) > 0 {
		r = a.writeRedirects(targets, r, ctx)
	}
	if stmt.Negated {
		r.status = r.status.not()
	}
	return r
}

func (a *Analyzer) runCommand(cmd syntax.Command, ctx context) result {
	switch cmd := cmd.(type) {
	case nil:
		return result{out: ctx.stdin}
	case *syntax.CallExpr:
		return a.runCall(cmd, ctx)
	case *syntax.BinaryCmd:
		if isPipe(cmd) {
			return a.runPipeline(cmd, ctx)
		}
		return a.runAndOr(cmd, ctx)
	case *syntax.Block:
		return a.runList(cmd.Stmts, ctx)
	case *syntax.Subshell:
		defer a.restore(a.scope.save())
		return a.runList(cmd.Stmts, ctx)
	case *syntax.IfClause:
		return a.runIf(cmd, ctx)
	case *syntax.CaseClause:
		return a.runCase(cmd, ctx)
	case *syntax.ForClause:
		return a.runFor(cmd, ctx)
	case *syntax.WhileClause:
		return a.runWhile(cmd, ctx)
	case *syntax.TestClause:
		return result{status: a.test(cmd.X)}
	case *syntax.ArithmCmd:
		a.arithmetic(cmd.X)
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			return a.runStmt(cmd.Stmt, ctx)
		}
	case *syntax.FuncDecl:
		a.declareFunction(cmd)
	case *syntax.DeclClause:
		for _, as := range cmd.Args {
			a.assign(as)
		}
	default:
		a.scan(cmd)
	}
	return result{}
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

// appendChain flattens a && b && c, or a | b | c, which is long but not deep, into its links in order.
func appendChain(links []*syntax.BinaryCmd, cmd *syntax.BinaryCmd) []*syntax.BinaryCmd {
	for {
		links = append(links, cmd)
		left, ok := cmd.X.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(left) != isPipe(cmd) || cmd.X.Negated || len(cmd.X.Redirs) > 0 {
			slices.Reverse(links)
			return links
		}
		cmd = left
	}
}

func (a *Analyzer) runPipeline(cmd *syntax.BinaryCmd, ctx context) result {
	links := appendChain(make([]*syntax.BinaryCmd, 0, 8), cmd)
	r := a.runStage(links[0].X, context{stdin: ctx.stdin, captured: true})
	for _, link := range links {
		r = a.runStage(link.Y, context{stdin: r.out, captured: true, last: ctx.last && link == cmd})
	}
	return r
}

func (a *Analyzer) runStage(stmt *syntax.Stmt, ctx context) result {
	if a.jump != noJump {
		return result{}
	}
	defer a.restore(a.scope.save())
	return a.runStmt(stmt, ctx)
}

func (a *Analyzer) runAndOr(cmd *syntax.BinaryCmd, ctx context) result {
	links := appendChain(make([]*syntax.BinaryCmd, 0, 8), cmd)
	last := ctx.last
	ctx.last = false
	r := a.runStmt(links[0].X, ctx)
	for _, link := range links {
		ctx.last = last && link == cmd
		runsOn := statusOf(link.Op == syntax.AndStmt)
		switch r.status {
		case runsOn:
			r = a.then(r, a.runStmt(link.Y, ctx), ctx)
		case either:
			a.doubt++
			next := a.runStmt(link.Y, ctx)
			a.doubt--
			if runsOn == succeeds { // what a fallback prints is not the usual output
				r = a.then(r, next, ctx)
			}
			r.status = either
		}
	}
	return r
}

func (a *Analyzer) runIf(clause *syntax.IfClause, ctx context) result {
	var r result
	defer func(doubt int) { a.doubt = doubt }(a.doubt)
	for ; clause != nil; clause = clause.Else {
		taken := succeeds
		if len(clause.Cond) > 0 {
			taken = a.runList(clause.Cond, context{stdin: ctx.stdin}).status
		}
		if taken == either {
			a.doubt++
		}
		if taken != fails {
			r = a.then(r, a.runList(clause.Then, ctx), ctx)
		}
		if taken == succeeds {
			break
		}
	}
	return result{out: r.out}
}

func (a *Analyzer) runCase(clause *syntax.CaseClause, ctx context) result {
	var r result
	subject := a.text(clause.Word)
	defer func(doubt int) { a.doubt = doubt }(a.doubt)
	for _, item := range clause.Items {
		taken := fails
		for _, pattern := range item.Patterns {
			if taken == fails {
				taken = a.matches(subject, a.text(pattern))
			}
		}
		if taken == either {
			a.doubt++
		}
		if taken != fails {
			r = a.then(r, a.runList(item.Stmts, ctx), ctx)
		}
		if taken == succeeds && item.Op == syntax.Break {
			break
		}
	}
	return result{out: r.out}
}
