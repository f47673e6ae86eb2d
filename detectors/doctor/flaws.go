package doctor

import (
	"cmp"
	"slices"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/ingest/settings"
)

// An advice words one kind of flaw. In its texts, {text}, {instead} and {path} stand for the flaw's fields of those names, which are
// quoted, {want} for hushlint's own words, and {place} for an Instead that is one of the client's own files or keys.
type advice struct {
	message, fix redact.Text
	severity     detectors.Severity // unless it is the check's
	confidence   detectors.Confidence
}

// flaws are the kinds that a check reports.
type flaws map[settings.FlawKind]advice

// word makes a finding of a flaw, if it is of one of these kinds.
func (p *pass) word(kinds flaws, flaw settings.Flaw) (detectors.Finding, bool) {
	a, ok := kinds[flaw.Kind]
	if !ok {
		return detectors.Finding{}, false
	}
	if flaw.Instead == "" && redact.Contains(a.fix, "{instead}") {
		a.fix = "" // the check's own is general
	}
	fill := func(template redact.Text) redact.Text {
		return redact.Replace(template, "{text}", p.Quote(flaw.Text), "{instead}", p.whole(flaw.Instead), "{path}", p.named(flaw.Path),
			"{want}", p.Policy.Name(flaw.Want), "{place}", p.Policy.Name(flaw.Instead))
	}
	return detectors.Finding{Subject: flaw.Subject, Message: fill(a.message), Fix: fill(a.fix), Severity: a.severity, Confidence: a.confidence}, true
}

// report is the run of a check that has only the project's flaws to word.
func (kinds flaws) report(p *pass) {
	for _, flaw := range p.Flaws {
		if f, ok := p.word(kinds, flaw); ok {
			p.report(flaw.Position, f)
		}
	}
}

// reportOfHook reports a hook's flaws of these kinds, and as hints those that it may be built to live with.
func (kinds flaws) reportOfHook(p *pass, hook settings.Hook, amend func(*detectors.Finding, settings.Flaw)) {
	for i, flaw := range slices.Concat(hook.Flaws, hook.Doubts) {
		f, ok := p.word(kinds, flaw)
		if !ok {
			continue
		}
		f.Subject, f.Severity = hook.Command, cmp.Or(f.Severity, weight(hook))
		if amend(&f, flaw); i >= len(hook.Flaws) {
			f.Confidence = detectors.Possible
		}
		p.report(flaw.Position, f)
	}
}
