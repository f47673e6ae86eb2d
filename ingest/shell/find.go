package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

func runXargs(c *call) {
	o := grammar{valued: c.valued, attached: "-i", leading: true}.parse(c.args)
	input := cmp.Or(c.stdin.text, unknown)
	if file := o.value("-a --arg-file"); file != "" {
		input = c.read(file)
	}
	c.stdin = stream{}
	if !c.spend(8 * len(input)) {
		return
	}
	placeholder := o.value("-I -J -i")
	if placeholder == "" && o.has("-i") {
		placeholder = "{}"
	}
	atSpaces := placeholder == "" && !o.has("-0")
	items := strings.FieldsFunc(input, func(r rune) bool { return r == '\n' || r == 0 || r == ' ' && atSpaces })
	switch {
	case len(o.operands) == 0:
	case placeholder != "":
		for _, item := range items {
			c.delegate(c.fillIn(o.operands, placeholder, item))
		}
	case input == unknown: // names from a pipe are nearly always those of files here
		c.delegate(slices.Concat(o.operands, []string{within(".")}))
	default:
		c.delegate(slices.Concat(o.operands, items))
	}
}

func (a *Analyzer) fillIn(argv []string, placeholder, item string) []string {
	var filled []string
	for _, arg := range argv {
		if !a.spend(16 + len(arg) + strings.Count(arg, placeholder)*len(item)) {
			return nil
		}
		filled = append(filled, strings.ReplaceAll(arg, placeholder, item))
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
	name := soughtName(expression)
	if !c.spend(len(roots) * (len(name) + len(expression))) {
		return
	}
	matches := make([]string, len(roots))
	for i, root := range roots {
		if matches[i] = root; c.mayBeFolder(root) {
			matches[i] = path.Join(within(root), name)
		}
	}
	for len(expression) > 0 {
		expression = c.findAction(expression, matches)
	}
	c.out = stream{text: strings.Join(matches, "\n"), program: c.name}
}

// soughtName returns the pattern that the name of whatever find finds must match, if there is one.
func soughtName(expression []string) string {
	i := slices.Index(expression, "-name")
	if i < 0 || i+1 == len(expression) || i > 0 && listed("! -not", expression[i-1]) || slices.Contains(expression, "-o") {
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
