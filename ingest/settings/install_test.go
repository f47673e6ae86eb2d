package settings

import (
	"encoding/json"
	"strings"
	"testing"
)

const program = "/opt/my tools/hushlint"

func editorOf(content string) *Editor {
	doc, err := parseDocument("settings.json", []byte(content))
	if err != nil {
		return nil
	}
	return &Editor{doc, program}
}

func TestAddWritesInTheFilesOwnLayout(t *testing.T) {
	e := editorOf("{\r\n\t\"z\": 1.0,\r\n\t\"a\": [1,2]\r\n}\r\n")
	_, err := e.Add(EditGuard)
	must(t, err)
	const want = `{
	"z": 1.0,
	"a": [1,2],
	"hooks": {
		"PreToolUse": [
			{
				"matcher": "Bash",
				"hooks": [
					{
						"type": "command",
						"command": "'/opt/my tools/hushlint' hook pre-tool-use",
						"timeout": 30,
						"onFailure": "block"
					}
				]
			}
		]
	}
}
`
	if got := string(e.Content()); got != strings.ReplaceAll(want, "\n", "\r\n") {
		t.Errorf("got\n%s", got)
	}
}

var settingsFiles = []string{
	"{}\n",
	`{"model":"opus"}`,
	"\ufeff{\n  \"日本\": \"\\u00e9<\"\n}",
	hookFile("Stop", "", `"command": "hushlint hook stop && notify"`),
	hookFile("PreToolUse", "Bash", `"command": "other hook pre-tool-use"`),
}

func TestRemoveUndoesAddToTheByte(t *testing.T) {
	for _, content := range settingsFiles {
		e := editorOf(content)
		for _, gate := range []Gate{StopGate, EditGuard} {
			first, err := e.Add(gate)
			must(t, err)
			if second, _ := e.Add(gate); !first || second {
				t.Errorf("%q: adding %s changed the file: %v, then %v", content, gate, first, second)
			}
		}
		e = editorOf(string(e.Content()))
		if !e.Remove(StopGate) || !e.Remove(EditGuard) || e.Remove(StopGate) || string(e.Content()) != content {
			t.Errorf("%q became %q", content, e.Content())
		}
	}
}

func TestAddRepointsAMovedProgramAndKeepsItsFlags(t *testing.T) {
	e := editorOf(hookFile("Stop", "", `"command": "/old/hushlint hook stop --config x.toml"`))
	changed, err := e.Add(StopGate)
	if want := hookFile("Stop", "", `"command": "'/opt/my tools/hushlint' hook stop --config x.toml"`); !changed || err != nil || string(e.Content()) != want {
		t.Errorf("got %s, %v", e.Content(), err)
	}
}

func TestRemoveKeepsOtherHandlersOfTheGroup(t *testing.T) {
	e := editorOf(hookFile("Stop", "", `"command": "mine"} , {"type": "command", "command": "hushlint", "args": ["hook", "stop"]`))
	if want := hookFile("Stop", "", `"command": "mine"`); !e.Remove(StopGate) || string(e.Content()) != want {
		t.Errorf("got %s", e.Content())
	}
}

func FuzzEditor(f *testing.F) {
	for _, content := range append(settingsFiles, `{"hooks": []}`, `{"hooks": {"Stop": [ ] }, "hooks": { } }`) {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		e := editorOf(content)
		if e == nil {
			return
		}
		if _, err := e.Add(StopGate); err != nil {
			return
		}
		added := e.Content()
		if e = editorOf(string(added)); e == nil || !e.Remove(StopGate) || !json.Valid([]byte(strings.TrimPrefix(string(e.Content()), byteOrderMark))) {
			t.Errorf("%q became %q", content, added)
		}
	})
}
