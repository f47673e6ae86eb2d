// Package shell works out which files a Bash command changes, from its text alone.
// It never touches the disk and never runs anything.
//
// The command is walked as the shell would run it, following the working directory,
// variables and pipes. Whatever the text does not show becomes a placeholder, and a path that
// holds one is reported as hidden. What each program does with its arguments is in the
// tables of programs.go and formatters.go.
package shell

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	maxBytes = 1 << 20
	maxDepth = 200
)

// Analyze refuses a command with one of these errors, which never quote it.
var (
	ErrTooLarge = errors.New("command is larger than 1 MB")
	ErrTooDeep  = errors.New("command nests deeper than 200 levels")
)

// Env is where a command starts. Both paths are absolute and slash-separated,
// on Windows too ("C:/Users/x"). Home may be empty.
type Env struct {
	Dir, Home string
	// Complaints are lines that the command printed when it ran; see [ComplaintMarkers].
	Complaints []string
}

// Effects is what a command does when each of its steps succeeds, but for those that it complained of.
type Effects struct {
	// Changes is the net effect, in order, one for each path, anywhere on disk.
	// Devices, and files that are made and removed again, are left out.
	Changes []Change
	// Reads holds the absolute paths of files whose content is shown or searched.
	Reads []string
	// Opaque is set when something ran that may have edited files unseen.
	Opaque bool
	// Commits is set when git commit ran.
	Commits bool
	Shapes  Shape
}

// Paths lists those of the changes that are known to lie where they say.
func (e Effects) Paths() (paths []string) {
	for _, change := range e.Changes {
		if !change.Unplaced {
			paths = append(paths, change.Path)
		}
	}
	return paths
}

// Change is one file that a command writes or removes.
type Change struct {
	// Path is absolute, clean and slash-separated. In a hidden change it is the folder
	// at or under which the targets lie.
	Path string
	// Hidden marks a known writer whose targets the command does not show.
	Hidden  bool
	Op      Op
	Via     Via
	Program string
	// Last is set when the command's exit status is this writer's own,
	// so that a failure means it probably did not write.
	Last bool
	// Appends marks a file that was first added to, so that it need not have existed.
	Appends bool
	// Unplaced marks a target that begins with something unknown, as "$OUT/a" does, and so may lie anywhere.
	Unplaced bool
	// Binary marks a target whose name says that it is no text.
	Binary bool
}

// Authored reports whether the change puts written text into a file, as Edit or Write would.
func (c Change) Authored() bool { return c.Via == Content && c.Op != Remove }

// Op is what happens to a file.
type Op uint8

// The values of Op.
const (
	Write  Op = iota // replaces or creates the whole file
	Modify           // edits in place or appends
	Remove
)

// Via is the kind of writer behind a change.
type Via uint8

// The values of Via.
const (
	Content   Via = iota // authored text: a heredoc, sed, a patch, an inline script
	Output               // a program's output or log
	FileOp               // cp, mv, rm, touch
	Formatter            // a formatter or a linter's fixes
	Git                  // checkout, restore, mv, rm, stash
)

// Shape is a set of constructs that a command uses.
type Shape uint8

// The members of a Shape.
const (
	Substitution    Shape = 1 << iota // $(...), `...` or <(...)
	Loop                              // for, while or until
	StdinCode                         // code fed to an interpreter
	RelativeAfterCd                   // a relative path used after cd
)

// String lists the members, as in "substitution, loop".
func (s Shape) String() string {
	var members []string
	for bit, name := range [...]string{"substitution", "loop", "code on stdin", "relative path after cd"} {
		if s&(1<<bit) != 0 {
			members = append(members, name)
		}
	}
	return strings.Join(members, ", ")
}

// Analyzer analyzes commands. It is reusable, but not safe for concurrent use.
type Analyzer struct {
	parser *syntax.Parser
	source source
	calls  []*call // the one under way at each depth, to spare an allocation

	footprint *Footprint // set while one is being taken
	runs      *[]Run     // set while they are being listed
	state
}

// state is what one call of Analyze builds up.
type state struct {
	env     Env
	effects Effects
	ledger  ledger
	scope   scope
	budget  int
	depth   int
	tooDeep bool
	doubt   int    // how many enclosing branches may not be taken
	jump    jump   // a break, continue, return or exit under way
	temps   int    // names that mktemp has made
	onExit  string // the command of an EXIT trap

	complaints     []complaint
	complaintBytes int

	stashing bool     // git stash has run and is not yet popped
	stashed  []*entry // what it changed
}

// NewAnalyzer returns an Analyzer that is ready for use.
func NewAnalyzer() *Analyzer {
	return &Analyzer{parser: syntax.NewParser()}
}

// Analyze returns the effects of command. One that does not parse is opaque, not an error.
func (a *Analyzer) Analyze(command string, env Env) (Effects, error) {
	if len(command) > maxBytes {
		return Effects{}, ErrTooLarge
	}
	a.state = state{env: env, budget: fullBudget, scope: scope{place: place{dir: env.Dir}}}
	a.complaints = parseComplaints(env.Complaints)
	for _, c := range a.complaints {
		a.complaintBytes += len(c.about) + 1
	}
	a.runSource(command, context{last: true})
	if a.jump = noJump; a.onExit != "" {
		a.runSource(a.onExit, context{})
	}
	if a.tooDeep {
		return Effects{}, ErrTooDeep
	}
	a.effects.Changes = a.ledger.net()
	return a.effects, nil
}
