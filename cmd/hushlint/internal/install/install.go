// Package install adds hushlint's own hooks to a settings file, and removes them.
package install

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	"github.com/tailscale/hujson"
	"mvdan.cc/sh/v3/syntax"

	"hushlint/cmd/hushlint/internal/atomicfile"
	"hushlint/ingest/settings"
	"hushlint/ingest/settings/jsontree"
)

type handlerJSON struct {
	Type      string   `json:"type"`
	Command   string   `json:"command"`
	Args      []string `json:"args,omitempty"`
	Timeout   int      `json:"timeout"`
	OnFailure string   `json:"onFailure,omitempty"`
}

type groupJSON struct {
	Matcher string        `json:"matcher,omitempty"`
	Hooks   []handlerJSON `json:"hooks"`
}

func (h Hook) group(command string, args []string) groupJSON {
	handler := handlerJSON{Type: "command", Command: command, Args: args, Timeout: h.Timeout}
	if h.FailsClosed {
		handler.OnFailure = "block"
	}
	return groupJSON{h.Matcher, []handlerJSON{handler}}
}

// An Editor adds hooks to one settings file and removes them, leaving every other byte as it was.
type Editor struct {
	doc     *jsontree.Document
	path    string
	program string

	// ShellOnly is for a client that knows no "args".
	ShellOnly bool
}

// Edit opens a settings file, which need not exist, on behalf of the hushlint at program.
func Edit(path, program string) (*Editor, error) {
	data, err := settings.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	doc, invalid := jsontree.Parse(path, data)
	if invalid != nil {
		return nil, fmt.Errorf("%s:%d: %s; repair the file and run this again (nothing was changed)", path, invalid.Line, invalid.Cause)
	}
	return &Editor{doc: doc, path: path, program: filepath.ToSlash(program)}, nil
}

// Add installs a hook, or points one that is already there at this program. It reports whether anything changed.
func (e *Editor) Add(hook Hook) (changed bool, err error) {
	if hook.AlsoAtStop {
		if changed, err = e.Add(hook.atStop()); err != nil {
			return false, err
		}
	}
	quoted, command, args, err := e.invocation(hook)
	if err != nil {
		return false, err
	}
	installed := e.handlers(hook)
	if len(installed) == 0 {
		return true, appendAt(e.doc, []string{"hooks", string(hook.Event)}, hook.group(command, args))
	}
	for _, handler := range installed {
		old, call := handler.Get("command"), settings.FindOwnCall(handler, e.program)
		prefix, rest := old.Text()[:call.Start], old.Text()[call.End:]
		want := prefix + quoted + rest
		switch {
		case call.Start == call.End:
			continue
		case handler.Get("args").Exists():
			want = e.program
		case args != nil && prefix == "" && rest == " hook "+hook.Command:
			want = command
			addTexts(handler, "args", args)
		}
		if old.Text() != want {
			handler.Get("command").Value.Value, changed = hujson.String(want), true
		}
	}
	return changed, nil
}

// AddTools gives a hook one more entry, for tools in whose names * stands for anything.
func (e *Editor) AddTools(hook Hook, tools []string) error {
	_, command, args, err := e.invocation(hook)
	if err != nil {
		return err
	}
	hook.Matcher = "^(" + strings.ReplaceAll(strings.Join(tools, "|"), "*", ".*") + ")$"
	return appendAt(e.doc, []string{"hooks", string(hook.Event)}, hook.group(command, args))
}

// invocation is the program as a shell needs it, and how an entry starts the hook.
func (e *Editor) invocation(hook Hook) (quoted, command string, args []string, err error) {
	quoted, err = syntax.Quote(e.program, syntax.LangBash)
	// No quoting suits both Bash and PowerShell, so a path that needs some is started with no shell.
	if strings.ContainsFunc(e.program, needsQuotes) && !e.ShellOnly && (runtime.GOOS == "windows" || failsHarmlessly(e.program)) {
		return quoted, e.program, []string{"hook", hook.Command}, err
	}
	return quoted, quoted + " hook " + hook.Command, nil, err
}

// failsHarmlessly reports that a client too old for "args", which gives the bare path to a shell, would only find no such program.
// With no space it would start an audit, and a bracket or a quote is a syntax error, whose exit 2 blocks the call.
func failsHarmlessly(program string) bool {
	return strings.Contains(program, " ") && !strings.ContainsFunc(strings.ReplaceAll(program, " ", ""), needsQuotes)
}

func needsQuotes(r rune) bool {
	return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("/._-:+", r)
}

// Remove takes a hook out, with the containers that this leaves empty. It reports whether the hook was there.
func (e *Editor) Remove(hook Hook) bool {
	atStop := hook.AlsoAtStop && e.Remove(hook.atStop())
	if len(e.handlers(hook)) == 0 {
		return atStop
	}
	events := e.doc.Top().Get("hooks")
	groups := events.Get(string(hook.Event))
	emptied := remove(groups, func(group jsontree.Node) bool {
		return remove(group.Get("hooks"), func(handler jsontree.Node) bool { return e.runs(handler, hook) })
	})
	if emptied && remove(events, same(groups)) {
		remove(e.doc.Top(), same(events))
	}
	return true
}

// Has reports whether the hook is in the file.
func (e *Editor) Has(hook Hook) bool { return len(e.handlers(hook)) > 0 }

func (e *Editor) handlers(hook Hook) (own []jsontree.Node) {
	for _, group := range e.doc.Top().Get("hooks", string(hook.Event)).Items() {
		for _, handler := range group.Get("hooks").Items() {
			if e.runs(handler, hook) {
				own = append(own, handler)
			}
		}
	}
	return own
}

// runs reports whether a handler runs the hook and nothing else.
func (e *Editor) runs(handler jsontree.Node, hook Hook) bool {
	return settings.FindOwnCall(handler, e.program).Subcommand == hook.Command
}

// Content is the file as it would be saved.
func (e *Editor) Content() []byte { return e.doc.Bytes() }

// Save replaces the file, whole or not at all, keeping its owner, its mode and any symlink to it.
func (e *Editor) Save() error {
	mode := fs.FileMode(0o600) // settings can hold keys
	old, err := os.Stat(e.path)
	if err == nil {
		mode = old.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(e.path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(e.path, mode, func(w io.Writer) error {
		if file, ok := w.(*os.File); ok && old != nil {
			if err := keepOwner(file, old); err != nil {
				return err
			}
		}
		_, err := w.Write(e.Content())
		return err
	})
}
