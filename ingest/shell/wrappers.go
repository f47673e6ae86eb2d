package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// runNested runs a program that another one starts.
func (a *Analyzer) runNested(argv []string, ctx context) result {
	if !a.descend() {
		return result{}
	}
	defer a.ascend()
	return a.run(argv, ctx)
}

// delegate hands the call over to the program that argv names.
func (c *call) delegate(argv []string) { c.result = c.runNested(argv, c.context) }

func (c *call) leadingOptions() options {
	return grammar{valued: c.valued, leading: true}.parse(c.args)
}

// wraps makes the handler of a program that runs another, after its options and some operands of its own.
func wraps(operands int) handler {
	return func(c *call) {
		o := c.leadingOptions()
		if c.name == "command" && o.has("-v -V") {
			return
		}
		argv := o.operands[min(operands, len(o.operands)):]
		if dir := o.value("-C --chdir --directory --cwd"); dir != "" || len(argv) > 0 && strings.Contains(argv[0], "=") {
			defer c.restore(c.enter(dir))
		}
		for len(argv) > 0 && strings.Contains(argv[0], "=") {
			name, value, _ := strings.Cut(argv[0], "=")
			c.scope.set(name, value)
			argv = argv[1:]
		}
		c.delegate(argv)
	}
}

// subcommands says what the first operand of a tool means. One that is not listed here,
// and has no row of its own such as "go:fmt", is opaque.
type subcommands struct {
	wrap     string // run the program that follows
	harmless string
	fallback bool // any other names an installed program or a script
}

func (s subcommands) run(c *call) {
	o := c.leadingOptions()
	verb, rest := shift(o.operands)
	defer c.restore(c.enter(o.value("-C --directory --cwd --prefix --dir")))
	switch {
	case verb == "" && !s.fallback || listed(s.harmless, verb) || verb == "help" || verb == "version":
	case listed(s.wrap, verb):
		c.args = rest
		wraps(0)(c)
	case isKnownProgram(c.name + ":" + verb):
		c.delegate(append([]string{c.name + ":" + verb}, rest...))
	case s.fallback && (formatters()[verb] != nil || verb == "biome" || verb == "tsx"):
		c.delegate(o.operands)
	case s.fallback:
		c.args = o.operands
		runTask(c)
	default:
		c.opaque()
	}
}

// runTask follows make, npm run and their kin. What a task does is not shown,
// but one named for formatting is taken at its word.
func runTask(c *call) {
	c.opaque()
	o := c.options()
	for _, task := range o.operands {
		formats := listed("fmt format fix lint:fix lint-fix format:fix format:write prettier:write", task) ||
			task == "lint" && slices.Contains(c.args, "--fix")
		if formats && !o.has("-n --dry-run") && !slices.Contains(c.args, "--check") {
			c.record(Modify, Formatter, within(cmp.Or(o.value("-C --directory --prefix"), ".")))
		}
	}
}

func runXargs(c *call) {
	o := grammar{valued: c.valued, attached: "-i", leading: true}.parse(c.args)
	input := cmp.Or(c.stdin.text, unknown)
	if file := o.value("-a --arg-file"); file != "" {
		input = c.read(file)
	}
	c.stdin = stream{}
	placeholder := o.value("-I -J -i")
	if placeholder == "" && (o.has("-i") || c.name == "parallel" && slices.Contains(o.operands, "{}")) {
		placeholder = "{}"
	}
	items := strings.FieldsFunc(input, func(r rune) bool { return r == '\n' || r == 0 || r == ' ' && placeholder == "" && !o.has("-0") })
	switch {
	case len(o.operands) == 0:
	case placeholder != "":
		for _, item := range items {
			c.delegate(c.fillIn(o.operands, placeholder, item))
		}
	default:
		c.delegate(slices.Concat(o.operands, items))
	}
}

func (a *Analyzer) fillIn(argv []string, placeholder, item string) []string {
	filled := make([]string, len(argv))
	for i, arg := range argv {
		if !a.spend(16 + len(arg) + strings.Count(arg, placeholder)*len(item)) {
			return nil
		}
		filled[i] = strings.ReplaceAll(arg, placeholder, item)
	}
	return filled
}

func runFind(c *call) {
	args := c.args
	for len(args) > 0 && listed("-H -L -P -E", args[0]) {
		args = args[1:]
	}
	end := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") || arg == "(" || arg == "!" })
	if end < 0 {
		end = len(args)
	}
	roots, expression := args[:end], args[end:]
	if len(roots) == 0 {
		roots = []string{"."}
	}
	matches := make([]string, len(roots))
	for i, root := range roots {
		matches[i] = within(root)
		if name := disposableMatch(expression); name != "" {
			matches[i] += "/" + name
		}
	}
	for len(expression) > 0 {
		expression = c.findAction(expression, matches)
	}
	c.out = stream{text: strings.Join(matches, "\n"), program: c.name}
}

// disposableMatch returns the name that find looks for, if that is only what a build leaves behind.
func disposableMatch(expression []string) string {
	i := slices.Index(expression, "-name")
	if i < 0 || i+1 == len(expression) || !isDisposable(expression[i+1]) || i > 0 && listed("! -not", expression[i-1]) ||
		slices.Contains(expression, "-prune") && slices.Contains(expression, "-o") {
		return ""
	}
	return expression[i+1]
}

// findAction follows the first primary of a find expression and returns the rest.
func (c *call) findAction(expression, matches []string) []string {
	action, rest := shift(expression)
	switch action {
	case "-delete":
		for _, match := range matches {
			c.remove(match, false, FileOp)
		}
	case "-fprint":
		file, _ := shift(rest)
		c.record(Write, Output, file)
	case "-exec", "-execdir", "-ok":
		end := slices.IndexFunc(rest, func(arg string) bool { return arg == ";" || arg == "+" })
		if end < 0 {
			return nil
		}
		for _, match := range matches {
			c.runNested(c.fillIn(rest[:end], "{}", match), context{})
		}
		return rest[end:]
	}
	return rest
}

func runFd(c *call) {
	end := slices.IndexFunc(c.args, func(arg string) bool { return listed("-x -X --exec --exec-batch", arg) })
	search, argv := c.args, []string(nil)
	if end >= 0 {
		search, argv = c.args[:end], c.args[end+1:]
	}
	_, roots := shift(grammar{valued: c.valued}.parse(search).operands)
	root, _ := shift(roots)
	c.out.text = within(path.Clean(root))
	if len(argv) > 0 {
		if !slices.Contains(argv, "{}") {
			argv = append(slices.Clip(argv), "{}")
		}
		c.runNested(c.fillIn(argv, "{}", c.out.text), context{})
	}
}
