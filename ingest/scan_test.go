package ingest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hushlint/ingest/prices"
	"hushlint/ingest/source"
)

const (
	sessionA = "aaaaaaaa-1111-4111-8111-111111111111"
	sessionB = "bbbbbbbb-2222-4222-8222-222222222222"
	fileA    = "p/" + sessionA + ".jsonl"
	fileB    = "p/" + sessionB + ".jsonl"
)

// record is a line of sessionA. These tests spell fields out, since their subject is the odd shapes.
func record(uuid, kind, fields string) string {
	return fmt.Sprintf(`{"parentUuid":null,"type":%q,%s,"uuid":%q,"timestamp":"2026-12-01T10:00:00.000Z","cwd":"/w/p","sessionId":%q,"version":"2.1.358"}`+"\n",
		kind, fields, uuid, sessionA)
}

// prompt takes text that is already escaped.
func prompt(uuid, text string) string {
	return record(uuid, "user", `"message":{"role":"user","content":"`+text+`"}`)
}

func answer(uuid, id string, output int) string {
	return answerUsing(uuid, id, "claude-opus-5-5", fmt.Sprintf(`"output_tokens":%d`, output))
}

func answerUsing(uuid, id, model, usage string) string {
	return record(uuid, "assistant", fmt.Sprintf(
		`"message":{"id":%q,"model":%q,"content":[{"type":"text","text":"Hi."}],"stop_reason":"end_turn","usage":{%s}},"requestId":"req"`, id, model, usage))
}

func bashCall(uuid, id, command string) string {
	return record(uuid, "assistant", fmt.Sprintf(`"message":{"content":[{"type":"tool_use","id":%q,"name":"Bash","input":{"command":%q}}]}`, id, command))
}

func toolResult(uuid, id, text string) string {
	return record(uuid, "user", `"message":{"content":[{"type":"tool_result","tool_use_id":"`+id+`","content":"`+text+`"}]}`)
}

