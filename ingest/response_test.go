package ingest

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"

	"hushlint/ingest/source"
)

func TestCounting(t *testing.T) {
	const agentPath = "p/" + sessionA + "/subagents/agent-a1.jsonl"
	gateway := func(lines string) string { return swap(lines, `,"requestId":"req"`, "") }
	nested := func(uuid, line string) string {
		return record(uuid, "progress", `"data":{"message":`+strings.TrimSpace(line)+`,"type":"agent_progress","agentId":"a1"}`)
	}
	iterating := func(iterations string) string {
		return answerUsing("a", "m", "claude-opus-5-5", `"output_tokens":100,"iterations":[`+iterations+`]`)
	}
	for _, c := range []struct {
		name      string
		files     tree
		responses int
		output    int64
	}{
		{"the fullest streamed line wins", tree{fileA: answer("a", "m", 3) + answer("b", "m", 100) + answer("c", "m", 7)}, 1, 100},
		{"a gateway's lines are one response", tree{fileA: gateway(answer("a", "m", 100) + answer("b", "m", 100))}, 1, 100},
		{"a result between two lines does not split them", tree{fileA: gateway(answer("a", "m", 100) + toolResult("r", "t", "x") + answer("b", "m", 100))}, 1, 100},
		{"a gateway reuses an id after a prompt", tree{fileA: gateway(answer("a", "m", 100) + prompt("u", "Go.") + answer("b", "m", 20))}, 2, 120},
		{"a gateway reuses an id in another session", tree{fileA: gateway(answer("a", "m", 100)), fileB: gateway(inSessionB(answer("b", "m", 20)))}, 2, 120},
		{"a fork copies a gateway's response", tree{fileA: gateway(answer("a", "m", 100)), fileB: gateway(inSessionB(answer("a", "m", 100)))}, 1, 100},
		{"a fork has the fuller copy", tree{fileA: answer("a", "m", 1), fileB: inSessionB(answer("a", "m", 100) + answer("b", "n", 20))}, 2, 120},
		{"a branch writes each line twice", tree{fileA: gateway(answer("a", "m", 100) + prompt("u", "Go.") + answer("a", "m", 100))}, 1, 100},
		{"a side question replays the parent", tree{fileA: answer("a", "m", 100), agentPath: inSubagent(swap(answer("b", "m", 100), `"req"`, `"req2"`))}, 1, 100},
		{"a response exists only nested in progress", tree{fileA: prompt("u", "Go.") + nested("p", answer("a", "m", 100))}, 1, 100},
		{"a nested response is in the subagent's file too", tree{fileA: nested("p", answer("a", "m", 1)), agentPath: inSubagent(answer("a", "m", 100))}, 1, 100},
		{"a gateway's nested response is there too", tree{fileA: gateway(nested("p", answer("a", "m", 1))), agentPath: gateway(inSubagent(answer("a", "m", 100)))}, 1, 100},
		{"an advisor is extra", tree{fileA: iterating(`{"type":"message","output_tokens":100},{"type":"advisor_message","output_tokens":20}`)}, 2, 120},
		{"an attempt given up for a fallback is extra", tree{fileA: iterating(`{"type":"message","output_tokens":20},{"type":"fallback_message","output_tokens":100}`)}, 2, 120},
		{"an attempt with no output is free", tree{fileA: iterating(`{"type":"message","input_tokens":9},{"type":"fallback_message","output_tokens":100}`)}, 1, 100},
		{"a nested null drops nothing", tree{fileA: iterating(`{"type":"message","model":null,"output_tokens":100}`)}, 1, 100},
		{"the client's own text is free", tree{fileA: answerUsing("a", "m", "<synthetic>", `"output_tokens":100`)}, 0, 0},
		{"a subagent's summary is not counted again", tree{fileA: swap(toolResult("r", "t", "x"), `"uuid"`, `"toolUseResult":{"usage":{"output_tokens":9}},"uuid"`)}, 0, 0},
		{"a negative count takes nothing away", tree{fileA: answer("a", "m", 100) + answer("b", "n", -50)}, 2, 100},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := readRoots(source.Root{Path: c.files.write(t)})
			if len(r.Responses) != c.responses || r.tokens.Output != c.output {
				t.Errorf("got %d responses and %d tokens, want %d and %d", len(r.Responses), r.tokens.Output, c.responses, c.output)
			}
		})
	}
}

