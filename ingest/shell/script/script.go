// Package script finds what a short Python or JavaScript program does to files.
//
// It groups the program's tokens by their brackets, and follows constants through variables, loops and calls.
// Where a condition is not constant, both branches are followed. Every step is taken to succeed,
// so exception handlers are not. Nor are classes, regular expressions and arithmetic: a path
// that comes of them holds Unknown. Nothing is run.
package script

// Unknown stands, within a string, for text that the program does not show.
const Unknown = "\x1a"

// Language is the language of a program.
type Language uint8

// The values of Language.
const (
	Python Language = iota
	JavaScript
)

// Host is told what a program does, and answers for the world around it.
// Paths are as the program spells them, and may hold Unknown or wildcards.
type Host interface {
	Read(path string) (text string)
	Write(path string)
	Modify(path string)
	Remove(path string, recursive bool)
	MakeDir(path string)
	Chdir(path string)
	// Run reports that another program is started, in dir if that is not empty.
	Run(dir string, argv ...string)
	// Opaque reports code that could not be followed.
	Opaque()

	Abs(path string) string
	Getenv(name string) (value string, ok bool)
	TempName(dir string) string
	// Spend pays for work, roughly in bytes, and reports whether more is allowed.
	Spend(cost int) bool
}

const (
	maxDepth  = 200 // bounds the recursion of both the lexer and the interpreter
	tokenCost = 16  // the price of reading a token, or of following a step
)

// Follow reports to host what the program would do. Argv is the program's own view of its arguments.
func Follow(lang Language, program string, argv []string, host Host) {
	lexer := lexer{lang: lang, host: host, rest: program}
	in := interpreter{lang: lang, host: host, argv: argv, frame: newFrame(nil)}
	in.run(lexer.read(true))
}
