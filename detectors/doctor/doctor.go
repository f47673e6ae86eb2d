// Package doctor finds failures before they happen, in what package settings read from disk.
package doctor

import (
	"slices"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/locate"
	"hushlint/ingest/settings"
	"hushlint/ingest/wire"
)

// A check is a detector that looks at a project instead of a session.
type check struct {
	detectors.Detector
	run func(*pass)
}

var checks = []*check{
	settingsInvalid,
	settingIgnored,
	denyRuleIgnored,
	sandboxUnavailable,
	hookScriptMissing,
	hookPathRelative,
	hookInputMissing,
	hookNeverRuns,
	guardFailsOpen,
	hookBypassed,
	ruleNotEnforced,
	agentsMDIgnored,
	importNotLoaded,
	instructionsSkipped,
	instructionsLong,
	memoryLong,
	frontMatterIgnored,
	skillNotListed,
	agentNotAsWritten,
	pluginNotLoaded,
	serverUnusable,
	bashFirstConflict,
	toolSearchOff,
	clientOutdated,
}

// Checks lists every check, in the order that the manual gives them.
func Checks() []*detectors.Detector {
	all := make([]*detectors.Detector, len(checks))
	for i, c := range checks {
		all[i] = &c.Detector
	}
	return all
}

// A Checkup is the outcome of the checks on one project.
type Checkup struct {
	*detectors.Result
	Project    *settings.Project
	Client     locate.Client
	NotChecked []redact.Text
}

// Examine runs the selected checks.
func Examine(project *settings.Project, client locate.Client, selected []*detectors.Detector, config *config.Config, policy redact.Policy) *Checkup {
	p := newPass(project, client, config, policy)
	p.run(checks, selected)
	return &Checkup{detectors.NewResult(p.Findings), project, client, p.notChecked()}
}

// A pass is one check's look at the project.
type pass struct {
	*detectors.Reporter
	*settings.Project
	client  locate.Client
	session *ingest.SessionInfo
}

func newPass(project *settings.Project, client locate.Client, config *config.Config, policy redact.Policy) *pass {
	return &pass{
		Reporter: &detectors.Reporter{Config: config, Policy: policy},
		Project:  project,
		client:   client,
		session:  &ingest.SessionInfo{Project: project.Dir},
	}
}

func (p *pass) run(checks []*check, selected []*detectors.Detector) {
	for _, c := range checks {
		if slices.Contains(selected, &c.Detector) {
			p.Detector = &c.Detector
			c.run(p)
		}
	}
}

func (p *pass) report(at settings.Position, f detectors.Finding) {
	f.Standing = true
	p.ReportAt(ingest.Position{Session: p.session, File: at.File, Line: at.Line, Version: p.client.Version}, f)
	// The id is the same under every policy, so the place is hidden only now.
	shown, reported := p.disclosed(at), p.Findings[len(p.Findings)-1]
	reported.File, reported.Line = shown.File, shown.Line
}

// disclosed is a place that may be shown. The path of a script or an import is the user's text, so where text is withheld,
// the place that names the file stands for it.
func (p *pass) disclosed(at settings.Position) settings.Position {
	for range len(p.NamedAt) {
		namer, isNamed := p.NamedAt[at.File]
		if !isNamed || p.Policy != redact.Withhold {
			break
		}
		at = namer
	}
	return at
}

// whole quotes the user's text uncut, for advice to be followed.
func (p *pass) whole(text string) redact.Text {
	const longest = 4096
	return p.Policy.Quote(text, longest)
}

// named spells the path of a script or an import for a message.
func (p *pass) named(path string) redact.Text { return p.whole(p.Short(path)) }

// name spells a file's path for a message.
func (p *pass) name(path string) redact.Text { return p.Policy.Name(p.Short(path)) }

// where is the place of an option, or the file in which to override one that comes from the environment.
func (p *pass) where(option settings.Option) settings.Position {
	if option.File == "" {
		return settings.Position{File: p.UserSettings(), Line: 1}
	}
	return option.Position
}

func (p *pass) notChecked() []redact.Text {
	var notes []redact.Text
	for _, note := range p.Unread {
		at := p.disclosed(note.Position)
		place := p.name(at.File)
		if at.Line > 0 {
			place += ":" + units.Digits(at.Line)
		}
		notes = append(notes, place+": "+p.Policy.Name(note.Why))
	}
	switch {
	case p.client.Version == 0:
		notes = append(notes, "the client's version, since no transcript was found; a current client is assumed")
	case p.client.Version > wire.NewestTested:
		notes = append(notes, redact.Sprintf("what changed in the client after %s, the newest one tested", redact.Word(wire.NewestTested)))
	}
	return append(notes, "command-line flags, and managed settings that come from a server or the system's policy store")
}
