package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"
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
	isFolder := recursive && c.mayBeFolder(operand)
	ownFiles := (isFolder || isHidden(p)) && c.removeWritten(p, via)
	switch inProject := strings.TrimPrefix(p, c.env.Dir); {
	case c.ledger.file(p) != nil:
		c.record(Remove, via, p)
	case ownFiles || isDisposable(inProject) || isFolder && listed(buildFolders, path.Base(inProject)):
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
		own = own || isUnder(folder, pattern)
	}
	for _, e := range c.ledger.entries {
		if e.undone || e.Op == Remove || e.Path == pattern {
			continue
		}
		if matched := fits(e.Path, pattern); matched || isUnder(e.Path, pattern) {
			own = own || matched && e.created
			c.record(Remove, via, e.Path)
		}
	}
	return own
}

// transfer is how cp, mv and their kin treat their sources.
type transfer struct {
	via     Via
	moves   bool
	folders bool // a source may be a folder
}

func runCp(c *call) {
	o := c.options()
	c.transferAll(o, transfer{via: FileOp, folders: o.has("-r -R -a --recursive --archive")})
}

func runMv(c *call) { c.transferAll(c.options(), transfer{via: FileOp, moves: true, folders: true}) }

func runInstall(c *call) {
	if o := c.options(); o.has("-d --directory") {
		runMkdir(c)
	} else {
		c.transferAll(o, transfer{via: FileOp})
	}
}

func runLn(c *call) {
	o := c.options()
	if len(o.operands) == 1 {
		o.operands = []string{o.operands[0], "."}
	}
	c.transferAll(o, transfer{via: FileOp})
}

// runSync follows rsync and scp when the destination is on this machine.
func runSync(c *call) {
	o := c.options()
	if len(o.operands) < 2 || c.name == "rsync" && o.has("-n --dry-run --list-only") {
		return
	}
	if dest := o.operands[len(o.operands)-1]; strings.Contains(dest, ":") && !hasDrive(dest) {
		return
	}
	o.operands = slices.Clone(o.operands)
	for i, operand := range o.operands {
		if _, remote, ok := strings.Cut(operand, ":"); ok && !hasDrive(operand) {
			o.operands[i] = within("") + "/" + remote
		} else if strings.HasSuffix(operand, "/") {
			o.operands[i] += "." // the folder's content, not the folder
		}
	}
	c.transferAll(options{operands: o.operands}, transfer{via: FileOp, folders: o.has("-r -a --recursive --archive")})
}

func (c *call) transferAll(o options, t transfer) {
	sources, dest := o.operands, o.value("-t --target-directory")
	intoFolder := dest != ""
	if !intoFolder {
		if len(sources) < 2 {
			return
		}
		sources, dest = sources[:len(sources)-1], sources[len(sources)-1]
		intoFolder = !o.has("-T --no-target-directory") && (len(sources) > 1 || c.isFolderFor(sources[0], dest))
	}
	for _, source := range sources {
		to := dest
		if o.has("--parents") {
			to += "/" + source
		} else if intoFolder {
			to += "/" + path.Base(source)
		}
		if o.has("-b --backup") {
			c.transfer(to, to+cmp.Or(o.value("-S --suffix"), "~"), transfer{via: FileOp})
		}
		c.transfer(source, to, t)
	}
}

// isFolderFor guesses whether dest is a folder to put source in, or its new name.
// A file seldom loses its extension, except as a script that becomes a command.
func (c *call) isFolderFor(source, dest string) bool {
	if c.isFolder(dest) {
		return true
	}
	name := path.Base(source)
	keepsStem := strings.HasPrefix(name, path.Base(dest)+".")
	return (namedLikeFile(name) || strings.Contains(name, "*")) && !keepsStem && !isHidden(dest) && c.mayBeFolder(dest)
}

func (c *call) transfer(source, dest string, t transfer) {
	if source == "" || dest == "" {
		return
	}
	from, to := c.abs(source), c.abs(dest)
	switch {
	case from == to:
	case from == "/dev/stdin":
		c.writeStream(to, Write, c.stdin, c.last)
	case t.folders && !isHidden(path.Base(from)) && c.mayBeFolder(source) && (c.isFolder(source) || c.mayBeFolder(dest)):
		c.copyFile(within(from), within(to), t.via)
		if t.moves {
			c.removeWritten(from, t.via)
			c.record(Remove, t.via, within(from))
		}
	default:
		c.copyFile(from, to, t.via)
		if t.moves {
			c.record(Remove, t.via, from)
		}
	}
}

// copyFile carries over what is known of a file, so that an edit made in a temporary file
// stays an edit, and a backup that is put back leaves no change.
func (c *call) copyFile(from, to string, via Via) {
	change := Change{Path: to, Via: via, Program: c.name, Last: c.last}
	text, original := unknown, from
	if source := c.ledger.file(from); source != nil {
		text, original = source.text, source.copyOf
		if source.Via == Content || source.Via == Output && c.wasRead(to) {
			change.Via, change.Program = Content, source.Program
		}
	}
	if original == to {
		c.ledger.undo(to)
	} else if e := c.change(change); e != nil {
		e.text, e.copyOf = text, original
	}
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
