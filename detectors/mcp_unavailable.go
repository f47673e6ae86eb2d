package detectors

import (
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var mcpUnavailable = &Detector{
	Name:     "mcp-unavailable",
	Severity: Medium,
	Title:    "an MCP server failed to start",
	Signal:   "The client listed an MCP server as failed, and its tools never turned up later in the session.",
	Blind:    "With tool search off, the client records no failure. Servers that only await a login.",
	Fix:      "Run `claude mcp list` in the project to see why, then repair the server or remove it.",
	Standing: true,
	Sees:     func(s *ingest.Session) bool { return s.ListsServerFailures },
	Run:      findFailedServers,
}

func findFailedServers(p *Pass) {
	settled := firstSeen{}
	for d := range p.Session.Deliveries().All() {
		if d.Kind() == wire.ServerTools && d.Arrival() == wire.Whole {
			settled.add(d.Name())
		}
	}
	for d := range p.Session.Deliveries().All() {
		if d.Kind() == wire.ServerTools && settled.add(d.Name()) {
			p.Report(d.Record, Finding{Subject: d.Name(), Message: "the server failed to start, so the model had none of its tools", Evidence: d.Loss()})
		}
	}
}
