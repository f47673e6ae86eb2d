package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
)

func runCd(c *call) {
	dir, _ := shift(c.options().operands)
	switch dir {
	case "":
		dir = c.home()
	case "-":
		dir = c.previousDir()
	}
	c.scope.dir, c.scope.oldDir = c.abs(dir), c.scope.dir
	c.scope.moved = true
	c.print("")
	c.status = succeeds
}

func runPushd(c *call) {
	from := c.scope.place
	runCd(c)
	c.scope.pushed = &from
}

func runPopd(c *call) {
	if to := c.scope.pushed; to != nil {
		c.scope.dir, c.scope.oldDir, c.scope.pushed = to.dir, c.scope.dir, to.pushed
	}
}

func runPwd(c *call) { c.out.text = c.scope.dir + "\n" }

// ends makes the handler of a program that does nothing but end with s.
func ends(s status) handler {
	return func(c *call) {
		c.print("")
		c.status = s
	}
}

// jumps makes the handler of break, continue, return and exit. One that may not be reached is ignored.
func jumps(j jump) handler {
	return func(c *call) {
		c.print("")
		if c.doubt == 0 {
			c.jump = j
		}
	}
}

func runEcho(c *call) {
	if !c.captured {
		return
	}
	flags, words := shift(c.args)
	if !listed("-n -e -ne -en", flags) {
		flags, words = "", c.args
	}
	text := strings.Join(words, " ")
	if strings.Contains(flags, "e") {
		text = unescapeC(text)
	}
	if !strings.Contains(flags, "n") {
		text += "\n"
	}
	c.print(text)
}

func runPrintf(c *call) {
	format, args := shift(c.args)
	switch {
	case format == "-v" && len(args) > 1:
		c.scope.set(args[0], c.printf(args[1], args[2:]))
	case !c.captured:
	case format == "--":
		c.print(c.printf(shift(args)))
	default:
		c.print(c.printf(format, args))
	}
}

func (c *call) printf(format string, args []string) string {
	var out strings.Builder
	for !hasWidePadding(format) && c.spend(len(format)+statementCost) {
		text, used, err := expand.Format(&expand.Config{}, format, append(slices.Clip(args), ""))
		if err != nil || !c.spend(len(text)+16*len(args)) {
			break
		}
		out.WriteString(text)
		if used == 0 || used >= len(args) {
			return out.String()
		}
		args = args[used:]
	}
	return unknown
}

// hasWidePadding finds widths such as %999999s, which would print far more than the command holds.
func hasWidePadding(format string) bool {
	for _, verb := range strings.Split(format, "%")[1:] {
		verb = strings.TrimLeft(verb, "-+ 0")
		if len(verb)-len(strings.TrimLeft(verb, "0123456789")) > 2 {
			return true
		}
	}
	return false
}

// runRead succeeds when its input is in the command, which lets a loop go on to the next line.
func runRead(c *call) {
	c.print("")
	names := c.options().operands
	line, _ := firstLine(c.stdin.text)
	separators := " \t"
	if ifs := c.scope.variables["IFS"]; len(ifs) > 0 {
		separators = ifs[0]
	}
	line = strings.Trim(strings.TrimSuffix(cmp.Or(line, unknown), "\n"), separators)
	if c.stdin.text != "" {
		c.status = succeeds
	}
	for i, name := range names {
		value := line
		if end := strings.IndexAny(line, separators); end >= 0 && i < len(names)-1 {
			value, line = line[:end], strings.TrimLeft(line[end:], separators)
		} else if isKnown(line) {
			line = ""
		}
		c.scope.set(name, value)
	}
}

func runMapfile(c *call) {
	name, _ := shift(c.options().operands)
	c.scope.set(name, strings.Split(cmp.Or(strings.TrimSuffix(c.stdin.text, "\n"), unknown), "\n")...)
}

func runSet(c *call) {
	if first, rest := shift(c.args); first == "--" {
		c.scope.params = rest
	}
}

func runShift(c *call) {
	count, _ := shift(c.args)
	n, _ := strconv.Atoi(cmp.Or(count, "1"))
	c.scope.params = c.scope.params[max(0, min(n, len(c.scope.params))):]
}

func runSeq(c *call) {
	bounds := append([]string{"1"}, c.args...)
	if len(bounds) != 2 && len(bounds) != 3 {
		return
	}
	from, fromErr := strconv.Atoi(bounds[len(bounds)-2])
	to, toErr := strconv.Atoi(bounds[len(bounds)-1])
	if fromErr != nil || toErr != nil || from < 0 || to < from || to-from > maxRounds {
		return
	}
	var out []byte
	for i := range to - from + 1 {
		out = append(strconv.AppendInt(out, int64(from+i), 10), '\n')
	}
	c.out.text = string(out)
}

func runDirname(c *call) {
	if file, _ := shift(c.options().operands); !isHidden(file) || strings.Contains(file, "/") {
		c.out.text = path.Dir(file) + "\n"
	}
}

func runBasename(c *call) {
	file, rest := shift(c.options().operands)
	suffix, _ := shift(rest)
	c.out.text = strings.TrimSuffix(path.Base(file), suffix) + "\n"
}

func runRealpath(c *call) {
	if file, _ := shift(c.options().operands); file != "" {
		c.out.text = c.abs(file) + "\n"
	}
}

// runMktemp prints a name that is unknown, but the same wherever the command uses it.
func runMktemp(c *call) {
	o := c.options()
	dir := tempDir
	if template, _ := shift(o.operands); template != "" && !o.has("-t --tmpdir") {
		dir = path.Dir(template)
	}
	name := c.tempName(cmp.Or(o.value("-p --tmpdir"), dir))
	if o.has("-d --directory") {
		c.ledger.addFolder(name)
	}
	c.out.text = name + "\n"
}

func (a *Analyzer) tempName(dir string) string {
	a.temps++
	return a.abs(dir + "/" + tempMark + strconv.Itoa(a.temps))
}
