package doctor

import (
	"slices"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest/settings"
)

// An OwnHook is one of hushlint's hooks, as a settings file should have it.
type OwnHook struct {
	File, Program, Subcommand string
	Event                     settings.Event
	Tool                      string // one that its matcher must take, if its event is about tools
}

// An Obstacle is why a hook would not do its work.
type Obstacle struct {
	settings.Position
	Message, Fix redact.Text
}

// Cause is the message with its place.
func (o *Obstacle) Cause() redact.Text {
	return redact.Mask.Name(o.File) + ":" + units.Digits(o.Line) + ": " + o.Message
}

// Verify returns the entry by which the client would run one of hushlint's hooks, or else what stands in its way.
func Verify(project *settings.Project, want OwnHook) (settings.Hook, *Obstacle) {
	p := &pass{Reporter: &detectors.Reporter{}, Project: project}
	obstacle := p.obstacleAmong(slices.DeleteFunc(slices.Clone(p.Flaws), func(f settings.Flaw) bool { return f.File != want.File }), invalidFlaws)
	for _, hook := range p.Hooks {
		if hook.File == want.File && hook.Calls(want.Program) == want.Subcommand && hook.Event == want.Event {
			if obstacle = p.obstacleTo(hook, want); obstacle == nil {
				return hook, nil
			}
		}
	}
	if obstacle == nil {
		obstacle = &Obstacle{settings.Position{File: want.File, Line: 1}, "the client would not find the hook in this file", "Run `hushlint doctor`."}
	}
	return settings.Hook{}, obstacle
}

func (p *pass) obstacleTo(hook settings.Hook, want OwnHook) *Obstacle {
	const reinstall = "Run `hushlint hook uninstall` with the same flags, and install again."
	switch {
	case hook.Off.File != "":
		return p.obstacleAmong(p.Flaws, hooksOff)
	case hook.Dead:
		return p.obstacleAmong(hook.Flaws, triggerFlaws)
	case hook.Broken():
		return p.obstacleAmong(hook.Flaws, startFlaws)
	case want.Tool != "" && !hook.Matcher.Matches(want.Tool):
		message := redact.Sprintf(`its entry is under the matcher "%s", which does not take %s`, p.Quote(hook.Matcher.Text), p.Quote(want.Tool))
		return &Obstacle{hook.Position, message, reinstall}
	case hook.Async:
		return &Obstacle{hook.Position, `its entry is "async", so the client does not wait for its answer`, reinstall}
	}
	return nil
}

func (p *pass) obstacleAmong(found []settings.Flaw, kinds flaws) *Obstacle {
	for _, flaw := range found {
		if f, ok := p.word(kinds, flaw); ok {
			return &Obstacle{flaw.Position, f.Message, f.Fix}
		}
	}
	return nil
}
