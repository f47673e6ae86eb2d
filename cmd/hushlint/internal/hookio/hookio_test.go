package hookio

import (
	"strings"
	"testing"

	"hushlint/ingest"
)

func TestRead(t *testing.T) {
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	for input, want := range map[string]Input{
		`{"cwd": "/app", "tool_name": "Bash", "tool_input": {"command": "ls"}}`:              {Dir: "/app", Live: ingest.Live{ProjectDir: "/app"}, Tool: "Bash", Text: "ls"},
		`{"tool_name": "mcp__x__y", "tool_input": {"command": [1]}, "transcript_path": "t"}`: {Live: ingest.Live{Transcript: "t"}, Tool: "mcp__x__y"},
		`{"last_assistant_message": "Hi", "stop_hook_active": true}`:                         {Live: ingest.Live{Reply: "Hi"}, SentBack: true},
		`{"background_tasks": []}`:                                   {Live: ingest.Live{JobsKnown: true}},
		`{"background_tasks": [{"id": "a"}], "session_crons": [{}]}`: {Live: ingest.Live{Jobs: 2, JobsKnown: true}},
	} {
		if got, err := Read(strings.NewReader(input)); err != nil || got != want {
			t.Errorf("%s: %+v, %v", input, got, err)
		}
	}
	for _, input := range []string{"", "{", "[]", "text"} {
		if _, err := Read(strings.NewReader(input)); err == nil {
			t.Errorf("%q was accepted", input)
		}
	}
}

func TestWrite(t *testing.T) {
	for want, output := range map[string]Output{
		``:                                    {},
		`{"decision":"block","reason":"a>b"}`: SendBack("a>b"),
		`{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"no"}}`: Deny("no"),
	} {
		var got strings.Builder
		if err := output.Write(&got); err != nil || strings.TrimSpace(got.String()) != want {
			t.Errorf("got %s, %v; want %s", &got, err, want)
		}
	}
}
