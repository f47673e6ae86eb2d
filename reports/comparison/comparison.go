// Package comparison is the report of `hushlint compare`.
package comparison

import (
	"io"
	"slices"
	"time"

	"hushlint/detectors"
	"hushlint/detectors/compare"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports"
	"hushlint/reports/markdown"
	"hushlint/reports/screen"
)

// A Report sets findings and cost side by side.
type Report struct {
	Schema int            `json:"schema"`
	Intake reports.Intake `json:"scan"`
	*compare.Comparison
	Usage  spend.Usage    `json:"usage"`
	Hidden reports.Hidden `json:"hidden"`

	zone *time.Location
}

// New compares the findings that an audit with the same view would list.
func New(in *reports.Input, result *detectors.Result, view reports.View, compared func(compare.Input) *compare.Comparison) *Report {
	findings, input := reports.NewFindings(result, view, in.Policy), compare.Input{Scope: in.Spend(), Coverage: result.Coverage}
	for _, cause := range findings.New.Causes() {
		sources := make([]*detectors.Reported, len(cause))
		for i, f := range cause {
			sources[i] = f.Source
		}
		input.Causes = append(input.Causes, sources)
	}
	return &Report{reports.Schema, reports.NewIntake(in), compared(input), input.Usage(), findings.Hidden, in.Zone}
}

// WriteTable writes the report for a terminal, with at most top rows in each long list unless top is 0.
func (r *Report) WriteTable(w io.Writer, style screen.Style, top int) error {
	s := screen.New(w, style)
	s.Text("", r.Intake.Headline())
	reports.WriteImprint(s, r.Intake.Imprint)
	if verdict := r.verdict(); verdict != "" {
		s.Line("")
		s.Painted(screen.Bold, "", verdict)
	}
	reports.WriteSections(s, r.sections(top))
	reports.WriteNotes(s, r.notes())
	return s.Err()
}

// WriteMarkdown writes the same for a CI summary or a chat.
func (r *Report) WriteMarkdown(w io.Writer, top int) error {
	d := markdown.New(w)
	d.Heading(2, "Claude Code comparison")
	d.Paragraph(reports.MarkdownImprint(r.Intake.Headline(), r.Intake.Imprint))
	if verdict := r.verdict(); verdict != "" {
		d.Paragraph(markdown.Strong(verdict))
	}
	reports.MarkdownSections(d, r.sections(top))
	d.Notes(r.notes())
	return d.Err()
}

func (r *Report) sections(top int) []reports.Section {
	switch {
	case r.Intake.Sessions == 0:
		return nil
	case r.Before != nil:
		return append([]reports.Section{r.figureSection(), r.changeSection()}, r.causeSections(top)...)
	}
	return []reports.Section{r.groupFindings(), r.groupCost(), r.groupRates(), r.standouts(top)}
}

func (r *Report) notes() (notes []redact.Text) {
	if r.Intake.Sessions > 0 {
		notes = []redact.Text{"A rate is findings per 100 turns that the detector could check. A newer client lets more detectors check, so judge by their own rates, not by the total."}
	}
	if slices.ContainsFunc(r.Sides(), func(s *compare.Side) bool { return s.TooFew && s.Turns > 0 }) || r.hasDoubtfulRate() {
		notes = append(notes, "A rate with "+doubt+" rests on fewer than "+units.Number(compare.FewestTurns)+" turns: too few to tell.")
	}
	if len(r.Causes) > 0 {
		notes = append(notes, "A cause is looked for among its own people and projects. Where its rate is unclear, it may have come or gone by chance.")
	}
	if r.By == spend.ByModel {
		notes = append(notes, "A turn, with its findings and its subagents' cost, belongs to the model that answered first. The total cost is each model's own.")
	}
	return slices.Concat(r.Intake.Notes, notes, r.Hidden.Notes(), r.Usage.Notes())
}

func (r *Report) hasDoubtfulRate() bool {
	return slices.ContainsFunc(r.found(), func(d compare.Detector) bool {
		return slices.ContainsFunc(d.Rates(), func(rate compare.Rate) bool { return rate.TooFew && rate.Turns > 0 })
	})
}

// found is the detectors with any finding.
func (r *Report) found() []compare.Detector {
	return slices.DeleteFunc(slices.Clone(r.Detectors), func(d compare.Detector) bool { return d.Findings == 0 })
}
