package shell

import (
	"cmp"
	"slices"
	"strings"
)

// editInPlace records an edit of each file, and the backup that suffix asks for.
func (c *call) editInPlace(files []string, suffix string) {
	for _, file := range files {
		if file == "" {
			continue
		}
		if suffix != "" {
			c.copyFile(c.abs(file), c.abs(file+suffix), FileOp)
		}
		c.record(Modify, Content, file)
	}
}

// filter notes that the program prints an edited form of the files, or else of its input.
func (c *call) filter(files []string) {
	c.out.authored = len(files) > 0 || c.stdin.authored
	for _, file := range files {
		c.read(file)
	}
}

func runSed(c *call) {
	o := grammar{valued: c.valued, attached: "-i -I"}.parse(joinBSDSuffix(c.args))
	scripts, files := o.values("-e --expression"), o.operands
	if !o.has("-e --expression -f --file") && len(files) > 0 {
		scripts, files = files[:1], files[1:]
	}
	for _, script := range scripts {
		c.record(Write, Content, sedWrites(script)...)
	}
	if o.has("-i -I --in-place") {
		c.editInPlace(files, o.value("-i -I --in-place"))
	} else {
		c.filter(files)
	}
}

// joinBSDSuffix turns BSD's "-i .bak" into GNU's "-i.bak", and drops an empty suffix.
// No sed script is empty or starts with a dot, so the two cannot be confused.
func joinBSDSuffix(args []string) []string {
	for i := 1; i < len(args); i++ {
		option, suffix := args[i-1], args[i]
		isInPlace := len(option) > 1 && option[0] == '-' && option[1] != '-' && option[len(option)-1]|0x20 == 'i'
		if isInPlace && (suffix == "" || suffix[0] == '.' && i+2 < len(args) && !strings.Contains(suffix, "/")) {
			return slices.Concat(args[:i-1], []string{option + suffix}, args[i+1:])
		}
	}
	return args
}

// sedWrites returns the file of a w command that ends a one-line script, as in "/x/w out.txt".
func sedWrites(script string) []string {
	i := strings.LastIndex(script, "w ")
	if i < 0 || strings.Contains(script, "\n") {
		return nil
	}
	address, file := strings.TrimRight(script[:i], " gp"), script[i+2:]
	isRange := strings.Trim(address, "0123456789,$") == ""
	isPattern := strings.HasSuffix(address, "/") && strings.Count(address, "/") >= 2 && !strings.HasSuffix(file, "/")
	isReplacement := strings.HasPrefix(address, "s/") && strings.Count(address, "/") == 2
	if (isRange || isPattern && !isReplacement) && !strings.Contains(file, " ") {
		return []string{file}
	}
	return nil
}

func runAwk(c *call) {
	o := c.options()
	program, files := o.value("-e --source"), o.operands
	if !o.has("-f --file -e --source") {
		program, files = shift(files)
	}
	files = slices.DeleteFunc(slices.Clone(files), func(operand string) bool { return strings.Contains(operand, "=") })
	c.awkWrites(program, o.values("-v --assign"))
	if strings.Contains(program, "system(") {
		c.opaque()
	}
	if strings.HasPrefix(o.value("-i --include"), "inplace") {
		c.editInPlace(files, "")
	} else {
		c.filter(files)
	}
}

// awkWrites finds print > file. Outside a print statement, or in parentheses, > compares.
func (c *call) awkWrites(program string, assignments []string) {
	printing, parens := false, 0
	for i := 0; i < len(program) && c.spend(1); i++ {
		switch program[i] {
		case '"':
			for i++; i < len(program) && program[i] != '"'; i++ {
				if program[i] == '\\' {
					i++
				}
			}
		case 'p':
			if strings.HasPrefix(program[i:], "print") {
				printing, parens = true, 0
			}
		case '(':
			parens++
		case ')':
			parens--
		case ';', '}', '{', '\n':
			printing = false
		case '>':
			if printing && parens == 0 {
				printing = false
				c.awkRedirect(program[i+1:], assignments)
			}
		}
	}
}

func (c *call) awkRedirect(rest string, assignments []string) {
	op := Write
	if strings.HasPrefix(rest, ">") {
		op, rest = Modify, rest[1:]
	}
	if end := strings.IndexAny(rest, ";}\n"); end >= 0 {
		rest = rest[:end]
	}
	if !c.spend(len(rest) * (1 + len(assignments))) {
		return
	}
	var file strings.Builder
	for i, piece := range strings.Split(rest, `"`) {
		if i%2 == 1 {
			file.WriteString(piece)
		} else if name := strings.Trim(piece, " ()"); name != "" {
			file.WriteString(awkVariable(name, assignments))
		}
	}
	c.record(op, Content, file.String())
}

func awkVariable(name string, assignments []string) string {
	for _, assignment := range assignments {
		if value, ok := strings.CutPrefix(assignment, name+"="); ok {
			return value
		}
	}
	return unknown
}

func runTee(c *call) {
	o := c.options()
	op := Write
	if o.has("-a --append") {
		op = Modify
	}
	c.out.text = cmp.Or(c.stdin.text, unknown)
	c.out.authored = c.stdin.authored || c.name == "sponge"
	for _, file := range o.operands {
		c.writeStream(file, op, c.out, c.last)
	}
}

// runLineEditor follows ed, ex and vim, which change a file only when told to write it.
func runLineEditor(c *call) {
	o := c.options()
	commands := slices.Concat(o.values("-c --cmd"), []string{c.stdin.text})
	var files []string
	for _, operand := range o.operands {
		if command, ok := strings.CutPrefix(operand, "+"); ok {
			commands = append(commands, command)
		} else if operand != "-" {
			files = append(files, operand)
		}
	}
	isSeparator := func(r rune) bool { return r == '\n' || r == '|' }
	for command := range strings.FieldsFuncSeq(strings.Join(commands, "\n"), isSeparator) {
		verb, file, _ := strings.Cut(strings.Trim(command, ": !"), " ")
		switch {
		case !listed("w wq x xa wa wqa write update", verb) && verb != unknown:
		case file == "":
			c.editInPlace(files, "")
			files = nil
		case !strings.Contains(file, " ") && namedLikeFile(file):
			c.record(Write, Content, file)
		}
	}
}

// runYq also stands for the other tools that take an expression, then files, and -i to edit them.
func runYq(c *call) {
	o := c.options()
	_, files := shift(o.operands)
	if len(files) > 0 && listed("e eval ea eval-all", o.operands[0]) {
		files = files[1:]
	}
	if len(o.operands) == 1 && !strings.HasPrefix(o.operands[0], ".") && namedLikeFile(o.operands[0]) {
		files = o.operands
	}
	if o.has("-i --inplace --in-place") {
		c.editInPlace(files[:min(1, len(files))], "")
	} else {
		c.filter(files)
	}
}

// runSd follows "sd FIND REPLACE FILE...", which edits in place unless it previews.
func runSd(c *call) {
	if o := c.options(); len(o.operands) > 2 && !o.has("-p --preview") {
		c.editInPlace(o.operands[2:], "")
	}
}