func swap(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

func inSessionB(text string) string { return swap(text, sessionA, sessionB) }

func inSubagent(text string) string {
	return swap(text, `"parentUuid":null`, `"parentUuid":null,"isSidechain":true,"agentId":"a1"`)
}

// A tree is files by their slash-separated paths.
type tree map[string]string

func (files tree) write(tb testing.TB) (dir string) {
	tb.Helper()
	dir = tb.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		must(tb, os.MkdirAll(filepath.Dir(path), 0o700))
		must(tb, os.WriteFile(path, []byte(content), 0o600))
	}
	return dir
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// A reading is a scan's result, with its facts in words.
type reading struct {
	*Corpus
	found  *source.Listing
	tokens prices.Tokens
	usd    float64
	facts  []string
}

func readRoots(roots ...source.Root) *reading {
	r := &reading{found: source.Discover(roots, time.Time{})}
	var mu sync.Mutex
	r.Corpus = Scan(r.found.Sources, Options{}, func(s *Session) {
		mu.Lock()
		defer mu.Unlock()
		r.facts = append(r.facts, factsOf(s)...)
	})
	for _, response := range r.Responses {
		r.tokens.Add(response.Tokens())
		r.usd += response.Cost().Total()
	}
	return r
}

func readText(text string) *reading {
	return readRoots(source.Root{Path: "-", Stream: strings.NewReader(text)})
}

func factsOf(s *Session) (facts []string) {
	for m := range s.Messages().All() {
		if m.Text() != "" {
			facts = append(facts, strings.Clone(m.Text()))
		}
	}
	for call := range s.Calls().All() {
		facts = append(facts, call.Subject()+": "+call.Outcome().String())
	}
	for backup := range s.Backups().All() {
		facts = append(facts, "backup of "+backup.Path())
	}
	return facts
}

func TestRecordsOutOfOrder(t *testing.T) {
	late := func(line string) string {
		return swap(line, `"parentUuid":null`, `"parentUuid":"u"`, "10:00:00", "10:00:05")
	}
	for _, c := range []struct {
		name, text string
		want       []string
	}{
		{"a fast reply is written before its prompt", late(answer("a", "m", 1)) + prompt("u", "Go."), []string{"Go.", "Hi."}},
		{"a reply whose prompt is gone stays first", late(answer("a", "m", 1)) + swap(prompt("v", "More."), "10:00:00", "10:00:09"), []string{"Hi.", "More."}},
		{"a reply with no prompt at all is kept", late(answer("a", "m", 1)), []string{"Hi."}},
		{"a result comes before its call", prompt("u", "Go.") + toolResult("r", "t", "x") + bashCall("c", "t", "ls"), []string{"Go.", "ls: ok"}},
		{"a result has no call", prompt("u", "Go.") + toolResult("r", "other", "x") + bashCall("c", "t", "ls"), []string{"Go.", "ls: no result"}},
		{
			"parallel results come back in another order",
			prompt("u", "Go.") + bashCall("c1", "t1", "ls") + bashCall("c2", "t2", "pwd") +
				swap(toolResult("r2", "t2", "Exit code 1"), `"tool_result"`, `"tool_result","is_error":true`) + toolResult("r1", "t1", "x"),
			[]string{"Go.", "ls: ok", "pwd: failed"},
		},
		{"a compaction repeats records", prompt("u", "Go.") + answer("a", "m", 1) + prompt("u", "Go.") + answer("a", "m", 1), []string{"Go.", "Hi."}},
		{"an old subagent's lines lie amid the parent's", prompt("u", "Go.") + inSubagent(prompt("s", "Look.")) + answer("a", "m", 1), []string{"Go.", "Hi.", "Look."}},
	} {
		if got := readText(c.text).facts; !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestProjectComesFromCwd(t *testing.T) {
	for cwd, want := range map[string]string{
		`/home/dev/my-app.v2`:             "/home/dev/my-app.v2",
		`/home/dev/請求`:                    "/home/dev/請求",
		`c:\\Users\\dev\\app`:             `C:\Users\dev\app`,
		`/w/app/.claude/worktrees/fix-it`: "/w/app",
	} {
		if got := readText(swap(prompt("u", "Go."), "/w/p", cwd)).Sessions[0].Project; got != want {
			t.Errorf("%s: got %s, want %s", cwd, got, want)
		}
	}
}

func TestWindowAppliesToEachResponse(t *testing.T) {
	day := func(line, date string) string { return swap(line, "2026-12-01", date) }
	r := readText(answer("a", "m1", 1) + day(answer("b", "m2", 20), "2026-12-02") + day(answer("c", "m3", 300), "2026-12-03"))
	since := time.Date(2026, 12, 2, 10, 0, 0, 0, time.UTC)
	got := slices.Collect(Filter{Since: since, Until: since.AddDate(0, 0, 1)}.Responses(r.Corpus))
	if len(got) != 1 || got[0].ID() != "m2" {
		t.Errorf("got %d responses, want m2 alone: the start is inside the window and the end outside", len(got))
	}
}

func TestStringsOutliveTheScan(t *testing.T) {
	files := tree{}
	for i := range 8 { // each fills a batch
		files[fmt.Sprint(i, ".jsonl")] = swap(prompt("u", strings.Repeat("long ", 60_000))+bashCall("c", "t", fmt.Sprint("echo ", i)), sessionA, fmt.Sprint(i))
	}
	var mu sync.Mutex
	kept := map[string]string{}
	Scan(source.Discover([]source.Root{{Path: files.write(t)}}, time.Time{}).Sources, Options{}, func(s *Session) {
		mu.Lock()
		defer mu.Unlock()
		kept[s.Source.Name] = s.Calls().At(0).Subject()
	})
	for i := range 8 {
		if got := kept[fmt.Sprint(i)]; got != fmt.Sprint("echo ", i) {
			t.Errorf("session %d: kept %q", i, got)
		}
	}
}
