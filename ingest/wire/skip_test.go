package wire

import "testing"

func TestHoldsNoFacts(t *testing.T) {
	attachment := func(fields string) string {
		return `{"parentUuid":"p","attachment":{` + fields + `},"type":"attachment"}`
	}
	progress := func(data string) string { return `{"parentUuid":"p","type":"progress","data":{` + data + `}}` }
	for _, c := range []struct {
		name, line string
		skipped    bool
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
		{"a record is spliced in", `{"type":"api-request","par{"parentUuid":null,"type":"user"}`, false},
	} {
		if got := HoldsNoFacts([]byte(c.line)); got != c.skipped {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}
