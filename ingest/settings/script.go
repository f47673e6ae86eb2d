package settings

import (
	"bytes"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// A Script is a file that a hook runs.
type Script struct {
	Path          string
	Missing       bool
	NotExecutable bool // it is run directly, and lacks the permission
	source        []byte
}

// unknown stands in a word for what only a run can show. No path holds it.
const unknown = "\x00"

// scriptsOfArgs finds the script of a hook that is started without a shell.
func (p *Project) scriptsOfArgs(words []string) (scripts []Script, complete bool) {
	placeholders := strings.NewReplacer("${CLAUDE_PROJECT_DIR}", p.Dir, "${", unknown)
	for i := range words {
		words[i] = placeholders.Replace(words[i])
	}
	return p.scriptsOfCall(p.Dir, words)
}

// scriptsOfShell finds the scripts in a command line. It is incomplete if a variable or a substitution hides one.
func (p *Project) scriptsOfShell(command string) (scripts []Script, complete bool) {
	calls, ok := p.shellCalls(command)
	dir, conditional, complete := p.Dir, false, ok
	for _, words := range calls {
		switch {
		case slices.Contains([]string{"test", "[", "command", "which", "type"}, words[0]):
			conditional = true
		case words[0] == "cd" && len(words) > 1:
			dir = p.resolve(dir, words[1])
		default:
			found, known := p.scriptsOfCall(dir, words)
			complete = complete && known
			// A command that looks before it runs a script expects that it may be absent.
			scripts = append(scripts, slices.DeleteFunc(found, func(s Script) bool { return conditional && (s.Missing || s.NotExecutable) })...)
		}
	}
	return scripts, complete
}

// longestCommand keeps the parser, which has no limit on nesting, within its stack.
const longestCommand = 64 << 10

func parseShell(source string) (*syntax.File, bool) {
	if len(source) > longestCommand {
		return nil, false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(source), "")
	return file, err == nil
}

// shellCalls returns the words of each simple command, in order. A [[ test ]] appears as "test".
func (p Places) shellCalls(command string) (calls [][]string, ok bool) {
	file, ok := parseShell(command)
	if !ok {
		return nil, false
	}
	syntax.Walk(file, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.TestClause:
			calls = append(calls, []string{"test"})
		case *syntax.CallExpr:
			if len(n.Args) > 0 {
				calls = append(calls, p.expandWords(n.Args))
			}
		}
		return true
	})
	return calls, true
}

func (p Places) expandWords(args []*syntax.Word) []string {
	config := &expand.Config{Env: expand.FuncEnviron(func(name string) string {
		switch name {
		case "CLAUDE_PROJECT_DIR", "PWD":
			return p.Dir
		case "HOME":
			return p.Home
		case "CLAUDE_CONFIG_DIR":
			return p.Config
		case "IFS":
			return ""
		}
		return unknown
	})}
	var words []string
	for _, arg := range args {
		if fields, err := expandWord(config, arg); err == nil && len(fields) > 0 {
			words = append(words, fields...)
		} else {
			words = append(words, unknown)
		}
	}
	return words
}

// expandWord expands only quotes and plain variables, so that nothing is run and the result stays small.
func expandWord(config *expand.Config, word *syntax.Word) ([]string, error) {
	plain := true
	syntax.Walk(word, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.ArithmExp, *syntax.ExtGlob:
			plain = false
		case *syntax.ParamExp:
			plain = plain && n.Param != nil && !n.Length && !n.Excl && n.Index == nil && n.Slice == nil && n.Repl == nil
		case *syntax.Lit:
			plain = plain && !strings.Contains(n.Value, "{")
		}
		return plain
	})
	if !plain {
		return nil, nil
	}
	return expand.Fields(config, word)
}

// scriptsOfCall returns the program, if it is given by path, and the script that it is told to interpret.
func (p *Project) scriptsOfCall(dir string, words []string) (scripts []Script, complete bool) {
	for len(words) > 1 && (path.Base(words[0]) == "env" || words[0] == "exec" || strings.Contains(words[0], "=")) {
		words = words[1:]
	}
	complete = !strings.Contains(words[0], unknown)
	add := func(word string, direct bool) {
		if file := p.resolve(dir, word); strings.ContainsAny(file, unknown+"*") {
			complete = false
		} else {
			scripts = append(scripts, inspectScript(file, direct))
		}
	}
	if strings.Contains(words[0], "/") {
		add(words[0], true)
	}
	if script := interpretedScript(words); script != "" {
		add(script, false)
	}
	return scripts, complete
}

// interpretedScript returns the file that an interpreter is to run, or nothing if it takes code, a module or a package.
func interpretedScript(words []string) string {
	const interpreters = "bash sh zsh dash source . python node bun deno tsx ts-node ruby perl php pwsh uv"
	program := path.Base(words[0])
	if !slices.Contains(strings.Fields(interpreters), program) && !strings.HasPrefix(program, "python3") {
		return ""
	}
	for _, word := range words[1:] {
		switch {
		case slices.Contains([]string{"run", "-u", "-x", "-l", "--script", "--quiet", "-NoProfile", "-File"}, word):
		case strings.HasPrefix(word, "-"):
			return "" // -c, -m, or an option whose value could pass for a script
		case strings.ContainsAny(word, "./"+unknown):
			return word
		default:
			return ""
		}
	}
	return ""
}

func inspectScript(file string, direct bool) Script {
	info, err := os.Stat(file)
	if err != nil {
		// Node and Windows add an extension by themselves.
		return Script{Path: file, Missing: !os.IsPermission(err) && !isFile(file+".js") && !isFile(file+".exe")}
	}
	script := Script{Path: file, NotExecutable: direct && runtime.GOOS != "windows" && (info.Mode()&0o111 == 0 || info.IsDir())}
	const longestSource = 1 << 20 // anything larger is a compiled or bundled program
	if info.Size() <= longestSource {
		if source, _ := ReadFile(file); !bytes.Contains(source, []byte{0}) {
			script.source = source
		}
	}
	return script
}
