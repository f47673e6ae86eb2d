package shell

import (
	"slices"
	"strings"

	"hushlint/ingest/slashpath"
)

func runTruncate(c *call) { c.record(Modify, FileOp, c.options().operands...) }

// runTouch leaves out files that are known to exist already, as their content stays the same.
func runTouch(c *call) {
	o := c.options()
	for _, file := range o.operands {
		if p := c.abs(file); !o.has("-c --no-create") && !c.wasRead(p) && c.ledger.file(p) == nil {
			c.record(Write, FileOp, file)
		}
	}
}

func runMkdir(c *call) {
	c.print("")
	for _, dir := range c.options().operands {
		c.ledger.addFolder(c.abs(dir))
	}
}

func runRm(c *call) {
	o := c.options()
	for _, operand := range o.operands {
		c.remove(operand, c.name != "rm" || o.has("-r -R --recursive"), FileOp)
	}
}

// remove records that a file, or with recursive perhaps a folder, is removed.
func (c *call) remove(operand string, recursive bool, via Via) {
	if operand == "" {
		return
	}
	p := c.abs(operand)
	c.noteRemoval(p)
	isFolder := recursive && c.mayBeFolder(operand)
	ownFiles := (isFolder || isHidden(p)) && c.removeWritten(p, via)
	switch inProject, written := strings.TrimPrefix(p, c.env.Dir), c.ledger.file(p); {
	case written != nil && written.appended:
		c.ledger.undo(p)
	case written != nil:
		c.record(Remove, via, p)
	case c.spend(len(c.ledger.built)) && slices.Contains(c.ledger.built, p) && p != c.scope.dir:
	case ownFiles || isDisposable(inProject) || isFolder && isBuildFolder(inProject):
	case isFolder:
		c.record(Remove, via, within(p))
	default:
		c.record(Remove, via, p)
	}
}

// removeWritten removes what the command wrote in a folder or under a pattern,
// and reports whether that is presumably all there was.
func (c *call) removeWritten(pattern string, via Via) bool {
	own := c.ledger.folders[pattern]
	if !c.spend(len(c.ledger.entries)*len(pattern) + len(c.ledger.folders)) {
		return own
	}
	for folder := range c.ledger.folders {
		own = own || slashpath.Within(pattern, folder)
	}
	for _, e := range c.ledger.entries {
		if e.undone || e.Op == Remove || e.Path == pattern {
			continue
		}
		if matched := fits(e.Path, pattern); matched || slashpath.Within(pattern, e.Path) {
			own = own || matched && e.created
			c.record(Remove, via, e.Path)
		}
	}
	return own
}

func runDd(c *call) {
	op := Write
	if slices.ContainsFunc(c.args, func(arg string) bool { return strings.Contains(arg, "notrunc") }) {
		op = Modify
	}
	for _, arg := range c.args {
		file, isOutput := strings.CutPrefix(arg, "of=")
		switch {
		case isOutput && c.stdin.authored:
			c.writeStream(file, op, stream{c.stdin.text, c.name, true}, c.last)
		case isOutput:
			c.record(op, FileOp, file)
		}
	}
}
