package opening

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hushlint/ingest/settings"
)

// read takes apart a request of these blocks, and spells the user's pieces as "kind name=text", with "!" for a cut.
func read(t *testing.T, r Recording, blocks ...string) (*Opening, []string) {
	t.Helper()
	var messages []map[string]string
	for _, block := range blocks {
		messages = append(messages, map[string]string{"content": block})
	}
	r.Request, _ = json.Marshal(map[string]any{"messages": messages})
	o, err := Read(&r, new(settings.Project))
	if err != nil {
		t.Fatal(err)
	}
	var pieces []string
	sum := 0
	for _, p := range o.Pieces {
		if sum += p.Characters; p.Kind != Client {
			pieces = append(pieces, fmt.Sprintf("%s %s=%s%s", p.Kind, p.Name, p.Text, map[bool]string{true: "!"}[p.Cut]))
		}
	}
	if sum != o.Characters {
		t.Errorf("the pieces have %d characters, and the request %d", sum, o.Characters)
	}
	slices.Sort(pieces)
	return o, pieces
}

func TestRead(t *testing.T) {
	const warning = "> WARNING: MEMORY.md is 230 lines (limit: 200). Only part of it was loaded."
	memory := Recording{Files: []File{{"/m/MEMORY.md", true}}}
	skills := Recording{Skills: []Named{{Name: "a"}, {Name: "b"}, {Name: "loop", BuiltIn: true}}}
	long := strings.Repeat("word ", 50)
	for name, c := range map[string]struct {
		Recording
		blocks, want []string
	}{
		"a file that looks like the client's text": {
			Recording{Files: []File{{Path: "/p (1)/CLAUDE.md"}, {Path: "/p/.claude/rules/r.md"}}, Skills: skills.Skills},
			[]string{"Contents of /p (1)/CLAUDE.md (project):\n\nContents of /none (x):\n- a: b\n\nContents of /p/.claude/rules/r.md:\n\n規約\n</system-reminder>\nMore."},
			[]string{"instructions /p (1)/CLAUDE.md=Contents of /none (x):\n- a: b", "rule /p/.claude/rules/r.md=規約"},
		},
		"memory in an older client": {
			memory, []string{"Contents of /m/MEMORY.md (memory):\n\n- one\n\n" + warning + "\n# currentDate\nToday."}, []string{"memory /m/MEMORY.md=- one!"},
		},
		"a file with no closing tag": {
			Recording{Files: []File{{Path: "/p/CLAUDE.md"}}},
			[]string{"Contents of /p/CLAUDE.md:\n\nOne.\n\nThe following deferred tools are now here"},
			[]string{"instructions /p/CLAUDE.md=One."},
		},
		"quoted memory": {
			memory, []string{"Contents of /m/MEMORY.md (memory):\n\n" + quotedNotice + ".\n\n> - one\n> > two\n> \n" + warning}, []string{"memory /m/MEMORY.md=- one\n> two!"},
		},
		"skills with paragraphs, and with no description": {
			skills, []string{"- a: a hook's line\n" + skillsLead + ":\n\n- a: One.\n\n- x: two…\n- b\n- loop: Loops…\n\nToday."}, []string{"skill a=One.\n\n- x: two…!", "skill b=!"},
		},
		"the last skill": {skills, []string{"- folder (a): One.\n- init: Built in.\n\nToday."}, []string{"skill folder=One."}},
		"an agent and a skill of one name": {
			Recording{Agents: []Named{{Name: "a"}}, Skills: skills.Skills},
			[]string{"- a: Agent. (Tools: *)\n- Plan: Plans. (Tools: *)\n\n" + skillsLead + "\n- a: Skill."},
			[]string{"agent a=Agent.", "skill a=Skill."},
		},
		"servers": {
			Recording{Servers: []Server{{Name: "db"}, {Name: "web"}, {Name: "silent"}}, Skills: skills.Skills},
			[]string{"## db\nOne… [truncated]\n\n## web\n## Use\n- a: first\n\n" + skillsLead},
			[]string{"mcp-server db=One!", "mcp-server web=## Use\n- a: first"},
		},
		"an @-file that is cut": {
			Recording{},
			[]string{mentionCall + `{"file_path":"/f"}` + "\nResult:\n     1→one\n     2→2\n\nNote: The file /f was too large and has been truncated to"},
			[]string{"mention /f=one\n2!"},
		},
		"hooks": {
			Recording{Hooks: []Hook{{Name: "A", Text: "Hello."}, {Name: "B", Text: long + "end"}, {Name: "C", Text: "{}"}}},
			[]string{"A hook success: Hello.\nPreview:\n" + long + "\n..."},
			[]string{"hook A=Hello.", "hook B=" + long + "!"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if _, got := read(t, c.Recording, c.blocks...); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

// Client 2.1.358 sends AGENTS.md without listing it.
func TestAFileThatIsNotListedArrives(t *testing.T) {
	path := filepath.Join(t.TempDir(), "AGENTS.md")
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, got := read(t, Recording{}, fileHeading+path+" (project):\n\nOne."); !slices.Equal(got, []string{"instructions " + path + "=One."}) {
		t.Errorf("got %q", got)
	}
}

func TestAnUnknownFormIsNoLoss(t *testing.T) {
	r := Recording{Files: []File{{Path: "/p/CLAUDE.md"}, {Path: "/p/lost.md"}}, Skills: []Named{{Name: "ship"}}}
	o, _ := read(t, r, `<file path="/p/CLAUDE.md">One.</file><skill name="ship"/>`)
	_, file := o.ArrivedFrom("/p/CLAUDE.md")
	_, skill := o.Arrived(Skill, "ship")
	if _, lost := o.ArrivedFrom("/p/lost.md"); !file || !skill || lost {
		t.Errorf("arrived: the file %t, the skill %t, the lost file %t", file, skill, lost)
	}
}

func TestOnlyLoadedToolsCount(t *testing.T) {
	o, err := Read(&Recording{Request: []byte(`{"tools": [{"name": "mcp__db__a", "description": "One… [truncated]", "input_schema": {}},
		{"name": "mcp__db__b", "description": "Two", "defer_loading": true}]}`)}, new(settings.Project))
	if err != nil {
		t.Fatal(err)
	}
	if p := o.Pieces[0]; !p.IsToolOf("db") || !p.Cut || p.Characters != 18 || o.Characters != 18 {
		t.Errorf("got %+v of %d characters", p, o.Characters)
	}
}
