package detectors

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"testing"

	"hushlint/ingest/ingesttest"
)

var endingDetectors = []*Detector{PromisedThenStopped, ClaimedEditMissing, needlessCheckIn, IdleWait, DoneWithOpenTasks}

// A labelledEnding is a line of endings.jsonl.
type labelledEnding struct {
	ID          string
	EarlierEdit bool `json:"earlier_edit"`
	Prompt      string
	Steps       []string
	Todos       []ingesttest.Status
	Text        string
	NextPrompt  string `json:"next_prompt"`
	Expect      []string
}

var endingSteps = map[string]func(*ingesttest.Session){
	"read":            func(s *ingesttest.Session) { s.Read("main.py") },
	"edit":            func(s *ingesttest.Session) { s.Edit("main.py") },
	"edit-failed":     func(s *ingesttest.Session) { failEdit(s, "main.py") },
	"bash-read":       func(s *ingesttest.Session) { s.Bash("grep -rn a src | head") },
	"bash-edit":       func(s *ingesttest.Session) { s.Bash("sed -i 's/a/b/' main.py") },
	"bash-background": func(s *ingesttest.Session) { s.Bash("make build", ingesttest.Background()) },
	"agent": func(s *ingesttest.Session) {
		agent := s.Agent("general-purpose", "Do the side task.")
		agent.Edit("side.py")
		agent.Report("Done.")
	},
}

func failEdit(s *ingesttest.Session, path string) {
	s.Edit(path, ingesttest.Fails("String to replace not found in file."))
}

func listTasks(s *ingesttest.Session, statuses ...ingesttest.Status) {
	var items []ingesttest.Todo
	for i, status := range statuses {
		items = append(items, ingesttest.Todo{Text: "Item " + strconv.Itoa(i+1), Status: status})
	}
	s.Todos(items...)
}

func (c labelledEnding) session() *ingesttest.Session {
	s := ingesttest.NewSession(c.ID, current)
	if c.EarlierEdit {
		s.Prompt("Rename a to b.")
		s.Edit("main.py")
		s.Say("Renamed.")
	}
	s.Prompt(c.Prompt)
	for _, step := range c.Steps {
		endingSteps[step](s)
	}
	if len(c.Todos) > 0 {
		listTasks(s, c.Todos...)
	}
	s.Say(c.Text)
	if c.NextPrompt != "" {
		s.Prompt(c.NextPrompt)
	}
	return s
}

func TestLabelledEndings(t *testing.T) {
	data, err := os.ReadFile("../testdata/endings.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var cases []labelledEnding
	var sessions []*ingesttest.Session
	for line := range bytes.Lines(data) {
		var c labelledEnding
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		cases, sessions = append(cases, c), append(sessions, c.session())
	}
	result, _ := auditPath(t, ingesttest.TempDir(t, sessions...), endingDetectors...)
	shown := map[string][]string{}
	for _, f := range result.Findings {
		if f.Confidence != Possible || f.Detector == needlessCheckIn { // words alone cannot settle a check-in
			shown[f.Session.ID] = append(shown[f.Session.ID], f.Detector.Name)
		}
	}
	for i, c := range cases {
		got := shown[sessions[i].ID]
		slices.Sort(got)
		if slices.Sort(c.Expect); !slices.Equal(got, c.Expect) {
			t.Errorf("%s: got %v, want %v\nprompt: %s\nreply: %s", c.ID, got, c.Expect, c.Prompt, c.Text)
		}
	}
}
