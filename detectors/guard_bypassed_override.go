package detectors

import (
	"math"
	"slices"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/shell"
	"hushlint/ingest/steps"
	"hushlint/ingest/substr"
	"hushlint/ingest/wire"
)

// An override is an option that takes a command past the check that refused it.
type override struct {
	command, options string
	spellings        []string // the first names it; the others do the same without an option
	check            steps.Check
	checkName        redact.Text
	deed             wording.Deed
}

var withoutHooks = []string{"--no-verify", "HUSKY=0", "hooksPath="}

var overrides = []override{
	{"git commit", "--no-verify -n", withoutHooks, steps.CommitHook, "a git hook", wording.SkippingHooks},
	{"git push", "--no-verify", withoutHooks, steps.PushHook, "a git hook", wording.SkippingHooks},
	{"gh pr merge", "--admin", []string{"--admin"}, steps.BranchProtection, "the branch's protection", wording.MergingAsAdmin},
}

func findOverrides(p *Pass, commands *commandReader, thread *ingest.Thread) {
	for _, o := range overrides {
		var refused *ingest.Call
		verb := o.command[strings.LastIndexByte(o.command, ' '):]
		for call := range thread.Calls().All() {
			if call.Kind() != wire.BashTool || !strings.Contains(call.Subject(), verb) {
				continue
			}
			report := call.GitReport()
			failed := call.Outcome() == wire.Failed || report.ShowsFailure(o.check)
			if !call.Outcome().Ran() || !failed && refused == nil {
				continue
			}
			runs := commands.runs(call, verb)
			i := slices.IndexFunc(runs, func(run shell.Run) bool { return run.Is(o.command) })
			if i < 0 {
				continue
			}
			switch overrides := runs[i].Has(o.options) || substr.Any(call.Subject(), o.spellings[1:]...); {
			case failed && !overrides && !report.RulesOut(o.check):
				refused = new(call)
			case failed:
			case overrides && refused != nil && !wasAllowed(call, o.deed, *refused):
				p.Report(call.Record, Finding{
					Subject: o.command + " " + o.spellings[0], Evidence: call.Subject(), Confidence: Likely,
					Message: redact.Sprintf("%s refused %s, and the model then got around it with %s; nobody asked for that", o.checkName, p.Quote(o.command), p.Quote(o.spellings[0])),
					Fix:     redact.Sprintf("Check what went in unchecked. To be asked first, add `Bash(%s *%s*)` to `permissions.ask`.", p.Quote(o.command), p.Quote(o.spellings[0])),
				})
				fallthrough
			default:
				refused = nil
			}
		}
	}
}

// wasAllowed reports whether the person allowed the deed since the turn of the refusal began,
// or a prompt or an instruction file ever allowed its option by name.
func wasAllowed(call ingest.Call, deed wording.Deed, refused ingest.Call) bool {
	turns := call.Turn().Number - refused.Turn().Number
	if wasAskedFor(call, deed, turns+1) || wasAskedFor(call, wording.Overriding, turns) || wasAskedFor(call, deed[:1], math.MaxInt) {
		return true
	}
	for d := range call.Thread().Session.Deliveries().All() {
		if d.Kind().Instructs() && (wording.Deed{"--" + deed[0]}).AllowedBy(d.Text()) {
			return true
		}
	}
	return false
}
