package install

import (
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
	return &Editor{doc: doc, path: "settings.json", program: program}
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
						"command": "/opt/my tools/hushlint",
						"args": [
							"hook",
							"pre-tool-use"
						],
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
		for _, hook := range []Hook{stop, editGuard} {
			first, err := e.Add(hook)
			must(t, err)
			if second, _ := e.Add(hook); !first || second {
				t.Errorf("%q: adding %s changed the file: %v, then %v", content, hook.Name, first, second)
			}
		}
		e = editorOf(string(e.Content()))
		if !e.Remove(stop) || !e.Remove(editGuard) || e.Remove(stop) || string(e.Content()) != content {
			t.Errorf("%q became %q", content, e.Content())
		}
	}
}

func TestAddRepointsAMovedProgramAndKeepsTheRest(t *testing.T) {
	for old, want := range map[string]string{
		`"/old/hushlint hook stop --config x.toml"`:       `"'/opt/my tools/hushlint' hook stop --config x.toml"`,
		`"TZ=UTC nice -n 5 /old/hushlint hook stop"`:      `"TZ=UTC nice -n 5 '/opt/my tools/hushlint' hook stop"`,
		`"source ~/.env && \"$HOME/hushlint\" hook stop"`: `"source ~/.env && '/opt/my tools/hushlint' hook stop"`,
		`"'/old place/hushlint' hook stop"`:               `"/opt/my tools/hushlint", "args": ["hook","stop"]`,
		`"/old/hushlint", "args": ["hook", "stop", "-x"]`: `"/opt/my tools/hushlint", "args": ["hook", "stop", "-x"]`,
		`"npx -y hushlint@1 hook stop"`:                   `"npx -y hushlint@1 hook stop"`,
	} {
		e := editorOf(hookFile("Stop", "", `"command": `+old))
		changed, err := e.Add(stop)
		if changed != (old != want) || err != nil || string(e.Content()) != hookFile("Stop", "", `"command": `+want) {
			t.Errorf("%s became %s, %v", old, e.Content(), err)
		}
	}
}

func TestAPathGoesThroughAShellIfItCan(t *testing.T) {
	plain, forOldClient := editorOf("{}"), editorOf("{}")
	plain.program, forOldClient.ShellOnly = "C:/Users/田中/hushlint.exe", true
	for e, want := range map[*Editor]string{plain: `"C:/Users/田中/hushlint.exe hook stop"`, forOldClient: `"'/opt/my tools/hushlint' hook stop"`} {
		if _, err := e.Add(stop); err != nil || !strings.Contains(string(e.Content()), want) {
			t.Errorf("got %s, %v", e.Content(), err)
		}
	}
}

func TestAFileInUTF16StaysSo(t *testing.T) {
	const content = "\xff\xfe{\x00}\x00"
	e := editorOf(content)
	_, err := e.Add(stop)
	if e = editorOf(string(e.Content())); err != nil || !e.Remove(stop) || string(e.Content()) != content {
		t.Errorf("got %q, %v", e.Content(), err)
	}
}

func TestOnlyAPackageRunnersCacheIsTemporary(t *testing.T) {
	for path, want := range map[string]bool{
		"/home/a/.npm/_npx/0f3c/node_modules/hushlint-linux-x64/hushlint":     true,
		"/home/a/.cache/pnpm/dlx/0f/node_modules/hushlint-linux-x64/hushlint": true,
		"/tmp/bunx-1000-hushlint@latest/node_modules/hushlint/hushlint":       true,
		"/usr/lib/node_modules/hushlint-linux-x64/hushlint":                   false,
		"/home/dlx/bin/hushlint": false,
	} {
		if inRunnerCache(path) != want {
			t.Errorf("%s: want %v", path, want)
		}
	}
}

func TestRemoveKeepsOtherHandlersOfTheGroup(t *testing.T) {
	e := editorOf(hookFile("Stop", "", `"command": "mine"} , {"type": "command", "command": "hushlint", "args": ["hook", "stop"]`))
	if want := hookFile("Stop", "", `"command": "mine"`); !e.Remove(stop) || string(e.Content()) != want {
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
		if _, err := e.Add(stop); err != nil {
			return
		}
		added := e.Content()
		if e = editorOf(string(added)); e == nil || !e.Remove(stop) || editorOf(string(e.Content())) == nil {
			t.Errorf("%q became %q", content, added)
		}
	})
}

func TestArgsAreUsedOnlyWhereAnOldClientFailsHarmlessly(t *testing.T) {
	for program, want := range map[string]bool{"/my tools/hushlint": true, "/tools (1)/hushlint": false, "/node/@acme/hushlint": false} {
		if failsHarmlessly(program) != want {
			t.Errorf("%s: want %v", program, want)
		}
	}
}
