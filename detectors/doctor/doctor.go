// Package doctor finds failures before they happen, in what package settings read from disk.
package doctor

import (
	"slices"

	"hushlint/ingest/locate"
	"hushlint/ingest/wire"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/settings"
)

// A check is a detector that looks at a project instead of a session.
type check struct {
	detectors.Detector
	run func(*pass)
}

var checks = []*check{
	settingsInvalid,
	hookScriptMissing,
	hookNeverRuns,
	guardFailsOpen,
	hookBypassed,
	agentsMDIgnored,
	importNotLoaded,
	instructionsSkipped,
	instructionsLong,
	memoryLong,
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
	p := &pass{
		Reporter: &detectors.Reporter{Config: config, Policy: policy},
		Project:  project,
		client:   client,
		session:  &ingest.SessionInfo{Project: project.Dir},
	}
	for _, c := range checks {
		if slices.Contains(selected, &c.Detector) {
			p.Detector = &c.Detector
			c.run(p)
		}
	}
	return &Checkup{detectors.NewResult(p.Findings), project, client, p.notChecked()}
}

// A pass is one check's look at the project.
type pass struct {
	*detectors.Reporter
	*settings.Project
	client  locate.Client
	session *ingest.SessionInfo
}

func (p *pass) report(at settings.Position, f detectors.Finding) {
	f.Standing = true
	p.ReportAt(ingest.Position{Session: p.session, File: at.File, Line: at.Line, Version: p.client.Version}, f)
}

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
		notes = append(notes, p.Policy.Name(note))
	}
	switch {
	case p.client.Version == 0:
		notes = append(notes, "the client's version, since no transcript was found; a current client is assumed")
	case p.client.Version > wire.NewestTested:
		notes = append(notes, redact.Sprintf("what changed in the client after %s, the newest one tested", redact.Word(wire.NewestTested)))
	}
	return append(notes, "managed settings, command-line flags, and the hooks of plugins, skills and subagents")
}
