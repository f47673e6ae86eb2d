package detectors

import (
	"slices"

	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var mcpUnavailable = &Detector{
	Name:     "mcp-unavailable",
	Severity: Medium,
	Title:    "an MCP server's tools were missing",
	Signal: "An MCP server failed to start and its tools never appeared, or its tools went away during the session and never came back, or " +
		"the client left out a tool because the API would refuse its schema. A server that went away is info if none of its tools was " +
		"ever called.",
	Blind: "With tool search off, the client records no failure. A server that is only waiting for a login is not reported.",
	Fix:   "Run `claude mcp list` in the project to see why, then repair the server or remove it.",
	Sees:  func(s *ingest.Session) bool { return s.ListsServerFailures },
	Run:   findMissingServers,
}

func findMissingServers(p *Pass) {
	var down []ingest.Delivery // how each server went, if it has not come back
	started, leftOut := firstSeen{}, firstSeen{}
	for d := range p.Session.Deliveries().All() {
		if d.Kind() == wire.Tool && leftOut.add(d.Name()) {
			p.Report(d.Record, Finding{
				Subject: d.Name(), Standing: true, Evidence: d.Loss(), Message: "the client left the tool out, so the model could not call it",
				Fix: "Correct the tool's input schema, or send the evidence to the server's maintainers.",
			})
		}
		if d.Kind() != wire.ServerTools {
			continue
		}
		server := wire.ServerKey(d.Name())
		same := func(other ingest.Delivery) bool { return wire.ServerKey(other.Name()) == server }
		switch {
		case d.Arrival() == wire.Whole:
			started.add(server)
			down = slices.DeleteFunc(down, same)
		case !slices.ContainsFunc(down, same) && (d.Arrival() == wire.Withdrawn || !started[server]):
			down = append(down, d)
		}
	}
	for _, d := range down {
		if d.Arrival() == wire.NotDelivered {
			p.Report(d.Record, Finding{Subject: d.Name(), Standing: true, Evidence: d.Loss(), Message: "the server failed to start, so the model had none of its tools"})
		} else if d.Name() != wire.EditorServer && hasWork(d.Onward()) {
			reportLostServer(p, d)
		}
	}
}

func reportLostServer(p *Pass, d ingest.Delivery) {
	calls, tools := 0, d.Tools()
	for call := range d.Thread().Calls().All() {
		if _, lost := slices.BinarySearch(tools, call.Tool()); lost {
			calls++
		}
	}
	f := Finding{
		Subject: d.Name() + " (lost in mid-session)",
		Message: "the server went away after " + units.Count(calls, "call") + ", and the model worked on without it",
		Fix:     "Reconnect it with /mcp, and check the work that followed. The server's own log says why it stopped.",
	}
	if calls == 0 {
		f.Severity, f.Message = Info, "the server went away, but none of its tools was ever called"
	}
	p.Report(d.Record, f)
}
