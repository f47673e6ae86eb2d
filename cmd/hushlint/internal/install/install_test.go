package install

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"hushlint/ingest/settings/jsontree"
)

const program = "/opt/my tools/hushlint"

var stop, editGuard = Hooks[0], Hooks[1]

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func hookFile(event, matcher, fields string) string {
	return fmt.Sprintf(`{"hooks": {%q: [{"matcher": %q, "hooks": [{"type": "command", %s}]}]}}`, event, matcher, fields)
}

func editorOf(content string) *Editor {
	doc, err := jsontree.Parse("settings.json", []byte(content))
	if err != nil {
		return nil
	}
	return &Editor{doc, "settings.json", program}
}

func TestAddWritesInTheFilesOwnLayout(t *testing.T) {
	e := editorOf("{\r\n\t\"z\": 1.0,\r\n\t\"a\": [1,2]\r\n}\r\n")
	_, err := e.Add(editGuard)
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
	if got := string(e.doc.Bytes()); got != strings.ReplaceAll(want, "\n", "\r\n") {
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
		for _, hook := range []Hook{stop, editGuard} {
			first, err := e.Add(hook)
			must(t, err)
			if second, _ := e.Add(hook); !first || second {
				t.Errorf("%q: adding %s changed the file: %v, then %v", content, hook.Name, first, second)
			}
		}
		e = editorOf(string(e.doc.Bytes()))
		if !e.Remove(stop) || !e.Remove(editGuard) || e.Remove(stop) || string(e.doc.Bytes()) != content {
			t.Errorf("%q became %q", content, e.doc.Bytes())
		}
	}
}

func TestAddRepointsAMovedProgramAndKeepsItsFlags(t *testing.T) {
	e := editorOf(hookFile("Stop", "", `"command": "/old/hushlint hook stop --config x.toml"`))
	changed, err := e.Add(stop)
	if want := hookFile("Stop", "", `"command": "'/opt/my tools/hushlint' hook stop --config x.toml"`); !changed || err != nil || string(e.doc.Bytes()) != want {
		t.Errorf("got %s, %v", e.doc.Bytes(), err)
	}
}

func TestRemoveKeepsOtherHandlersOfTheGroup(t *testing.T) {
	e := editorOf(hookFile("Stop", "", `"command": "mine"} , {"type": "command", "command": "hushlint", "args": ["hook", "stop"]`))
	if want := hookFile("Stop", "", `"command": "mine"`); !e.Remove(stop) || string(e.doc.Bytes()) != want {
		t.Errorf("got %s", e.doc.Bytes())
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
		if _, err := e.Add(stop); err != nil {
			return
		}
		added := e.doc.Bytes()
		if e = editorOf(string(added)); e == nil || !e.Remove(stop) || !json.Valid([]byte(strings.TrimPrefix(string(e.doc.Bytes()), "\ufeff"))) {
			t.Errorf("%q became %q", content, added)
		}
	})
}
