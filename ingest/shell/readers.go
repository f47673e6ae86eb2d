package shell

import (
	"slices"
	"strings"
)

// harmless is the handler of a program that neither changes nor shows files.
func harmless(c *call) {
	if c.scope.moved && slices.ContainsFunc(c.args, isRelativePath) {
		c.noteRelative()
	}
}

func isRelativePath(arg string) bool {
	return arg != "" && !strings.ContainsAny(arg[:1], "/-"+unknown) && !strings.ContainsAny(arg, " :") && strings.ContainsAny(arg, "/.")
}

// shows is the handler of a program that prints, in some form, the files it is given.
func shows(c *call) { c.filter(c.options().operands) }

// reports is shows for a program whose output is about the files, not made of them.
func reports(c *call) {
	shows(c)
	c.out.authored = false
}

func runCat(c *call) {
	files := c.options().operands
	if len(files) == 0 {
		c.out.text, c.out.authored = c.stdin.text, c.stdin.authored || c.stdin.program == ""
		return
	}
	var text strings.Builder
	for _, file := range files {
		if file == "-" && c.spend(len(c.stdin.text)) {
			text.WriteString(c.stdin.text)
		} else {
			text.WriteString(c.read(file))
		}
	}
	c.print(text.String())
}

func runGrep(c *call) {
	o := c.options()
	paths := o.operands
	if !o.has("-e --regexp -f --file --files") {
		_, paths = shift(paths)
	}
	searchesFolders := !strings.HasSuffix(c.name, "grep") || o.has("-r -R --recursive")
	for _, p := range paths {
		if !searchesFolders || !c.mayBeFolder(p) {
			c.read(p)
		}
	}
	if c.captured && len(paths) == 1 && o.has("-l --files-with-matches --files") {
		if c.out.text = paths[0]; searchesFolders && c.mayBeFolder(paths[0]) {
			c.out.text = within(paths[0])
		}
	}
	if len(paths) == 0 && !searchesFolders {
		c.passNames()
	}
}

// passNames keeps what is known of a list of file names when a filter passes on some of them.
func (c *call) passNames() {
	if names := c.stdin.text; !isKnown(names) && !strings.ContainsAny(names, " \n") {
		c.out.text = names
	}
}

// selects is shows for a program that prints some of the lines it reads.
func selects(c *call) {
	shows(c)
	c.passNames()
}

func runLs(c *call) {
	harmless(c)
	if c.captured && len(c.args) > 0 && isHidden(c.args[len(c.args)-1]) {
		c.out.text = c.args[len(c.args)-1]
	}
}

func runJq(c *call) {
	var args []string
	for i := 0; i < len(c.args); i++ {
		if listed("--arg --argjson --slurpfile --rawfile", c.args[i]) {
			i += 2 // a name and a value
		} else {
			args = append(args, c.args[i])
		}
	}
	o := grammar{valued: c.valued}.parse(args)
	files := o.operands
	if !o.has("-f --from-file") {
		_, files = shift(files)
	}
	c.filter(files)
	c.out.authored = c.out.authored || o.has("-n --null-input")
}

// showsOrWrites is the handler of a filter that writes to a file when given -o.
func showsOrWrites(c *call) {
	selects(c)
	c.writeStream(c.options().value("-o --output"), Write, c.out, c.last)
}

// runUniq follows "uniq INPUT OUTPUT".
func runUniq(c *call) {
	files := c.options().operands
	c.filter(files[:min(1, len(files))])
	c.passNames()
	if len(files) == 2 {
		c.record(Write, Content, files[1])
	}
}
