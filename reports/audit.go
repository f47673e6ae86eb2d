package reports

import (
	"slices"
	"sync"

	"hushlint/detectors"
	"hushlint/detectors/baseline"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
)

// An Audit is the report of `hushlint audit`.
type Audit struct {
	Schema int    `json:"schema"`
	Intake Intake `json:"scan"`
	Findings
	Usage     spend.Usage `json:"usage"`
	Coverage  []Coverage  `json:"coverage"`
	BashFirst BashFirst   `json:"bash_first"`
	Rules     []RuleCount `json:"rules,omitempty"`
	People    []*Person   `json:"people"`

	// Memory lets this report serve as the next baseline for findings that it does not hold.
	baseline.Memory

	Silence Silence `json:"-"`

	in      *Input
	details bool
}

// Coverage says in how many sessions a detector's silence means anything.
type Coverage struct {
	Detector redact.Text `json:"detector"`
	Checked  int         `json:"sessions_checked"`
	Unknown  int         `json:"sessions_unknown"`
}

// BashFirst is the reach and the effect of the Bash-first instruction.
type BashFirst struct {
	Threads          int `json:"threads"`
	Steered          int `json:"threads_steered"`
	Subagents        int `json:"subagents_steered"`
	Late             int `json:"steered_after_first_call"`
	Projects         int `json:"projects"`
	BashEditsWith    int `json:"bash_edits_with"`
	ToolEditsWith    int `json:"tool_edits_with"`
	BashEditsWithout int `json:"bash_edits_without"`
	ToolEditsWithout int `json:"tool_edits_without"`
}

// NewAudit builds the report.
func NewAudit(in *Input, result *detectors.Result, view View) *Audit {
	s := result.Steering
	a := &Audit{
		Schema:    Schema,
		Coverage:  make([]Coverage, len(result.Coverage)),
		BashFirst: BashFirst{s.Threads, s.Steered, s.Subagents, s.Late, s.Projects, s.With.Shell, s.With.Tool, s.Without.Shell, s.Without.Tool},
		Rules:     newRuleCounts(result.Rules, in.Policy),
		in:        in,
		details:   view.Details,
	}
	var summing sync.WaitGroup
	summing.Go(func() { a.Usage = in.Spend().Usage() })
	view.Baseline.Settle(in.Corpus.Sessions)
	a.Intake, a.Findings = NewIntake(in), NewFindings(result, view, in.Policy)
	summing.Wait()
	for i, c := range result.Coverage {
		a.Coverage[i] = Coverage{redact.Word(c.Detector), c.Checked, c.Unknown}
	}
	a.People = newPeople(in, a.New)
	a.Silence = newSilence(in, a.People, view.Baseline != nil || !in.Filter.Since.IsZero())
	listed := make([]*detectors.Reported, len(a.All))
	for i, f := range a.All {
		listed[i] = f.Source
	}
	a.Memory = view.Baseline.CarryOver(slices.Concat(result.Findings, result.Earlier), listed)
	return a
}

// Empty reports whether the filters left nothing to report on.
func (a *Audit) Empty() bool { return a.Intake.Sessions == 0 && len(a.All) == 0 }

// Verdict counts the findings, and does not let a partial audit pass for a whole one.
func (a *Audit) Verdict() redact.Text {
	verdict := a.Findings.Verdict()
	if a.Empty() {
		verdict = "Nothing to audit"
	}
	if n := len(a.Intake.Unreadable); n > 0 {
		verdict += ", but " + units.Count(n, "path") + " could not be read"
	}
	return verdict
}

// Leading is [Group.Leading] of the new findings, or with details every cause.
func (a *Audit) Leading(n int) (causes []Group, left int) {
	if a.details {
		return a.New.Causes(), 0
	}
	return a.New.Leading(n)
}

// DetailsCommand lists every finding of this report, also once the baseline knows them.
func (a *Audit) DetailsCommand() redact.Text {
	return redact.TrimSpace(redact.TrimSpace("hushlint --details "+a.in.Flags) + " " + a.in.Paths)
}

// Sentence puts the figures into words, or is empty if no thread was steered.
func (b BashFirst) Sentence() redact.Text {
	if b.Steered == 0 {
		return ""
	}
	return redact.Sprintf("%s of %s got the instruction (%s, %s after the first tool call) in %s. "+
		"Bash made %s of %s edits with it, and %s of %s without.",
		units.Number(b.Steered), units.Count(b.Threads, "thread"), units.Count(b.Subagents, "subagent"), units.Number(b.Late),
		units.Count(b.Projects, "project"),
		units.Number(b.BashEditsWith), units.Number(b.BashEditsWith+b.ToolEditsWith),
		units.Number(b.BashEditsWithout), units.Number(b.BashEditsWithout+b.ToolEditsWithout))
}

// Notes says what could not be read, checked or priced, and what is not shown.
func (a *Audit) Notes() []redact.Text {
	return slices.Concat(a.Intake.Notes, a.findingNotes(), a.Usage.Notes())
}

func (a *Audit) findingNotes() (notes []redact.Text) {
	if late := a.New.count(func(f *detectors.Reported) bool { return !f.Time.IsZero() && f.Time.Before(a.Intake.Since.Time) }); late > 0 {
		notes = append(notes, "Dated before the window, but not reported until now: "+units.Count(late, "finding")+".")
	}
	hidden := a.Hidden
	hidden.Known -= len(a.Before)
	return slices.Concat(notes, a.coverageNotes(), hidden.Notes())
}

// Unseen is the coverage of the detectors that could not check every session.
func (a *Audit) Unseen() []Coverage {
	return slices.DeleteFunc(slices.Clone(a.Coverage), func(c Coverage) bool { return c.Unknown == 0 })
}

func (a *Audit) coverageNotes() []redact.Text {
	var blind []redact.Text
	for _, c := range a.Unseen() {
		blind = append(blind, c.Detector+" ("+units.Number(c.Unknown)+")")
	}
	if len(blind) == 0 {
		return nil
	}
	return []redact.Text{"Sessions not checkable: " + units.Some(blind) + "."}
}
