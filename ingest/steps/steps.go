// Package steps says what a Bash command is for: to test, to build, to commit, to push, or only to look.
// It also reads what the command printed: whether each step passed, and what git said. It runs nothing.
package steps

import (
	"path"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// Kind is a set of purposes. A program that only looks, such as grep or git status, has none.
type Kind uint8

// The members of a Kind.
const (
	Test Kind = 1 << iota
	Build
	Lint
	Stage
	Commit
	Push
	Other // anything else, which may have done any of these
)

// Steps sums up the programs of one command.
type Steps struct {
	All      Kind
	Last     Kind // of the program whose exit status is the command's, if that far was reached
	Muted    Kind // of the programs that were told to be quiet, or whose output went to a pipe or a file
	Repeated Kind // of more than one program
}

// Parsing recurses, so a command that is long, or could nest deeply, is not parsed.
const (
	maxBytes    = 32 << 10
	maxBrackets = 500
)

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// Of reads a command. One that cannot be read is [Other].
func Of(command string) (s Steps) {
	unread := Steps{All: Other, Last: Other}
	if command == "" || len(command) > maxBytes || strings.Count(command, "(")+strings.Count(command, "{") > maxBrackets {
		return unread
	}
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	file, err := parser.Parse(strings.NewReader(command), "")
	if err != nil {
		return unread
	}
	s.add(file, false)
	return s
}

func (s *Steps) add(root syntax.Node, muted bool) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Stmt:
			if n.Cmd != nil {
				s.add(n.Cmd, muted || n.Background || slices.ContainsFunc(n.Redirs, isToFile))
			}
			if n.Negated || n.Background {
				s.Last = 0
			}
			return false
		case *syntax.BinaryCmd:
			s.add(n.X, muted || n.Op == syntax.Pipe || n.Op == syntax.PipeAll)
			s.add(n.Y, muted)
			return false
		case *syntax.CallExpr:
			s.addCall(n, muted)
			return false
		case *syntax.TestClause:
			s.Last = 0
		}
		return true
	})
}

func isToFile(r *syntax.Redirect) bool {
	return r.Op == syntax.RdrOut || r.Op == syntax.AppOut || r.Op == syntax.RdrAll || r.Op == syntax.AppAll
}

func (s *Steps) addCall(call *syntax.CallExpr, muted bool) {
	for _, assign := range call.Assigns {
		s.add(assign, true)
	}
	words := make([]string, len(call.Args))
	for i, arg := range call.Args {
		s.add(arg, true) // its substitutions
		words[i] = arg.Lit()
	}
	s.Last = kindOf(words)
	s.Repeated |= s.All & s.Last
	s.All |= s.Last
	if muted || slices.ContainsFunc(words, isQuiet) {
		s.Muted |= s.Last
	}
}

func isQuiet(word string) bool {
	return word == "--quiet" || strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--") && strings.Contains(word, "q")
}

func kindOf(words []string) Kind {
	if len(words) == 0 {
		return 0
	}
	switch name, args := path.Base(words[0]), words[1:]; name {
	case "cd", "pwd", "echo", "printf", "true", "sleep", "set", "source", "ls", "tree", "find", "cat", "head", "tail", "tee", "wc",
		"grep", "rg", "sed", "awk", "cut", "sort", "uniq", "tr", "jq", "diff", "which", "test", "[":
		return 0
	case "git":
		return gitKind(args)
	case "pytest", "unittest", "jest", "vitest", "mocha", "rspec", "phpunit", "ctest", "tox", "gotestsum":
		return Test
	case "tsc":
		if slices.Contains(args, "--noEmit") {
			return Lint
		}
		return Build
	case "eslint", "biome", "ruff", "mypy", "pyright", "golangci-lint":
		return Lint
	case "time", "timeout", "env", "npx", "bunx", "uv", "uvx", "poetry", "bundle", "python", "python3":
		// These run another program, which is the first word that is no option, setting or duration.
		if i := slices.IndexFunc(args, namesProgram); i >= 0 {
			return kindOf(args[i:])
		}
	case "npm", "pnpm", "yarn", "bun", "deno", "turbo", "nx", "go", "cargo", "dotnet", "swift", "mix", "mvn", "mvnw", "gradle", "gradlew",
		"make", "just", "task", "mise", "rake", "playwright", "vite", "next":
		return taskKind(name, args)
	}
	return Other
}

func namesProgram(word string) bool {
	return word == "" || word != "run" && word != "exec" && word[0] != '-' && word[0]-'0' >= 10 && !strings.Contains(word, "=")
}

// taskKind goes by the first word that names a known task, such as "build" or "test:unit".
func taskKind(runner string, args []string) Kind {
	for _, arg := range args {
		switch task, _, _ := strings.Cut(strings.Replace(arg, "-", ":", 1), ":"); task {
		case "test", "tests", "nextest", "vitest", "jest":
			return Test
		case "build", "compile", "assemble":
			return Build
		case "lint", "typecheck", "vet", "clippy":
			return Lint
		case "install", "add", "remove":
			return Other
		}
	}
	if runner == "make" && len(args) == 0 {
		return Build
	}
	return Other
}

func gitKind(args []string) Kind {
	for len(args) > 1 && (args[0] == "-C" || args[0] == "-c") {
		args = args[2:]
	}
	verb := slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if verb < 0 || slices.Contains(args, "--dry-run") {
		return 0
	}
	switch args[verb] {
	case "status", "diff", "log", "show", "blame", "grep", "ls-files", "rev-parse":
		return 0
	case "add":
		return Stage
	case "commit":
		return Commit
	case "push":
		if !slices.ContainsFunc(args[verb+1:], pushesNoWork) {
			return Push
		}
	}
	return Other
}

// pushesNoWork knows the arguments of a push that deletes a branch or sends a tag. Its failure says nothing of the commits.
func pushesNoWork(arg string) bool {
	version := strings.TrimPrefix(arg, "v")
	return arg == "--delete" || arg == "-d" || arg == "--tags" || arg == "tag" || strings.Contains(arg, "refs/tags/") ||
		version != "" && isCount(version[:1]) && (version != arg || strings.Contains(arg, "."))
}
