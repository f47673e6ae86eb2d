// Package script finds what a short Python, JavaScript, Ruby or Perl program does to files.
//
// It parses leniently and follows constants through variables, loops and function calls.
// Where a condition is not constant, both branches are followed. Every step is taken to succeed,
// so exception handlers are not. Nothing is run.
package script

// Unknown stands, within a string, for text that the program does not show.
const Unknown = "\x1a"

// Language is the language of a program. Ruby and Perl are read only as far as they resemble JavaScript.
type Language uint8

// The values of Language.
const (
	Python Language = iota
	JavaScript
	Ruby
	Perl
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

// maxDepth bounds the recursion of both the parser and the evaluator.
const maxDepth = 200

// nodeCost is paid by the loops that build pieces of syntax or text without descending.
const nodeCost = 64

// Follow reports to host what the program would do. Argv is the program's own view of its arguments.
func Follow(lang Language, code string, argv []string, host Host) {
	globals := &frame{}
	in := interpreter{lang: lang, host: host, argv: argv, frame: globals}
	in.eval(parse(lang, code, host))
}
