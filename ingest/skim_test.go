package ingest

import (
	"fmt"
	"strings"
	"testing"
)

func TestSkim(t *testing.T) {
	attachment := func(fields string) string {
		return `{"parentUuid":"p","attachment":{` + fields + `},"type":"attachment"}`
	}
	progress := func(data string) string { return `{"parentUuid":"p","type":"progress","data":{` + data + `}}` }
	for _, c := range []struct {
		name, line string
		skimmed    bool
	}{
		{"a copy of a request", `{"type":"api-request-blob","message":{}}`, true},
		{"an attachment that is only context", attachment(`"type":"date"`), true},
		{"descriptions that are whole", attachment(`"type":"prompt_snapshot","tools":[]`), true},
		{"a command's progress", progress(`"type":"bash_progress"`), true},
		{"a subagent's nested tool result", progress(`"message":{"type":"user"}`), true},

		{"a description that was cut", attachment(`"type":"prompt_snapshot","tools":[{"description":"a… [truncated]"}]`), false},
		{"more working directories", attachment(`"type":"environment","snapshot":{"additionalWorkingDirectories":["/w"]}`), false},
		{"a nested response", progress(`"message":{"type":"assistant"}`), false},
		{"a nested response after its kind", progress(`"type":"agent_progress","message":{"type":"assistant"}`), false},
		{"the first type is a tool's argument", `{"message":{"content":[{"input":{"type":"mode"}}]},"type":"assistant"}`, false},
		{"a tool's argument is named attachment", `{"message":{"content":[{"input":{"attachment":{"type":"pdf"}}}]},"type":"assistant"}`, false},
		{"the line was cut", `{"type":"api-request","params":"a`, false},
		{"a record is spliced in", `{"type":"api-request","par` + strings.TrimSpace(firstLine), false},
	} {
		if got := skim(c.line) == noFacts; got != c.skimmed {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestThinkingIsDecodedOnlyWhenItStandsAlone(t *testing.T) {
	line := func(uuid, id, second, block string, output int) string {
		return fmt.Sprintf(`{"parentUuid":"p","message":{"model":"claude-opus-5","id":%q,"type":"message","role":"assistant","content":[%s],`+
			`"usage":{"output_tokens":%d}},"requestId":"r","type":"assistant","uuid":%q,"timestamp":"2026-12-01T10:00:%sZ","sessionId":"s"}`+"\n",
			id, block, output, uuid, second)
	}
	const thinking, text = `{"type":"thinking","thinking":"Hm."}`, `{"type":"text","text":"Done."}`
	thought := line("a", "m1", "01", thinking, 3)
	if skim(strings.TrimSpace(thought)) != onlyThinking {
		t.Fatal("the byte test does not know a line of thinking")
	}
	for name, c := range map[string]struct{ text, want string }{
		"the response goes on":    {thought + line("b", "m1", "02", text, 9), "m1 9 02;"},
		"the file ends":           {thought, "m1 3 01;"},
		"another response":        {thought + line("b", "m2", "02", text, 9), "m1 3 01;m2 9 02;"},
		"the next line is cut":    {thought + line("b", "m1", "02", text, 9)[:200], "m1 3 01;"},
		"a record is glued to it": {strings.TrimSpace(thought) + line("b", "m2", "02", text, 9) + line("c", "m1", "03", text, 5), "m1 5 03;m2 9 02;"},
	} {
		// With spaces in it, every line is decoded.
		for _, spelling := range []string{c.text, strings.ReplaceAll(c.text, `":`, `": `)} {
			var got strings.Builder
			for _, r := range readText(prompt("p", "Go.") + spelling).Responses {
				fmt.Fprintf(&got, "%s %d %s;", r.ID(), r.Tokens().Output, r.Time().Format("05"))
			}
			if got.String() != c.want {
				t.Errorf("%s: got %s, want %s", name, &got, c.want)
			}
		}
	}
}
