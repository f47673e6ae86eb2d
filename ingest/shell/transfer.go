package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"hushlint/ingest/slashpath"
)

// transfer is how cp, mv and their kin treat their sources.
type transfer struct {
	via     Via
	moves   bool
	links   bool
	folders bool // a source may be a folder
}

func runCp(c *call) {
	o := c.options()
	c.transferAll(o, transfer{via: FileOp, folders: o.has("-r -R -a --recursive --archive")})
}

// A move is an mv with one source, by absolute paths.
type move struct{ from, to string }

// runMv leaves no change when it moves back what the command had moved aside, whether a file or a folder.
func runMv(c *call) {
	o, l := c.options(), &c.ledger
	var this move
	if len(o.operands) == 2 {
		this = move{c.abs(o.operands[0]), c.abs(o.operands[1])}
	}
	if aside, ok := l.moves[move{this.to, this.from}]; ok && !slices.ContainsFunc(aside, func(e *entry) bool { return e.Program != "mv" }) {
		for _, e := range aside {
			e.undone = true
		}
		delete(l.moves, move{this.to, this.from})
		return
	}
	before := len(l.entries)
	c.transferAll(o, transfer{via: FileOp, moves: true, folders: true})
	// Anything but two new entries means that the command had touched one of the paths before.
	if this != (move{}) && len(l.entries) == before+2 {
		if l.moves == nil {
			l.moves = map[move][]*entry{}
		}
		l.moves[this] = l.entries[before : before+2]
	}
}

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
	c.transferAll(o, transfer{via: FileOp, links: true})
}

// runSync follows rsync and scp when the destination is on this machine.
func runSync(c *call) {
	o := c.options()
	if len(o.operands) < 2 || c.name == "rsync" && o.has("-n --dry-run --list-only") {
		return
	}
	if dest := o.operands[len(o.operands)-1]; strings.Contains(dest, ":") && !slashpath.HasDrive(dest) {
		return
	}
	o.operands = slices.Clone(o.operands)
	for i, operand := range o.operands {
		if _, remote, ok := strings.Cut(operand, ":"); ok && !slashpath.HasDrive(operand) {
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
	case t.links:
		c.record(Write, t.via, to)
	case from == "/dev/stdin":
		c.writeStream(to, Write, c.stdin, c.last)
	case t.folders && !isHidden(path.Base(from)) && c.mayBeFolder(source) && (c.isFolder(source) || c.mayBeFolder(dest)):
		c.transferFolder(from, to, t)
	default:
		c.copyFile(from, to, t.via)
		if t.moves {
			c.record(Remove, t.via, from)
		}
	}
}

// transferFolder names the files of a folder that the command made. Those of any other are hidden.
func (c *call) transferFolder(from, to string, t transfer) {
	if !c.ledger.folders[from] || !c.spend(len(c.ledger.entries)*len(from)) {
		c.copyFile(within(from), within(to), t.via)
	} else {
		for _, e := range c.ledger.entries {
			if slashpath.Within(from, e.Path) && c.ledger.file(e.Path) == e {
				c.copyFile(e.Path, to+e.Path[len(from):], t.via)
			}
		}
	}
	if t.moves && !c.removeWritten(from, t.via) {
		c.record(Remove, t.via, within(from))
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
