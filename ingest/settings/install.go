package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/tailscale/hujson"
	"mvdan.cc/sh/v3/syntax"
)

// A Gate is one of hushlint's own hooks, by the name of its subcommand.
type Gate string

// The gates.
const (
	StopGate  Gate = "stop"
	EditGuard Gate = "pre-tool-use"
)

func (g Gate) event() Event {
	if g == EditGuard {
		return PreToolUse
	}
	return Stop
}

type handlerJSON struct {
	Type      string `json:"type"`
	Command   string `json:"command"`
	Timeout   int    `json:"timeout"`
	OnFailure string `json:"onFailure,omitempty"`
}

type groupJSON struct {
	Matcher string        `json:"matcher,omitempty"`
	Hooks   []handlerJSON `json:"hooks"`
}

func (g Gate) group(command string) groupJSON {
	// The default of ten minutes would leave a session hanging on a stalled disk.
	handler := handlerJSON{Type: "command", Command: command, Timeout: 30}
	if g == EditGuard {
		handler.OnFailure = "block"
		return groupJSON{"Bash", []handlerJSON{handler}}
	}
	return groupJSON{Hooks: []handlerJSON{handler}}
}

// Executable is the path by which hooks can start this program from any folder, now and later.
func Executable() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	// "go run" builds under go-build<digits>, or runs from the build cache, where folders are named <hash>-d.
	folder := filepath.Base(filepath.Dir(self))
	if folder == "exe" && strings.Contains(self, "go-build") || len(folder) == 64+len("-d") && strings.HasSuffix(folder, "-d") {
		return "", errors.New(`this is a temporary binary from "go run", and a hook that points at it would break; run "go install ./cmd/hushlint", then "hushlint hook install"`)
	}
	// A package manager's link outlives the versioned file behind it.
	if started, err := exec.LookPath(os.Args[0]); err == nil {
		if started, err = filepath.Abs(started); err == nil && realPath(started) == realPath(self) {
			return started, nil
		}
	}
	return self, nil
}

// An Editor adds gates to one settings file and removes them, leaving every other byte as it was.
type Editor struct {
	doc     *document
	program string
}

// Edit opens a settings file, which need not exist, on behalf of the hushlint at program.
func Edit(path, program string) (*Editor, error) {
	data, err := readFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	doc, invalid := parseDocument(path, data)
	if invalid != nil {
		return nil, fmt.Errorf("%s:%d: %s; repair the file and run this again (nothing was changed)", path, invalid.line, invalid.cause)
	}
	return &Editor{doc, filepath.ToSlash(program)}, nil
}

// Add installs a gate, or points one that is already there at this program. It reports whether anything changed.
func (e *Editor) Add(gate Gate) (changed bool, err error) {
	program, err := syntax.Quote(e.program, syntax.LangBash)
	if err != nil {
		return false, err
	}
	command := program + " hook " + string(gate)
	installed := e.handlers(gate)
	if len(installed) == 0 {
		return true, e.doc.appendAt([]string{"hooks", string(gate.event())}, gate.group(command))
	}
	for _, handler := range installed {
		old := handler.get("command")
		want := e.program
		if _, flags, inShellForm := strings.Cut(old.text(), " hook "+string(gate)); inShellForm {
			want = command + flags
		}
		if old.text() != want {
			old.value.Value, changed = hujson.String(want), true
		}
	}
	return changed, nil
}

// Remove takes a gate out, with the containers that this leaves empty. It reports whether the gate was there.
func (e *Editor) Remove(gate Gate) bool {
	if len(e.handlers(gate)) == 0 {
		return false
	}
	events := e.doc.top().get("hooks")
	groups := events.get(string(gate.event()))
	emptied := groups.remove(func(group node) bool {
		return group.get("hooks").remove(func(handler node) bool { return ownGate(handler, e.program) == gate })
	})
	if emptied && events.remove(groups.same) {
		e.doc.top().remove(events.same)
	}
	return true
}

func (e *Editor) handlers(gate Gate) (own []node) {
	for _, group := range e.doc.top().get("hooks", string(gate.event())).items() {
		for _, handler := range group.get("hooks").items() {
			if ownGate(handler, e.program) == gate {
				own = append(own, handler)
			}
		}
	}
	return own
}

// ownGate returns the gate that a handler runs, if it runs hushlint and nothing else. The program may have another name.
func ownGate(handler node, program string) Gate {
	words := append([]string{handler.get("command").text()}, handler.get("args").texts()...)
	if !handler.get("args").exists() {
		calls, _ := Places{}.shellCalls(words[0])
		if len(calls) != 1 {
			return ""
		}
		words = calls[0]
	}
	if len(words) < 3 || words[1] != "hook" || words[0] != program && !strings.HasPrefix(path.Base(words[0]), "hushlint") {
		return ""
	}
	return Gate(words[2])
}

// Content is the file as it would be saved.
func (e *Editor) Content() []byte { return e.doc.bytes() }