func TestUsageFieldsReachThePrice(t *testing.T) {
	const opus, million = "claude-opus-5-5", "1000000"
	for _, c := range []struct {
		name, model, usage string
		usd                float64
	}{
		{"a write with no split is kept for 5 minutes", opus, `"cache_creation_input_tokens":` + million, 5},
		{"part of a write is kept for an hour", opus, `"cache_creation_input_tokens":2000000,"cache_creation":{"ephemeral_1h_input_tokens":` + million + `}`, 5 + 8},
		{"fast mode", opus, `"speed":"fast","output_tokens":` + million, 40},
		{"inference in the US", opus, `"inference_geo":"us","input_tokens":` + million, 4.4},
		{"web searches", opus, `"server_tool_use":{"web_search_requests":3}`, 0.03},
		{"a long prompt sets the whole request's tier", "claude-haiku-5-5", `"cache_read_input_tokens":200000,"output_tokens":` + million, 0.01 + 2.5},
		{"a regional Bedrock id", "us.anthropic.claude-sonnet-4-5-20250929-v1:0", `"input_tokens":` + million, 3.3},
		{"a Vertex id", "claude-haiku-4-5@20251001", `"input_tokens":` + million, 1},
		{"an advisor at its own price", "claude-haiku-4-5", `"iterations":[{"type":"advisor_message","model":"` + opus + `","output_tokens":` + million + `}]`, 20},
		{"a new model takes no neighbour's price", "claude-fable-5-9", `"input_tokens":` + million, 0},
		{"an ARN is unpriced", "arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/abc", `"input_tokens":` + million, 0},
	} {
		r := readText(answerUsing("a", "m", c.model, c.usage))
		if math.Abs(r.usd-c.usd) > 1e-9 || r.Responses[0].Priced() != (c.usd > 0) {
			t.Errorf("%s: got $%v, priced %v; want $%v", c.name, r.usd, r.Responses[0].Priced(), c.usd)
		}
	}
}

func TestPriceFollowsTheRecordsDate(t *testing.T) {
	line := answerUsing("a", "m", "claude-sonnet-5-5", `"cache_read_input_tokens":1000000`)
	for date, want := range map[string]float64{"2026-10-06": 0.2, "2026-10-07": 0.1} {
		if got := readText(swap(line, "2026-12-01", date)).usd; math.Abs(got-want) > 1e-9 {
			t.Errorf("%s: got $%v, want $%v", date, got, want)
		}
	}
}

func TestPlaceholderOutput(t *testing.T) {
	unfinished := func(line string) string { return swap(line, `"end_turn"`, "null") }
	for _, c := range []struct {
		name, text string
		want       bool
	}{
		{"every line has the opening count", unfinished(answer("a", "m", 1) + answer("b", "m", 1)), true},
		{"the last line has the final count", unfinished(answer("a", "m", 1)) + answer("b", "m", 90), false},
		{"no stop reason, but a real count", unfinished(answer("a", "m", 90)), false},
	} {
		if got := readText(c.text).Responses[0].Placeholder(); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestOriginalOwnsAForksCopies(t *testing.T) {
	original := inSessionB(answer("a", "m", 100))
	for name, fork := range map[string]string{
		"the fork names it":        swap(answer("a", "m", 100), `"uuid"`, `"forkedFrom":{"sessionId":"`+sessionB+`"},"uuid"`),
		"the fork was begun later": `{"type":"queue-operation","timestamp":"2026-12-02T00:00:00.000Z"}` + "\n" + answer("a", "m", 100),
		"the copies keep its id":   original + prompt("u", "Go on."),
	} {
		r := readRoots(source.Root{Path: tree{fileA: fork, fileB: original}.write(t)})
		if owner := r.Responses[0].Position().File; len(r.Responses) != 1 || !strings.Contains(owner, sessionB) {
			t.Errorf("%s: %d responses, the first owned by %s", name, len(r.Responses), owner)
		}
	}
}

func TestResponseIsPlacedAfterItsThinking(t *testing.T) {
	line := func(uuid, id, second, block string, output int) string {
		return fmt.Sprintf(`{"parentUuid":"p","message":{"model":"claude-opus-5","id":%q,"type":"message","role":"assistant","content":[%s],`+
			`"usage":{"output_tokens":%d}},"requestId":"r","type":"assistant","uuid":%q,"timestamp":"2026-12-01T10:00:%sZ","sessionId":"s"}`+"\n",
			id, block, output, uuid, second)
	}
	const thinking, text = `{"type":"thinking","thinking":"Hm."}`, `{"type":"text","text":"Done."}`
	thought := line("a", "m1", "01", thinking, 3)
	for name, c := range map[string]struct{ text, want string }{
		"the response goes on":    {thought + line("b", "m1", "02", text, 9), "m1 9 02;"},
		"the file ends":           {thought, "m1 3 01;"},
		"another response":        {thought + line("b", "m2", "02", text, 9), "m1 3 01;m2 9 02;"},
		"the next line is cut":    {thought + line("b", "m1", "02", text, 9)[:200], "m1 3 01;"},
		"a record is glued to it": {strings.TrimSpace(thought) + line("b", "m2", "02", text, 9) + line("c", "m1", "03", text, 5), "m1 5 03;m2 9 02;"},
	} {
		var got strings.Builder
		for _, r := range readText(prompt("p", "Go.") + c.text).Responses {
			fmt.Fprintf(&got, "%s %d %s;", r.ID(), r.Tokens().Output, r.Time().Format("05"))
		}
		if got.String() != c.want {
			t.Errorf("%s: got %s, want %s", name, &got, c.want)
		}
	}
}

// The cache looks for secrets in ResponseTexts, which passes over a column of short text.
func TestResponsesHaveNoShortText(t *testing.T) {
	for _, field := range newResponseTable().Schema().Fields() {
		if field.Type.ID() == arrow.STRING {
			t.Errorf("declare %s with Text", field.Name)
		}
	}
}
