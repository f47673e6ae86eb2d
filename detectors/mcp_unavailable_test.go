package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestMCPUnavailable(t *testing.T) {
	// toolsArrive makes a later record of failure list a server's tools instead.
	toolsArrive := func(s *scene, tool string) {
		s.MCPFailure("later", "")
		s.replace(`"addedNames":[],"removedNames":[],"pendingMcpServers":[],"failedMcpServers":[{"name":"later","errorCode":"ENOENT","error":""}]`,
			`"addedNames":["`+tool+`"]`)
	}
	check(t, mcpUnavailable, []scenario{
		{"each server is named once", current, func(s *scene) {
			s.want(s.MCPFailure("db", "spawn db ENOENT"), "db", Medium, Certain).saying("spawn db ENOENT")
			s.want(s.MCPFailure("docs", "timeout"), "docs", Medium, Certain)
			s.MCPFailure("db", "spawn db ENOENT")
		}},
		{"another server's tools do not make up for it", current, func(s *scene) {
			s.want(s.MCPFailure("db", "timeout"), "db", Medium, Certain)
			toolsArrive(s, "mcp__db2__query")
		}},
		{"its tools turned up later", current, func(s *scene) {
			s.MCPFailure("my.db", "timeout")
			toolsArrive(s, "mcp__my_db__query")
		}},
		{"a server in use is lost, which is no failure to start", current, func(s *scene) {
			s.Call("mcp__my_db__query", nil)
			s.want(s.MCPChange(nil, []string{"mcp__my_db__drop", "mcp__my_db__query"}), "my_db (lost in mid-session)", Medium, Certain).saying("1 call")
			s.MCPFailure("my.db", "")
			s.Say("I guess.")
		}},
		{"an unused server is lost, and the editor's", current, func(s *scene) {
			s.Call("mcp__ide__check", nil)
			s.want(s.MCPChange(nil, []string{"mcp__db__query", "mcp__ide__check", "WebFetch"}), "db (lost in mid-session)", Info, Certain)
			s.Say("Done.")
		}},
		{"a lost server comes back", current, func(s *scene) {
			s.Call("mcp__db__query", nil)
			s.MCPChange(nil, []string{"mcp__db__query"})
			s.MCPChange([]string{"mcp__db__query"}, nil)
			s.Say("Done.")
		}},
		{"a tool is left out", current, func(s *scene) {
			s.want(s.MCPToolDropped("shop", "orders", "bad key"), "mcp__shop__orders", Medium, Certain).saying("bad key")
		}},
		{"with tool search off a failure leaves no trace", current, func(s *scene) {
			s.Prompt("Hello.")
			s.Bash("cat log", ingesttest.Output(`"failedMcpServers":[{"name":"db"}]`))
			s.unknown = 1
		}},
	})
}
