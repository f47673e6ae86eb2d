package shell

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"hushlint/ingest/slashpath"
)

// A Footprint is all that a command may touch. Effects leaves out what is probably no loss,
// such as a build folder that is removed; a footprint errs the other way.
type Footprint struct {
	Writes []Target // what it is known to write or remove, if only for a moment
	Names  []Target // what it hands to programs that are not followed
	Opaque bool     // such a program ran, and may have written anything

	// These two hold if the command succeeded, and are then all that happened to the file.
	Appended  map[string]string // the text added to the end of a file
	Moved     map[string]string // where a file now lies, unchanged
	OnlyMoves bool              // it does nothing but move files, though it may not spell them out

	writes map[string]int // how often each path is written or removed

	Stashes, Unstashes bool // it ends with the tree in git's stash, or takes it out of there
}

// ReadOnly reports whether the command is known to leave every file as it is.
func (f Footprint) ReadOnly() bool { return !f.Opaque && len(f.Writes) == 0 }

// A Target is a file, a folder with all that is in it, or a pattern.
type Target struct {
	Path    string // absolute; it may hold wildcards and placeholders
	Removed bool
	Stashed bool // git stash takes it away or brings it back
}

// String has a star for what the command does not show.
func (t Target) String() string {
	if t.Vague() {
		return path.Join(t.Folder(), "*")
	}
	return strings.ReplaceAll(t.Path, unknown, "*")
}

// Literal reports whether Path is spelled out in full.
func (t Target) Literal() bool { return !isHidden(t.Path) }

// Vague reports whether the command leaves open which files of Folder it means.
func (t Target) Vague() bool { return !isKnown(path.Base(t.Path)) }

// Folder is the path at or under which all that matches lies.
func (t Target) Folder() string {
	if t.Literal() {
		return t.Path
	}
	return shownFolder(t.Path)
}

// Matches reports whether the file at the absolute path p may be meant.
func (t Target) Matches(p string) bool {
	folder := t.Folder()
	if !slashpath.Within(folder, p) {
		return false
	}
	if t.Literal() || t.Vague() {
		return true
	}
	anyDepth := !isKnown(t.Path) || strings.Contains(t.Path, "**")
	for ; len(p) > len(folder); p = path.Dir(p) {
		if fits(p, t.Path) || anyDepth && fits(path.Base(p), path.Base(t.Path)) {
			return true
		}
	}
	return false
}

// Footprint returns all that command may touch. One that Analyze refuses is opaque.
func (a *Analyzer) Footprint(command string, env Env) Footprint {
	f := Footprint{writes: map[string]int{}}
	a.footprint = &f
	effects, err := a.Analyze(command, env)
	a.footprint = nil
	f.Opaque = f.Opaque || effects.Opaque || effects.Commits || err != nil // a commit runs the repository's hooks
	for _, e := range a.ledger.entries {
		if !strings.Contains(e.Path, tempMark) {
			stashed := strings.Contains(e.Path, unknown+"stash") // see gitStash
			f.Writes = append(f.Writes, Target{e.Path, e.Op == Remove, stashed})
			f.Unstashes = f.Unstashes || stashed && !e.undone && !a.stashing
		}
	}
	f.Stashes = a.stashing
	if len(f.Writes) > 0 && err == nil && runsStraight(command) {
		f.findReversible(&a.ledger)
	}
	return f
}

// runsStraight reports whether a command that succeeded has run each of its steps.
func runsStraight(command string) bool {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return false
	}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.IfClause, *syntax.CaseClause, *syntax.WhileClause, *syntax.ForClause:
			return false
		case *syntax.BinaryCmd:
			if node.Op == syntax.OrStmt {
				return false
			}
		}
	}
	return true
}

func (f *Footprint) findReversible(l *ledger) {
	f.Appended, f.Moved = map[string]string{}, map[string]string{}
	f.OnlyMoves = !f.Opaque && !slices.ContainsFunc(l.entries, func(e *entry) bool {
		return e.Program != "mv" && (e.Via != Git || e.Op != Remove && e.copyOf == "")
	})
	for _, e := range l.entries {
		if l.file(e.Path) != e || isHidden(e.Path) || f.touchesOtherwise(e.Path) {
			continue
		}
		if e.appended && e.Op == Modify && isKnown(e.text) {
			f.Appended[e.Path] = e.text
		}
		if from := l.byPath[e.copyOf]; from != nil && from.Op == Remove && f.writes[from.Path]+f.writes[e.Path] == 2 && !isHidden(from.Path) && !f.touchesOtherwise(from.Path) {
			f.Moved[from.Path] = e.Path
		}
	}
}

