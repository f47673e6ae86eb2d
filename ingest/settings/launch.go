package settings

import (
	"bytes"
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hushlint/ingest/disk"
)

// unknown stands in a word for what only a run can show. No path holds it.
const unknown = "\x00"

// A launch follows what a hook or a server starts, as far as its text shows, and notes what would fail.
type launch struct {
	*Project
	variables    map[string]string // those that the client or the command itself sets
	followsModel bool              // it starts in the folder that the model last changed to
	guards       bool              // it runs before a call, and may refuse it
	start        site

	tested  map[string]bool // the words of every test so far
	scripts []script
	flaws   []Flaw
	doubts  []Flaw
	unsure  bool // a variable or a substitution hides what the command itself runs
	opaque  bool // from here on, any name may be a function or lie on another PATH
}

// A site is the circumstances in which a command runs.
type site struct {
	Position
	dir         string
	anchored    bool // it has changed to a folder that does not depend on where it started
	inScript    bool
	uncertain   bool // it runs only sometimes, or its failure is expected
	needed      bool // its output is, whether or not its failure is expected
	replaceable bool // another program stands by for it
	hidden      bool // its exit code is not the hook's
}

// A script is a file that is run.
type script struct {
	path         string
	source       []byte // nil for a compiled program
	hidden       bool
	hasArguments bool
}

func (p *Project) newLaunch(at Position, pluginRoot string) *launch {
	l := &launch{Project: p, start: site{Position: at, dir: p.Dir}, tested: map[string]bool{}}
	l.variables = map[string]string{"CLAUDE_PROJECT_DIR": p.Dir, "HOME": p.Home, "CLAUDE_CONFIG_DIR": p.Config, "IFS": " \t\n", "PWD": "."}
	if pluginRoot != "" {
		l.variables["CLAUDE_PLUGIN_ROOT"] = pluginRoot
	}
	return l
}

// lookUp returns a variable's value, and whether it has one.
func (l *launch) lookUp(name string) (string, bool) {
	if value, ok := l.variables[name]; ok {
		return value, true
	}
	if value := l.variable(name).Value; value != "" && !names("OLDPWD _").has(name) && name != "CLAUDE_PLUGIN_ROOT" {
		return value, true
	}
	return "", false
}

// unset stands in a word for a variable that has no value here. It may have one where the client runs.
func unset(name string) string { return unknown + name + unknown }

// neverSet returns the variable with which a path begins, if it has no value anywhere: it has a name that only the client would
// give, or it was meant to be the project's folder.
func (l *launch) neverSet(word string) (name string, found bool) {
	parts := strings.Split(word, unknown)
	if len(parts) != 3 || parts[0] != "" || !syntax.ValidName(parts[1]) || hookVariables.has(parts[1]) || strings.HasPrefix(parts[1], "CLAUDE_PLUGIN_OPTION_") {
		return "", false
	}
	return parts[1], strings.HasPrefix(parts[1], "CLAUDE_P") || disk.IsFile(filepath.Join(l.Dir, parts[2]))
}

// fillPlaceholders does for a hook with "args" what the client does. Any other "$" stays as it is.
func (l *launch) fillPlaceholders(words []string) []string {
	root, ok := l.variables["CLAUDE_PLUGIN_ROOT"]
	if !ok {
		root = unset("CLAUDE_PLUGIN_ROOT")
	}
	placeholders := strings.NewReplacer("${CLAUDE_PROJECT_DIR}", l.Dir, "${CLAUDE_PLUGIN_ROOT}", root, "${CLAUDE_", unknown, "${user_config.", unknown)
	for i := range words {
		words[i] = placeholders.Replace(words[i])
	}
	return words
}

// startDirectly follows a program that is started without a shell.
func (l *launch) startDirectly(words []string) { l.run(words, l.start) }

