package doctor

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest/opening"
	"hushlint/ingest/settings"
	"hushlint/ingest/wire"
)

// findRejections gives the first reason for each place, since the client may word one fault twice.
func findRejections(p *pass, sent *opening.Opening) {
	samePlace := func(a, b opening.Rejection) bool {
		return a.File == b.File && (strings.HasPrefix(a.Key+".", b.Key+".") || strings.HasPrefix(b.Key+".", a.Key+"."))
	}
	for _, r := range slices.CompactFunc(slices.Clone(sent.Rejections), samePlace) {
		f := detectors.Finding{Subject: p.Short(r.File), Message: "the client ignores the whole file, with every hook and rule in it"}
		if !r.Whole {
			f.Message, f.Severity = "the client rejects something in this file", detectors.Medium
		}
		f.Message += redact.Sprintf(`: "%s"`, p.whole(r.Reason))
		if r.Key != "" {
			f.Fix = redact.Sprintf("Correct %s, or remove it.", p.Policy.Name(r.Key))
		}
		p.report(settings.KeyPosition(r.File, r.Key), f)
	}
}

func findFailedServers(p *pass, sent *opening.Opening) {
	serverFlaws.report(p)
	for _, server := range sent.Servers {
		if server.Failed && !lackedNetwork(server, sent) {
			p.report(opening.ServerOrigin(p.Project, server.Name), detectors.Finding{
				Subject: server.Name,
				Message: redact.Sprintf(`the server did not start, so the model has none of its tools: "%s"`, p.whole(server.Error)),
			})
		}
	}
}

// lackedNetwork reports whether a server's failure may be the probe's own doing.
func lackedNetwork(server opening.Server, sent *opening.Opening) bool {
	return server.Remote || sent.WantedNetwork && !server.Missing()
}

var notArrived = &detectors.Detector{
	Name:     "not-arrived",
	Severity: detectors.Medium,
	Title:    "something that should load never arrived",
	Signal: "In a probe, the client left out an instruction file, import, rule, memory, skill, agent, plugin or MCP server that doctor " +
		"expects to load, or a file that the prompt mentions with @.",
	Blind: "The client does not say why it left something out.",
	Fix:   "Start `claude --debug` in this folder to see what it passes over, and check that no setting or variable turns this off.",
}

func findAbsent(p *pass, sent *opening.Opening) {
	absent := func(at settings.Position, kind redact.Text, name string) {
		p.report(at, detectors.Finding{Subject: name, Message: redact.Sprintf("this %s should load at every start, but the client left it out", kind)})
	}
	for _, expected := range opening.Expected(p.Project) {
		_, arrived := sent.Arrived(expected.Kind, expected.Name)
		_, importerArrived := sent.ArrivedFrom(expected.Origin.File)
		switch {
		case arrived, expected.Kind == opening.Import && !importerArrived:
		case p.client.Lacks(wire.ReadsAgentsMD) && (settings.Instructions{Path: expected.Name}).IsAgentsMD() && expected.Kind != opening.Import:
			// agents-md-ignored says why
		case expected.Kind.IsFile():
			absent(expected.Origin, "file", p.Short(expected.Name))
		default:
			absent(expected.Origin, redact.Word(expected.Kind), expected.Name)
		}
	}
	for _, plugin := range p.Plugins {
		if !slices.Contains(sent.Plugins, plugin.Name) {
			absent(settings.Position{File: filepath.Join(plugin.Root, ".claude-plugin", "plugin.json"), Line: 1}, "plugin", plugin.Name)
		}
	}
	for _, server := range p.Servers {
		listed := slices.ContainsFunc(sent.Servers, func(s opening.Server) bool { return s.Name == server.Name })
		if !listed && !slices.Contains(sent.Unapproved, server.Name) {
			absent(server.Position, "MCP server", server.Name)
		}
	}
	for _, path := range sent.Unattached(p.Project) {
		p.report(settings.Position{File: path, Line: 1}, detectors.Finding{
			Subject: "@" + p.Short(path),
			Message: "the prompt names this file, but none of it was attached",
			Fix:     "Put a space on each side of the mention. If the file is large, ask the model to read it in parts.",
		})
	}
}

var arrivedCut = &detectors.Detector{
	Name:     "arrived-cut",
	Severity: detectors.Medium,
	Title:    "only the start of something reached the model",
	Signal: "In a probe, the client cut an MCP server's instructions, a tool's or a skill's description, memory, a hook's output or an " +
		"@-file. The finding is low for a skill. If another check knows the cause, that check reports it instead.",
	Blind: "It cannot see the descriptions of MCP tools that load only when the model searches for them.",
	Fix:   "Shorten it, and put what matters most first.",
}

func findCuts(p *pass, sent *opening.Opening) {
	var unexplained []opening.Piece // skills, which one cause cuts by the dozen
	for _, piece := range sent.Pieces {
		explains := func(f settings.Flaw) bool {
			flawed, _ := sent.ArrivedFrom(f.File)
			return f.Kind == settings.LongDescription && flawed.Kind == piece.Kind && flawed.Name == piece.Name
		}
		switch {
		case !piece.Cut, slices.ContainsFunc(p.Flaws, explains), piece.Kind == opening.Memory && p.Memory != nil && p.Memory.FirstLostLine > 0:
		case piece.Kind == opening.Skill:
			if !slices.ContainsFunc(p.Skills, func(s settings.Skill) bool { return s.Name == piece.Name && s.NameOnly }) {
				unexplained = append(unexplained, piece)
			}
		default:
			p.report(piece.Origin, detectors.Finding{
				Subject: p.Short(piece.Name), Evidence: piece.Loss,
				Message: redact.Sprintf(`only the first %s arrived, up to "%s"`, units.Count(utf8.RuneCountInString(piece.Text), "character"), p.QuoteEnd(piece.Text)),
			})
		}
	}
	if len(unexplained) > 0 {
		p.report(unexplained[0].Origin, detectors.Finding{
			Subject: "skill list", Severity: detectors.Low,
			Message: redact.Sprintf("the client shortened or dropped the description of %s", units.Count(len(unexplained), "skill")),
			Fix:     `Shorten the longest descriptions, or give "disable-model-invocation: true" to skills that only you start.`,
		})
	}
}

var startHookFailed = &detectors.Detector{
	Name:     "start-hook-failed",
	Severity: detectors.Medium,
	Title:    "a hook failed as the session started",
	Signal:   "In a probe, a SessionStart or UserPromptSubmit hook ended with an error, or printed JSON that the client could not use.",
	Blind: "If anything asked for the network during the probe, a failure is listed as not checked, since the probe may have caused it. If " +
		"an event has several hooks, the client does not say which one failed.",
	Fix: "Run the hook's command by hand, and repair it.",
}

func findFailedHooks(p *pass, sent *opening.Opening) {
	for _, hook := range sent.Hooks {
		if hook.Failed && !sent.WantedNetwork {
			p.report(opening.HookOrigin(p.Project, hook.Name), detectors.Finding{
				Subject: hook.Name, Evidence: cmp.Or(hook.Error, hook.Text),
				Message: redact.Sprintf("the hook failed with exit code %s, so the model got nothing from it", units.Digits(hook.ExitCode)),
			})
		}
	}
}