// touchesOtherwise reports whether a pattern, a folder or an unfollowed program may also reach the file.
func (f *Footprint) touchesOtherwise(p string) bool {
	return slices.ContainsFunc(f.Names, func(t Target) bool { return t.Matches(p) }) ||
		slices.ContainsFunc(f.Writes, func(t Target) bool { return t.Path != p && t.Matches(p) })
}

// noteChange counts what the ledger merges.
func (a *Analyzer) noteChange(p string) {
	if a.footprint != nil {
		a.footprint.writes[p]++
	}
}

// noteRemoval keeps the removals that Effects passes over.
func (a *Analyzer) noteRemoval(p string) {
	switch {
	case a.footprint == nil || strings.Contains(p, tempMark):
	case isDisposable(strings.TrimPrefix(p, a.env.Dir)):
		a.footprint.Opaque = true // not read-only, but nothing to ask back by name
	default:
		a.footprint.Writes = append(a.footprint.Writes, Target{Path: p, Removed: true})
	}
}

// noteQuietWriter keeps the programs that Effects passes over, though they can change a file or its mode.
func (c *call) noteQuietWriter() {
	switch {
	case c.footprint == nil:
	case c.name == "chmod",
		c.name == "git" && (slices.Contains(c.args, "checkout") || slices.Contains(c.args, "switch") || slices.Contains(c.args, "reset")),
		c.name == "gh" && slices.Contains(c.args, "download"):
		c.footprint.Opaque = true
	}
}

// noteNames keeps the paths that an unfollowed program is given, as arguments or as strings in inline code.
func (c *call) noteNames() {
	if c.footprint == nil || c.namesPackages() {
		return
	}
	names := quotedStrings(c.stdin.text)
	isSubject := isKnownProgram(c.name) // its first operand is a script or a subcommand, which is run and not written
	for _, arg := range c.args {
		names = append(names, quotedStrings(arg)...)
		switch _, value, assigns := strings.Cut(arg, "="); {
		case assigns:
			names = append(names, value)
		case strings.HasPrefix(arg, "-"):
		case isSubject:
			isSubject = arg == "run"
		default:
			names = append(names, strings.TrimSuffix(arg, "/..."))
		}
	}
	for _, name := range names {
		if name != "" && isKnown(name) && !strings.Contains(name, "\n") {
			c.footprint.Names = append(c.footprint.Names, Target{Path: c.abs(name)})
		}
	}
}

// namesPackages reports whether the operands are only what go is to compile.
func (c *call) namesPackages() bool {
	verb, rest := shift(c.args)
	return c.name == "go" && listed("build test install", verb) && !slices.Contains(rest, "-update")
}

// quotedStrings returns what stands between any two quotes of a line, unless it is mere punctuation, as in split(".").
func quotedStrings(code string) (found []string) {
	quotes := strings.NewReplacer("'", `"`, "`", `"`)
	for line := range strings.Lines(code) {
		parts := strings.Split(quotes.Replace(line), `"`)
		for i := 1; i < len(parts)-1; i++ {
			if strings.ContainsFunc(parts[i], func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
				found = append(found, parts[i])
			}
		}
	}
	return found
}

// Unparsed is the footprint of a command in another shell's language, any word of which may be a file's name.
func Unparsed(command string, env Env) Footprint {
	a := Analyzer{state: state{env: env, budget: fullBudget, scope: scope{place: place{dir: env.Dir}}}}
	f := Footprint{Opaque: true}
	words := strings.FieldsFunc(command, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"'();,|>=`, r) })
	for _, word := range append(words, quotedStrings(command)...) {
		f.Names = append(f.Names, Target{Path: a.abs(strings.ReplaceAll(word, `\`, "/"))})
	}
	return f
}