func (l *launch) note(at site, f Flaw) {
	f.Position = cmp.Or(f.Position, at.Position)
	list := &l.flaws
	if at.uncertain && (!at.needed || at.replaceable || f.Kind != MissingProgram) {
		list = &l.doubts
	}
	if !slices.ContainsFunc(*list, func(seen Flaw) bool { return seen.Kind == f.Kind && seen.Text == f.Text && seen.Path == f.Path }) {
		*list = append(*list, f)
	}
}

const (
	shells       names = "bash sh zsh dash"
	interpreters       = shells + " source . python node bun deno tsx ts-node ruby perl php pwsh uv"
	wrappers     names = "env exec nohup nice time timeout"
)

// run follows one simple command.
func (l *launch) run(words []string, at site) {
	words = unwrap(words)
	program := words[0]
	if strings.Contains(program, "/") || strings.Contains(program, unknown) || onWindows && strings.Contains(program, `\`) {
		l.runFile(words, at, "")
	} else {
		l.needProgram(program, at)
	}
	name := strings.TrimSuffix(path.Base(filepath.ToSlash(program)), ".exe")
	if !interpreters.has(name) && !strings.HasPrefix(name, "python3") {
		return
	}
	for i, word := range words[1:] {
		switch {
		case shells.has(name) && names("-c -lc -ec").has(word) && len(words) > i+2 && !at.inScript:
			l.opaque = l.opaque || word == "-lc" // a profile may add to PATH
			l.runShell(words[i+2], at)
		case isSwitch(name, word):
			continue
		case strings.HasPrefix(word, "-") || strings.Contains(word, ":") && !isAbsolute(word):
			// Code, a module, a URL, or an option whose value could pass for a script.
		case strings.ContainsAny(word, "./"+unknown):
			l.runFile(words[i+1:], at, name)
		}
		return
	}
}

// isSwitch reports whether a word before an interpreter's script is known to take no value and to run no code.
func isSwitch(interpreter, word string) bool {
	letters, isOption := strings.CutPrefix(word, "-")
	switch {
	case shells.has(interpreter):
		return word == "pipefail" || isOption && strings.Trim(letters, "eulxo") == ""
	case strings.HasPrefix(interpreter, "python"):
		return isOption && letters != "" && strings.Trim(letters, "BEIOSsuq") == ""
	}
	return names("run --script --quiet --no-warnings -NoProfile -File").has(word) || strings.HasPrefix(word, "--allow-")
}

// unwrap drops the programs that only start another, with their options.
func unwrap(words []string) []string {
	for len(words) > 1 && wrappers.has(path.Base(words[0])) {
		rest := words[1:]
		for len(rest) > 1 && (strings.IndexAny(rest[0], "-0123456789") == 0 || strings.Contains(rest[0], "=")) {
			if names("-u -s -C --signal").has(rest[0]) && len(rest) > 2 {
				rest = rest[1:]
			}
			rest = rest[1:]
		}
		words = rest
	}
	return words
}

const builtins names = ". : [ alias bg bind break builtin caller cd command compgen complete continue declare dirs disown echo enable eval exec " +
	"exit export false fg getopts hash history jobs kill let local logout mapfile popd printf pushd pwd read readarray readonly return set " +
	"shift shopt source test times trap true type typeset ulimit umask unalias unset wait"

func (l *launch) needProgram(name string, at site) {
	searched, _ := l.lookUp("PATH")
	// Git Bash brings programs that are on no PATH outside it.
	if onWindows || l.opaque || name == "" || builtins.has(name) || l.tested[name] || strings.Contains(searched, unknown) {
		return
	}
	if !findProgram(name, searched, at.dir) {
		l.note(at, Flaw{Kind: MissingProgram, Text: name})
	}
}

func findProgram(name, searched, dir string) bool {
	return slices.ContainsFunc(filepath.SplitList(searched), func(folder string) bool {
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(dir, folder)
		}
		info, err := os.Stat(filepath.Join(folder, name))
		return err == nil && !info.IsDir() && info.Mode()&0o111 != 0
	})
}

// runFile follows a file that is started directly, or given to an interpreter.
func (l *launch) runFile(words []string, at site, interpreter string) {
	word := words[0]
	expected := l.tested[word] || !at.inScript && len(l.tested) > 0 // a command that looks first knows that it may be absent
	file, ok := l.locate(word, at, expected)
	if !ok {
		return
	}
	if _, named := l.NamedAt[file]; !named {
		l.NamedAt[file] = at.Position
	}
	info, err := os.Stat(file)
	switch {
	case err != nil && (expected || os.IsPermission(err) || disk.IsFile(file+".js") || disk.IsFile(file+".exe")): // Node and Windows add an ending
	case err != nil && strings.HasPrefix(l.Dir, file+" "):
		l.note(at, Flaw{Kind: UnquotedFolder})
	case err != nil:
		l.note(at, Flaw{Kind: MissingScript, Path: file})
	default:
		if interpreter == "" && !onWindows && !expected && (info.Mode()&0o111 == 0 || info.IsDir()) {
			l.note(at, Flaw{Kind: NotExecutable, Path: file})
		}
		if l.followsModel && !isAbsolute(word) && !at.anchored && !at.inScript {
			l.note(at, Flaw{Kind: RelativePath, Text: word})
		}
		const longestSource = 1 << 20 // anything larger is a compiled or bundled program
		if info.Size() <= longestSource {
			l.readScript(file, at, interpreter, len(words) > 1)
		}
	}
}

// locate turns a word into a path, if that can be done without a run.
func (l *launch) locate(word string, at site, expected bool) (file string, ok bool) {
	switch name, neverSet := l.neverSet(word); {
	case neverSet && !expected && !at.inScript:
		l.note(at, Flaw{Kind: UnsetVariable, Text: name})
	case strings.HasPrefix(word, "~/") && !at.inScript: // a shell would have expanded it
		l.note(at, Flaw{Kind: UnexpandedTilde, Text: word})
	case strings.ContainsAny(word, unknown+"*") || !isAbsolute(word) && at.dir == unknown:
		l.unsure = l.unsure || !at.inScript
	case onWindows && strings.HasPrefix(nativePath(word), "/"): // one of Git Bash's own folders
	default:
		return l.resolve(at.dir, word), true
	}
	return "", false
}

func (l *launch) readScript(file string, at site, interpreter string, hasArguments bool) {
	const mostScripts = 20
	source, _ := ReadFile(file)
	if bytes.Contains(source, []byte{0}) || len(l.scripts) == mostScripts || slices.ContainsFunc(l.scripts, func(s script) bool { return s.path == file }) {
		return
	}
	l.scripts = append(l.scripts, script{file, source, at.hidden, hasArguments})
	at.Position, at.inScript = topOf(file), true
	first, _, _ := strings.Cut(string(source), "\n")
	shebang := strings.Fields(strings.TrimPrefix(first, "#!"))
	direct := interpreter == "" && strings.HasPrefix(first, "#!") && len(shebang) > 0
	if direct {
		interpreter = path.Base(unwrap(shebang)[0])
	}
	isShell := shells.has(interpreter) || interpreter == "source" || interpreter == "." || interpreter == "" && strings.HasSuffix(file, ".sh")
	if !onWindows && strings.HasSuffix(first, "\r") && (direct || shells.has(interpreter)) {
		l.note(at, Flaw{Kind: CarriageReturns, Path: file})
		return
	}
	if direct {
		if program := unwrap(shebang)[0]; !strings.Contains(program, "/") {
			l.needProgram(program, at)
		} else if !onWindows && !disk.IsFile(program) {
			l.note(at, Flaw{Kind: MissingProgram, Text: program})
		}
	}
	if isShell && interpreter != "zsh" {
		l.runShell(string(source), at)
	}
}
