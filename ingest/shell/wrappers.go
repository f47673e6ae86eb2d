package shell

import "strings"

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
	fallback bool // may also name an installed program, as in "yarn prettier"
}

func (s subcommands) run(c *call) {
	o := c.leadingOptions()
	verb, rest := shift(o.operands)
	defer c.restore(c.enter(o.value("-C --directory --cwd --prefix --dir")))
	switch {
	case verb == "" && !s.fallback || listed(s.harmless, verb) || verb == "help":
	case listed(s.wrap, verb):
		c.args = rest
		wraps(0)(c)
	case isKnownProgram(c.name + ":" + verb):
		c.delegate(append([]string{c.name + ":" + verb}, rest...))
	case verb == "version":
	case s.fallback && (formatters()[verb] != nil || verb == "biome" || verb == "tsx"):
		c.delegate(o.operands)
	default:
		c.opaque()
	}
}
