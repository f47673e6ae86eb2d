package shell

import (
	"path"
	"slices"
	"strings"

	"hushlint/ingest/slashpath"
)

// gitReadOnly lists the subcommands that leave the working tree alone.
const gitReadOnly = "status diff log add push fetch branch tag remote rev-list ls-remote ls-tree blame describe shortlog reflog " +
	"config cat-file merge-base show-ref for-each-ref symbolic-ref update-ref update-index name-rev diff-tree diff-index " +
	"check-ignore check-attr count-objects fsck gc prune notes init help version hash-object range-diff cherry " +
	"verify-commit whatchanged merge-tree commit-tree write-tree show-branch"

func runGit(c *call) {
	global := c.leadingOptions()
	verb, args := shift(global.operands)
	if verb == "" || listed(gitReadOnly, verb) && !slices.ContainsFunc(args, isOutputOption) {
		return
	}
	defer c.restore(c.enter(global.value("-C")))
	c.args, c.valued = args, "-b -B -s -m -e -o --source --exclude --output"
	switch verb {
	case "commit":
		c.effects.Commits = c.effects.Commits || !slices.Contains(args, "--dry-run")
	case "rev-parse":
		if slices.Contains(args, "--show-toplevel") {
			c.out.text = c.repositoryRoot()
		}
	case "show":
		c.gitShow()
	case "grep", "ls-files":
	case "apply":
		c.gitApply()
	case "checkout", "restore":
		c.gitCheckout(verb)
	case "mv", "rm", "clean":
		c.gitFiles(verb)
	case "stash":
		c.gitStash()
	case "reset":
		if slices.Contains(args, "--hard") {
			c.noteDiscards(".")
			c.record(Write, Git, within(c.repositoryRoot()))
		}
	case "switch":
		if c.options().has("-f --force --discard-changes") {
			c.noteDiscards(".")
		}
		c.effects.Opaque = c.effects.Opaque || !c.options().has("-c -C --create")
	case "worktree":
		if o := c.options(); o.has("-f --force") && len(o.operands) == 2 && o.operands[0] == "remove" {
			c.noteDiscards(o.operands[1])
		}
		c.effects.Opaque = c.effects.Opaque || !slices.Contains(args, "list")
	case "revert", "cherry-pick":
		if c.opaque(); c.options().has("-n --no-commit") {
			c.record(Modify, Git, within(c.repositoryRoot()))
		}
	case "archive", "diff", "log":
		c.record(Write, Output, c.options().value("-o --output"))
	default:
		c.opaque()
	}
}

func isOutputOption(arg string) bool { return strings.HasPrefix(arg, "--output") }

// repositoryRoot guesses that the command started at the top of its repository.
func (a *Analyzer) repositoryRoot() string {
	if slashpath.Within(a.env.Dir, a.scope.dir) {
		return a.env.Dir
	}
	return a.scope.dir
}

// gitShow notes that "git show REV:FILE" prints a file's content rather than a report.
func (c *call) gitShow() {
	c.out.authored = slices.ContainsFunc(c.args, func(arg string) bool { return arg != "" && arg[0] != '-' && strings.Contains(arg, ":") })
}

func (c *call) gitCheckout(verb string) {
	o := c.options()
	paths := o.operands
	switch {
	case verb == "restore":
		if o.has("-S --staged") && !o.has("-W --worktree") {
			return
		}
	case o.has("-b -B --orphan"):
		return
	case o.dashes >= 0:
		paths = paths[o.dashes:]
	case len(paths) > 0 && !o.has("--ours --theirs") && !c.isPathspec(paths[0]):
		paths = paths[1:]
	}
	if !o.has("-p --patch --ours --theirs -m --merge") {
		c.noteDiscards(paths...)
	}
	if len(paths) == 0 {
		if o.has("-f --force") {
			c.noteDiscards(".")
		}
		c.opaque() // a change of branch, which git itself can undo
		return
	}
	fromHead := !c.effects.Commits && !o.has("-s --source") && (len(paths) == len(o.operands) || o.operands[0] == "HEAD")
	for _, p := range paths {
		if fromHead && c.ledger.byPath[c.abs(p)] != nil {
			c.ledger.undo(c.abs(p)) // a trial edit is taken back
		} else {
			c.recordTrees(Write, Git, []string{p})
		}
	}
}

// noteDiscards adds to the run of git that is under way. For a whole repository it is given the
// working directory, since the folder above that may hold other repositories.
func (c *call) noteDiscards(operands ...string) {
	if c.runs == nil {
		return
	}
	run := &(*c.runs)[len(*c.runs)-1]
	for _, operand := range operands {
		run.Discards = append(run.Discards, c.abs(operand))
	}
}

// isPathspec tells a path from the name of a branch or a tag, such as release/1.2 or v2.x.
func (c *call) isPathspec(operand string) bool {
	isRevision := strings.ContainsAny(operand, "~^@"+unknown) || strings.HasSuffix(operand, "HEAD") || path.Ext(operand) == ".x"
	return !isRevision && (c.isFolder(operand) || namedLikeFile(operand) && !isTicket(operand) || strings.Contains(operand, "*"))
}

// isTicket recognizes a branch named like ABC-123.
func isTicket(name string) bool {
	return path.Ext(name) == "" && strings.ContainsAny(name, "0123456789")
}

func (c *call) gitFiles(verb string) {
	o := c.options()
	switch {
	case o.has("-n --dry-run --cached"):
	case verb == "mv":
		c.transferAll(o, transfer{via: Git, moves: true, folders: true})
	case verb == "clean" && len(o.operands) == 0:
		c.record(Remove, Git, unknown)
	default:
		for _, operand := range o.operands {
			c.remove(operand, verb == "clean" || o.has("-r"), Git)
		}
	}
}

// gitStash leaves no change when the same command pops what it has stashed.
func (c *call) gitStash() {
	o := c.options()
	verb, paths := shift(o.operands)
	if o.dashes == 0 {
		verb, paths = "push", o.operands
	}
	everything := within(c.repositoryRoot()) + "stash"
	switch verb {
	case "", "push", "save":
		if verb != "push" || len(paths) == 0 {
			paths = []string{everything}
		}
		before := len(c.ledger.entries)
		c.recordTrees(Write, Git, paths)
		c.stashed, c.stashing = slices.Clone(c.ledger.entries[before:]), true
	case "pop", "apply":
		if !c.stashing {
			c.record(Write, Git, everything)
		}
		for _, e := range c.stashed {
			e.undone = e.undone || e.Via == Git
		}
		c.stashed, c.stashing = nil, false
	}
}
