package detectors

import (
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest/wire"
)

var descriptionTruncated = &Detector{
	Name:     "description-truncated",
	Severity: Medium,
	Title:    "an MCP or skill description was cut",
	Signal: "An MCP tool's description or a server's instructions reached the model cut short, or skills lost all or " +
		"part of their descriptions because the list was too long. It is low for skills. The client's own skills are left out.",
	Blind:    "How long the text was. Tool descriptions before client 2.1.268, and deferred tools that were never loaded.",
	Fix:      "Shorten it and put the rules that matter first, or raise CLAUDE_CODE_MAX_MCP_DESCRIPTION_LENGTH.",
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
		case wire.ServerInstructions:
			f.Message, f.Evidence = "the server's instructions were cut after "+units.Count(d.Characters(), "character"), string(p.QuoteEnd(d.Text()))
		case wire.SkillList:
			f.Severity, f.Evidence = Low, strings.Join(d.Skills(), ", ")
			f.Message = redact.Sprintf("%s arrived without a whole description (%s)", units.Count(len(d.Skills()), "skill"), p.Policy.Name(d.Loss()))
			f.Fix = "Shorten the descriptions, say first when each skill applies, and remove skills that are not used."
		default:
			continue
		}
		reported.add(d.Name())
		p.Report(d.Record, f)
	}
}
