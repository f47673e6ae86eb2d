package doctor

import (
	"slices"
	"strings"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest/locate"
	"hushlint/ingest/opening"
	"hushlint/ingest/settings"
)

// In a probe the client decides what is lost, and the model of the project only explains why.

// explainers are the checks that say why something does not load.
var explainers = []*check{
	settingIgnored, agentsMDIgnored, importNotLoaded, instructionsSkipped, memoryLong,
	frontMatterIgnored, skillNotListed, agentNotAsWritten, pluginNotLoaded,
}

// A witness is a check that goes by what the client did.
type witness struct {
	*detectors.Detector
	run func(*pass, *opening.Opening)
}

var witnesses = []witness{
	{&settingsInvalid.Detector, findRejections},
	{&serverUnusable.Detector, findFailedServers},
	{notArrived, findAbsent},
	{arrivedCut, findCuts},
	{startHookFailed, findFailedHooks},
}

// ProbeChecks lists the checks that a probe runs.
func ProbeChecks() (all []*detectors.Detector) {
	for _, c := range explainers {
		all = append(all, &c.Detector)
	}
	for _, w := range witnesses {
		all = append(all, w.Detector)
	}
	return all
}

// Confirm holds the project against what the client sent.
func Confirm(project *settings.Project, sent *opening.Opening, selected []*detectors.Detector, config *config.Config, policy redact.Policy) *Checkup {
	p := newPass(borneOut(project, sent), locate.Client{Version: sent.Version}, config, policy)
	p.run(explainers, selected)
	for _, w := range witnesses {
		if slices.Contains(selected, w.Detector) {
			p.Detector = w.Detector
			w.run(p, sent)
		}
	}
	return &Checkup{detectors.NewResult(p.Findings), project, p.client, p.notProbed(sent)}
}

// borneOut is the project with only those of its losses that the client bears out.
func borneOut(project *settings.Project, sent *opening.Opening) *settings.Project {
	p := *project
	p.Skipped = slices.DeleteFunc(slices.Clone(p.Skipped), func(s settings.Skipped) bool {
		piece, arrived := sent.ArrivedFrom(s.Path)
		return arrived && piece.Kind != opening.Mention
	})
	p.Flaws = slices.DeleteFunc(slices.Clone(p.Flaws), func(f settings.Flaw) bool { return !bearsOut(sent, f) })
	if p.Memory != nil {
		if piece, _ := sent.ArrivedFrom(p.Memory.Path); !piece.Cut && piece.Name != "" {
			p.Memory = nil
		}
	}
	return &p
}

func bearsOut(sent *opening.Opening, f settings.Flaw) bool {
	piece, arrived := sent.ArrivedFrom(f.File)
	switch f.Kind {
	case settings.MisnamedInstructions, settings.LinkLeavesProject, settings.DanglingLink, settings.MisplacedSkill, settings.MisplacedAgent,
		settings.MissingField, settings.UnreadFile, settings.ServersNotJSON, settings.ServersElsewhere:
		return !arrived
	case settings.BrokenFrontMatter, settings.LateFrontMatter:
		return !arrived || piece.Kind == opening.Skill // which is listed all the same, by its first line
	case settings.LongDescription:
		return piece.Cut
	case settings.Garbled:
		return piece.Garbled()
	case settings.InstructionsOff:
		return !slices.ContainsFunc(sent.Pieces, func(p opening.Piece) bool { return p.Kind == opening.Instructions })
	case settings.PluginAbsent:
		name, _, _ := strings.Cut(f.Subject, "@")
		return !slices.Contains(sent.Plugins, name)
	}
	return false
}

func (p *pass) notProbed(sent *opening.Opening) (notes []redact.Text) {
	list := func(what redact.Text, names []string) {
		if len(names) > 0 {
			notes = append(notes, what+": "+p.Policy.Name(units.Some(names)))
		}
	}
	var unplaced, offline, late, deferred []string
	for _, piece := range sent.Unplaced {
		unplaced = append(unplaced, p.Short(piece.Name))
	}
	for _, server := range sent.Servers {
		switch {
		case server.Late:
			late = append(late, server.Name)
		case server.Failed && lackedNetwork(server, sent):
			offline = append(offline, server.Name)
		case server.Tools > 0 && !slices.ContainsFunc(sent.Pieces, func(p opening.Piece) bool { return p.IsToolOf(server.Name) }):
			deferred = append(deferred, server.Name)
		}
	}
	for _, hook := range sent.Hooks {
		if hook.Failed && sent.WantedNetwork {
			offline = append(offline, "a "+hook.Name+" hook")
		}
	}
	list("the size of what the client sent in an unknown form", unplaced)
	list("what failed, and may need the network that the probe withholds", offline)
	list("MCP servers that were still starting", late)
	list("MCP servers that you have not approved, which were not started", sent.Unapproved)
	list("the tool descriptions of these MCP servers, which load only when the model searches", deferred)
	return append(notes, "settings and feature flags that come from a server, and whatever loads later in a session",
		"whether guards and permission rules work; `hushlint doctor` checks those")
}
