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
		{"with tool search off a failure leaves no trace", current, func(s *scene) {
			s.Prompt("Hello.")
			s.Bash("cat log", ingesttest.Output(`"failedMcpServers":[{"name":"db"}]`))
			s.unknown = 1
		}},
	})
}
