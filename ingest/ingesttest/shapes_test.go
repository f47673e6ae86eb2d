package ingesttest_test

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hushlint/ingest/ingesttest"
)

// everything takes each step that some recording also takes.
func everything(version string) *ingesttest.Session {
	s := ingesttest.NewSession("everything", ingesttest.Options{Version: version})
	s.RunHook("SessionStart:startup", ingesttest.HookPrintsTooMuch("start.sh", 30_000))
	s.Prompt("Go.")
	s.Title("Everything")
	s.BashFirst(ingesttest.Strict)
	s.Instructions(ingesttest.ProjectFile("CLAUDE.md", "A rule."), ingesttest.UserFile("Another."), s.Memory(260))
	s.NestedInstructions(".claude/rules/api.md", "A rule.", "api/**")
	s.Mention("a.txt", "a")
	s.MentionCut("b.txt", 5000)
	s.MentionRefused("c.txt", 300_000)
	s.MCPTool("mcp__a__b", ingesttest.Cut("Does b."))
	s.MCPToolSearched("mcp__a__c", "Does c.")
	s.MCPInstructions("a", "Use b.")
	s.MCPFailure("d", "not found")
	s.Skills(ingesttest.Skill{Name: "e"})
	s.Note("Working.")
	s.Bash("make", ingesttest.Changed("a.py"), ingesttest.TooLarge(90_000), ingesttest.ApprovedPastReadBlock())
	s.Bash("make", ingesttest.ExitsCut(1, "head", 20_000, "tail"), ingesttest.ApprovedOnce())
	s.Bash("rm a.py", ingesttest.Denied())
	s.Notify(s.Bash("make", ingesttest.Background()), "completed")
	s.Edit("a.py", ingesttest.Before(ingesttest.HookCrashes("a.sh", "oops"), ingesttest.HookTimesOut("b.sh"), ingesttest.HookLosesDeny("c.sh", "no")))
	s.Write("b.py", ingesttest.After(ingesttest.HookBlocks("lint.sh", "no header")))
	s.Write("c.py", ingesttest.Before(ingesttest.HookInterrupted("slow.sh")))
	s.Read("big.txt", ingesttest.Offset(2), ingesttest.Limit(1500), ingesttest.CutAfter(1000))
	s.Fetch("https://example.com", ingesttest.Offset(100_000), ingesttest.Length(250_000))
	s.Call("mcp__a__b", nil)
	s.Todos(ingesttest.Todo{Text: "Test", Status: ingesttest.InProgress})
	s.UpdateTask(s.CreateTask("Test"), ingesttest.Deleted)
	s.UpdateTask("9", ingesttest.Completed)
	s.Agent("Explore", "Look.", ingesttest.AskModel("haiku"), ingesttest.RunsOn("claude-sonnet-5-6")).Withhold("Seen.")
	s.Agent("Explore", "Look.").HandBack("Seen.")
	s.Agent("Explore", "Look.").Abandon()
	s.Agent("Explore", "Look.", ingesttest.Background()).Report("Seen.")
	s.Retry()
	s.FallBack("claude-sonnet-5-6")
	s.Say("Done.", ingesttest.HookBlocks("stop.sh", "Go on."))
	s.APIError("529 Overloaded")
	s.Say("Done.")
	s.ClientTotal(1.5)
	return s
}

func TestEveryFieldIsOneTheClientWrites(t *testing.T) {
	recorded := fieldsIn(t, filepath.Join(testdata, "recordings"))
	for _, version := range []string{"2.0.76", "2.1.100", "2.1.200", "2.1.295", "2.1.358"} {
		for _, field := range slices.Sorted(maps.Keys(fieldsIn(t, ingesttest.TempDir(t, everything(version))))) {
			if !recorded[field] {
				t.Errorf("%s: no recording has %s", version, field)
			}
		}
	}
}

// fieldsIn lists each field under dir, after its record's type: "assistant.message.id".
func fieldsIn(t *testing.T, dir string) map[string]bool {
	t.Helper()
	fields := map[string]bool{}
	for path, file := range readTree(t, dir) {
		if !strings.HasSuffix(path, ".jsonl") && !strings.HasSuffix(path, ".meta.json") {
			continue
		}
		for _, line := range decode[json.RawMessage](t, file) {
			var kind struct {
				Type, Subtype string
				Attachment    struct{ Type string }
			}
			var record any
			must(t, json.Unmarshal(line, &kind))
			must(t, json.Unmarshal(line, &record))
			addFields(fields, strings.TrimSuffix(kind.Type+":"+kind.Subtype+kind.Attachment.Type, ":"), record)
		}
	}
	return fields
}

func addFields(fields map[string]bool, path string, value any) {
	fields[path] = true
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			addFields(fields, path+"[]", item)
		}
	case map[string]any:
		keysAreData := strings.HasSuffix(path, ".trackedFileBackups") || strings.HasSuffix(path, ".modelUsage")
		for key, item := range v {
			if keysAreData {
				key = "*"
			}
			addFields(fields, path+"."+key, item)
		}
	}
}
