package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// call is one run of a program. Its handler records the effects and fills in the result.
type call struct {
	*Analyzer
	context
	result
	name   string
	args   []string
	valued string // the options that take a value
	gaveUp bool   // on one of its operands
}

// A Run is one start of a program, as far as the command shows it.
type Run struct {
	Program  string
	Operands []string // a subcommand comes first
	// Discards holds the files and folders whose uncommitted changes git is told to throw away.
	Discards []string

	options options
}

// Runs lists the programs that a command starts, in order.
func (a *Analyzer) Runs(command string, env Env) (runs []Run) {
	a.runs = &runs
	_, err := a.Analyze(command, env)
	if a.runs = nil; err != nil {
		return nil
	}
	return runs
}

// Is reports whether the run begins with these space-separated words, as in "git stash pop".
func (r Run) Is(words string) bool {
	program, rest, _ := strings.Cut(words, " ")
	verbs := strings.Fields(rest)
	return r.Program == program && len(r.Operands) >= len(verbs) && slices.Equal(r.Operands[:len(verbs)], verbs)
}

// Has reports whether the run was given any of the space-separated options.
func (r Run) Has(options string) bool { return r.options.has(options) }

// Value is that of the last of the space-separated options.
func (r Run) Value(options string) string { return r.options.value(options) }

// Equal reports whether two runs have the same program, options and operands.
func (r Run) Equal(other Run) bool {
	return r.Program == other.Program && slices.Equal(r.Operands, other.Operands) && slices.Equal(r.options.flags, other.options.flags)
}

func (c *call) noteRun() {
	if c.runs == nil {
		return
	}
	valued := programs()[c.name].valued
	if c.name == "git" {
		valued += " -m --message -F --file"
	}
	o := grammar{valued: valued}.parse(c.args)
	*c.runs = append(*c.runs, Run{Program: c.name, Operands: o.operands, options: o})
}

func (a *Analyzer) runCall(expr *syntax.CallExpr, ctx context) result {
	argv := make([]string, 0, len(expr.Args))
	for _, word := range expr.Args {
		argv = a.appendFields(argv, word)
	}
	if len(argv) > 0 && len(expr.Assigns) > 0 {
		defer a.unassign(len(a.scope.undo), len(expr.Assigns))
	}
	for _, as := range expr.Assigns {
		a.assign(as)
	}
	if len(argv) == 0 {
		return result{}
	}
	if body, ok := a.scope.functions[argv[0]]; ok {
		return a.callFunction(body, argv, ctx)
	}
	return a.run(argv, ctx)
}

// unassign takes back the assignments that stood before a command and held for it alone.
func (a *Analyzer) unassign(from, count int) {
	undo := a.scope.undo
	for _, b := range slices.Backward(undo[from:min(from+count, len(undo))]) {
		a.scope.variables[b.name] = b.values
	}
}

func (a *Analyzer) declareFunction(decl *syntax.FuncDecl) {
	if a.scope.functions == nil {
		a.scope.functions = map[string]*syntax.Stmt{}
	}
	if decl.Name != nil {
		a.scope.functions[decl.Name.Value] = decl.Body
	}
}

// callFunction hides the function while it runs, so that a recursive call is merely opaque.
func (a *Analyzer) callFunction(body *syntax.Stmt, argv []string, ctx context) result {
	params := a.scope.params
	a.scope.params = argv[1:]
	delete(a.scope.functions, argv[0])
	r := a.runStmt(body, ctx)
	a.scope.functions[argv[0]], a.scope.params = body, params
	if a.jump < exitShell {
		a.jump = noJump
	}
	return result{out: r.out}
}

// run follows the program that argv names.
func (a *Analyzer) run(argv []string, ctx context) result {
	if len(argv) == 0 || !a.spend(argumentCost(argv)) {
		return result{}
	}
	for len(a.calls) <= a.depth {
		a.calls = append(a.calls, new(call))
	}
	c := a.calls[a.depth]
	*c = call{Analyzer: a, context: ctx, name: programName(argv[0]), args: argv[1:]}
	c.out = stream{text: unknown, program: c.name}
	c.noteQuietWriter()
	c.noteRun()
	p, known := programs()[c.name]
	switch {
	case len(a.complaints) > 0 && !c.heedComplaints(argv[0]):
		c.gaveUp = true
	case c.runWritten(argv[0]):
	case len(c.args) == 1 && (c.args[0] == "--version" || c.args[0] == "--help"):
	case known:
		c.valued = p.valued
		p.run(c)
	case !c.runFormatter():
		c.opaque()
	}
	if c.gaveUp {
		c.status = fails
	}
	return c.result
}

// programName reduces /usr/bin/python3.12, prettier@3 and git.exe to the names in the tables.
func programName(command string) string {
	name := command
	for i := len(command) - 1; i >= 0; i-- {
		if c := command[i]; c == '/' || c == '\\' {
			name = name[i+1:]
			break
		} else if c == '@' {
			name = command[:i]
		}
	}
	if strings.HasPrefix(name, "python3.") {
		return "python3"
	}
	return strings.TrimSuffix(name, ".exe")
}

// opaque notes a program that is not followed. What it is told to build is no loss if it is then removed.
func (c *call) opaque() {
	c.effects.Opaque = true
	c.noteNames()
	const outputOptions = "-o --out --output --outfile -coverprofile -cpuprofile -memprofile"
	for i, arg := range c.args {
		if option, file, joined := strings.Cut(arg, "="); listed(outputOptions, option) {
			if !joined {
				file, _ = shift(c.args[i+1:])
			}
			c.ledger.built = append(c.ledger.built, c.abs(file))
		}
	}
}

// print sets what the program prints to text that the command itself supplies.
func (c *call) print(text string) { c.out.text, c.out.authored = text, true }

// record notes that the program changes each of the files.
func (c *call) record(op Op, via Via, files ...string) {
	for _, file := range files {
		c.change(Change{Path: file, Op: op, Via: via, Program: c.name, Last: c.last})
	}
}

// recordTrees is record for operands that may be folders or patterns, or else the working directory.
func (c *call) recordTrees(op Op, via Via, operands []string) {
	if len(operands) == 0 {
		c.record(op, via, unknown)
	}
	for _, operand := range operands {
		if c.mayBeFolder(operand) {
			operand = within(strings.TrimSuffix(operand, "/..."))
		}
		c.record(op, via, operand)
	}
}

// enter moves to dir, if one is given, for this program alone. The caller restores the result.
func (c *call) enter(dir string) snapshot {
	saved := c.scope.save()
	if dir != "" {
		c.scope.dir = c.abs(dir)
	}
	return saved
}
