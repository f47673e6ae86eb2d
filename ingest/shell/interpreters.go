package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"hushlint/ingest/shell/script"
)

// runWritten runs a script that the same command has written, by its #! line.
func (c *call) runWritten(command string) bool {
	if len(c.ledger.entries) == 0 || !strings.Contains(command, "/") {
		return false
	}
	code := c.textOf(c.abs(command))
	if code == unknown {
		return false
	}
	argv := []string{"sh"}
	if line, _ := firstLine(code); strings.HasPrefix(line, "#!") {
		argv = strings.Fields(line[2:])
	}
	c.delegate(append(append(argv, command), c.args...))
	return true
}

// code returns the program in a script file, or on standard input if there is no file.
// One that the command does not show is opaque.
func (c *call) code(file string) (string, bool) {
	code := c.stdin.text
	if file != "" && file != "-" && file != "/dev/stdin" {
		code = c.textOf(c.abs(file))
	} else if c.stdin.program != "" {
		c.effects.Shapes |= StdinCode
	}
	if code == unknown {
		c.opaque()
	}
	return code, code != unknown
}

func runShell(c *call) {
	o := c.leadingOptions()
	first, params := shift(o.operands)
	if o.has("-n") {
		return
	}
	code, ok := first, true
	switch {
	case o.has("-c"):
		_, params = shift(params)
	case o.has("-s"):
		code, ok = c.code("")
		params, c.stdin = o.operands, stream{}
	default:
		if code, ok = c.code(first); first == "" {
			c.stdin = stream{}
		}
	}
	if ok {
		defer c.restore(c.scope.save())
		c.scope.params = params
		c.result = c.runSource(code, c.context)
	}
}

// runDot follows source. Activating an environment changes only the shell.
func runDot(c *call) {
	file, _ := shift(c.args)
	if name := path.Base(file); name == "activate" || strings.HasPrefix(name, ".") || listed("nvm.sh conda.sh env", name) {
		return
	}
	if code, ok := c.code(file); ok {
		c.result = c.runSource(code, c.context)
	}
}

func runEval(c *call) { c.result = c.runSource(strings.Join(c.args, " "), c.context) }

// runTrap sets aside a command for when the shell exits, which is how scratch files are often removed.
func runTrap(c *call) {
	if code, signals := shift(c.args); listed(strings.Join(signals, " "), "EXIT") && code != "-" {
		c.onExit = code
	}
}

func runPython(c *call) {
	args := c.args
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' {
		option := args[0]
		value, rest := shift(args[1:])
		switch option[len(option)-1] {
		case 'c':
			c.follow(script.Python, value, append([]string{"-c"}, rest...))
			return
		case 'm':
			c.delegate(args[1:])
			return
		case 'W', 'X':
			args = rest
		default:
			args = args[1:]
		}
	}
	c.followFile(script.Python, args)
}

func runNode(c *call) {
	o := grammar{valued: c.valued, whole: true, leading: true}.parse(c.args)
	switch code := o.value("-e -p -pe --eval --print"); {
	case code != "":
		c.follow(script.JavaScript, code, o.operands)
	case !o.has("-c --check -v"):
		c.followFile(script.JavaScript, o.operands)
	}
}

// runBun follows bun and deno, which are interpreters and task runners in one.
func runBun(c *call) {
	switch verb, rest := shift(c.args); {
	case verb == "eval":
		c.args = append([]string{"-e"}, rest...)
		runNode(c)
	case verb == "run" && slices.ContainsFunc(rest, namedLikeFile):
		c.args = rest
		runNode(c)
	case strings.HasPrefix(verb, "-") || namedLikeFile(verb):
		runNode(c)
	default:
		subcommands{wrap: "x", fallback: true}.run(c)
	}
}

// runLineScript follows the options that perl and ruby share. Their code is not read: as a filter it is taken
// to change only what -i says, and otherwise it is opaque.
func runLineScript(c *call) {
	o := grammar{valued: c.valued, attached: "-i -M -m -F -C -x", leading: true}.parse(c.args)
	if o.has("-c -v") {
		return
	}
	files := o.operands
	if o.has("-e -E") {
		c.out.authored = true
	} else {
		var file string
		file, files = shift(files)
		_, c.out.authored = c.code(file)
	}
	switch {
	case o.has("-i"):
		c.editInPlace(files, o.value("-i"))
	case o.has("-n -p"):
		c.filter(files)
	default:
		c.opaque()
	}
}

// followFile follows the script that argv starts with, or the one on standard input.
func (c *call) followFile(lang script.Language, argv []string) {
	file, _ := shift(argv)
	if code, ok := c.code(file); ok {
		c.follow(lang, code, argv)
	}
}

func (c *call) follow(lang script.Language, code string, argv []string) {
	defer c.restore(c.scope.save())
	if c.spend(len(code)) {
		script.Follow(lang, code, argv, scriptHost{c})
	}
	c.out.authored = true
}

// scriptHost carries what an inline script does over to the call that runs it.
type scriptHost struct{ c *call }

func (h scriptHost) Read(p string) string            { return h.c.read(p) }
func (h scriptHost) Write(p string)                  { h.c.record(Write, Content, p) }
func (h scriptHost) Modify(p string)                 { h.c.record(Modify, Content, p) }
func (h scriptHost) Remove(p string, recursive bool) { h.c.remove(p, recursive, FileOp) }
func (h scriptHost) MakeDir(p string)                { h.c.ledger.addFolder(h.c.abs(p)) }
func (h scriptHost) Chdir(p string)                  { h.c.enter(p) }
func (h scriptHost) Opaque()                         { h.c.opaque() }
func (h scriptHost) Abs(p string) string             { return h.c.abs(p) }
func (h scriptHost) TempName(dir string) string      { return h.c.tempName(cmp.Or(dir, tempDir)) }
func (h scriptHost) Spend(cost int) bool             { return h.c.spend(cost) }

func (h scriptHost) Run(dir string, argv ...string) {
	defer h.c.restore(h.c.enter(dir))
	h.c.runNested(argv, context{last: h.c.last})
}

func (h scriptHost) Getenv(name string) (string, bool) {
	if name == "" {
		return "", false
	}
	values, ok := h.c.lookup(name)
	return strings.Join(values, " "), ok
}
