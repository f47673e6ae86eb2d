package main

import (
	"slices"

	"hushlint/detectors/spend"
	"hushlint/ingest/source"
	"hushlint/reports"
)

// maxWarnings keeps a folder of bad files from flooding the terminal. JSON lists them all.
const maxWarnings = 10

// warnOfDamage is silent about what cost nothing or was told last night, since cron mails every warning.
func (r *reading) warnOfDamage() {
	damaged := slices.DeleteFunc(reports.DamagedFiles(&r.Input), func(d reports.Damage) bool {
		return !d.Lost || r.baseline.KnowsDamage(string(d.File), d.Count)
	})
	for _, d := range damaged[:min(len(damaged), maxWarnings)] {
		r.app.warnf("%s", d.Warning())
	}
	if more := len(damaged) - maxWarnings; more > 0 {
		r.app.warnf("%d more files have damaged lines; `hushlint audit --format json` lists them", more)
	}
}

func (a *app) warnOfUnarchived(problems []source.Problem) {
	for _, p := range problems[:min(len(problems), maxWarnings)] {
		a.warnf("cannot archive %s: %v", p.Path, p.Err)
	}
	if more := len(problems) - maxWarnings; more > 0 {
		a.warnf("cannot archive %d more files", more)
	}
}

// warnOfGaps says what a format for programs has no place for.
func (r *reading) warnOfGaps(intake reports.Intake) {
	if intake.Sessions == 0 {
		r.app.warnf("%s", intake.Headline())
	}
	for _, note := range intake.Unsupported {
		r.app.warnf("%s", note)
	}
}

// warnOfUnpriced keeps a cost of 0 in a table from passing for free.
func (r *reading) warnOfUnpriced(usage spend.Usage) {
	if len(usage.UnpricedModels) > 0 {
		r.app.warnf("%s", usage.UnpricedNote())
	}
}
