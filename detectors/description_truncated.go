package detectors

import (
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var descriptionTruncated = &Detector{
	Name:     "description-truncated",
	Severity: Medium,
	Title:    "an MCP or skill description is cut",
	Signal: "The client cut an MCP tool's description or a server's instructions, or shortened the descriptions of skills because their list " +
		"was too long. The finding is medium if a tool of that server was called, low if skills that do not come from a plugin were " +
		"listed by name only, and otherwise info. The client's built-in skills are not reported.",
	Blind: "The transcript does not say how long the text was. Clients record tool descriptions only since 2.1.268, and only for tools that " +
		"were loaded.",
	Fix: `Raise CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH under "env" in settings.json. ` +
		"If the server is your own, put the rules that matter first.",
	Standing: true,
	Sees:     since(wire.RecordsInstructions),
	Run:      findCutDescriptions,
}

func findCutDescriptions(p *Pass) {
	reported := firstSeen{}
	for d := range p.Session.Deliveries().All() {
		if reported[d.Name()] {
			continue
		}
		f := Finding{Subject: d.Name()}
		switch d.Kind() {
		case wire.ToolDescription:
			f.Message, f.Evidence = "the tool's description was cut after "+units.Count(d.Characters(), "character"), string(p.QuoteEnd(d.Text()))
			f.Severity = infoUnlessCalled(p.Session, wire.ServerOf(d.Name()))
		case wire.ServerInstructions:
			f.Message, f.Evidence = "the server's instructions were cut after "+units.Count(d.Characters(), "character"), string(p.QuoteEnd(d.Text()))
			f.Severity = infoUnlessCalled(p.Session, wire.ServerKey(d.Name()))
		case wire.SkillList:
			f.Severity, f.Evidence = Low, d.Text()
			if d.Text() == "" {
				f.Severity, f.Evidence = Info, strings.Join(d.Skills(), ", ")
			}
			f.Message = redact.Sprintf("%s arrived without a whole description (%s)", units.Count(len(d.Skills()), "skill"), p.Policy.Name(d.Loss()))
			f.Fix = "Turn off the skills and plugins that are not used. In your own skills, say briefly and first when each applies."
		default:
			continue
		}
		reported.add(d.Name())
		p.Report(d.Record, f)
	}
}

func infoUnlessCalled(session *ingest.Session, server string) Severity {
	for call := range session.Calls().All() {
		if call.Kind() == wire.OpaqueTool && wire.ServerOf(call.Tool()) == server {
			return Medium
		}
	}
	return Info
}
