// Package show reports on one session: what the model was given, what it did
// turn by turn, what went wrong where, and what /rewind can undo.
package show

import (
	"fmt"
	"slices"
	"time"

	"hushlint/detectors"
	"hushlint/detectors/provenance"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/reports"
)

// Options say which turns to show.
type Options struct {
	Turns        Range // only these, with all their text
	OnlyFindings bool  // only those that have a finding
}

// A Report is the report of `hushlint show`.
type Report struct {
	Schema int `json:"schema"`
	reports.Imprint
	Session Session `json:"session"`
	reports.Findings
	Usage      spend.Usage   `json:"usage"`
	Given      []*Given      `json:"given"`
	Unrecorded []redact.Text `json:"unrecorded"` // what this client leaves no trace of
	Subagents  []*Subagent   `json:"subagents"`
	Turns      []*Turn       `json:"turns"`
	Files      []File        `json:"files_changed"`
	Restored   int           `json:"files_rewound"` // left out of Files: only rewound turns changed them

	options Options
	zone    *time.Location
	notes   []redact.Text
	places  stepIndex
	turnOf  map[*reports.Finding]int
}

// A Session is the facts that open a report, and one row of a list.
type Session struct {
	ID         redact.Text `json:"session_id"`
	Title      redact.Text `json:"title"`
	Person     redact.Text `json:"person"`
	Project    redact.Text `json:"project"`
	Branch     redact.Text `json:"branch"`
	File       redact.Text `json:"file"`
	Client     redact.Text `json:"client_version"`
	Start      units.Time  `json:"start"`
	End        units.Time  `json:"end"`
	Records    int         `json:"records"`
	ForkedFrom redact.Text `json:"forked_from"`

	// A list leaves these out.
	Models      []redact.Text `json:"models,omitzero"`
	Turns       int           `json:"turns,omitzero"`
	Calls       int           `json:"tool_calls,omitzero"`
	Checkpoints bool          `json:"has_checkpoints,omitzero"`
}

const maxTitle = 120

func newSession(s *ingest.SessionInfo, policy redact.Policy) Session {
	return Session{
		ID: policy.Name(s.ID), Title: policy.Quote(s.Title, maxTitle), Person: policy.Name(s.Person),
		Project: policy.Name(s.Project), Branch: policy.Name(s.Branch), File: policy.Name(s.Files[0]),
		Client: redact.Word(s.Version), Start: units.Time{Time: s.Start}, End: units.Time{Time: s.End},
		Records: s.Records, ForkedFrom: policy.Name(s.ForkedFrom),
	}
}

// New words a session's story. Call it during the scan, and Finish after.
func New(session *ingest.Session, policy redact.Policy, options Options) *Report {
	r := &Report{Schema: reports.Schema, Session: newSession(session.SessionInfo, policy), options: options}
	b := newBuilder(session, policy, options.Turns)
	r.Turns, r.Subagents, r.places = b.timeline(), b.subagents, b.places
	r.Given, r.Unrecorded = b.given(), provenance.Unrecorded(session.Version)
	r.Files, r.Restored = b.files()
	if main := session.Main(); main != nil && r.Session.Title == "" {
		if opener, ok := main.Turns()[0].Opener(); ok {
			r.Session.Title = b.quote(opener.Gist(), maxTitle)
		}
	}
	if b.missing > 0 {
		r.notes = []redact.Text{redact.Sprintf("No transcript was found for %s, whose steps and edits are not shown.", units.Count(b.missing, "subagent"))}
	}
	if r.Restored > 0 {
		r.notes = append(r.notes, redact.Sprintf("Not listed: %s that only rewound turns changed. "+
			"/rewind restores such a file unless told to keep the code, and leaves no record of which it did.", units.Count(r.Restored, "file")))
	}
	r.Session.Models = b.addSpend(r.Turns)
	r.Session.Turns, r.Session.Calls, r.Session.Checkpoints = len(r.Turns), session.Calls().Len(), session.HasBackups
	return r
}

// Finish puts the findings in their places, and drops the turns that were not asked for.
func (r *Report) Finish(in *reports.Input, result *detectors.Result, view reports.View) error {
	if r.options.Turns.First > len(r.Turns) {
		return fmt.Errorf("--turn %s: the session has %s", r.options.Turns, units.Count(len(r.Turns), "turn"))
	}
	view.Info = true // whoever opens one session wants all that happened in it
	r.Findings, r.Usage, r.zone = reports.NewFindings(result, view, in.Policy), in.Spend().Usage(), in.Zone
	r.turnOf = make(map[*reports.Finding]int, len(r.All))
	flagged := map[int]bool{}
	for _, f := range r.All {
		if step, ok := r.places.find(f.Source); ok {
			step.Findings, step.findings = append(step.Findings, f.ID), append(step.findings, f)
			r.turnOf[f], flagged[step.turn] = step.turn, true
		}
	}
	r.Turns = slices.DeleteFunc(r.Turns, func(t *Turn) bool {
		return !r.isOverview() && !r.options.Turns.holds(t.Number) || r.options.OnlyFindings && !flagged[t.Number]
	})
	r.Imprint = reports.NewImprint(in)
	usage := r.Usage
	usage.Client = spend.ClientTotal{} // it stands beside the cost
	r.notes = slices.Concat(r.notes, reports.NewIntake(in).Notes, blindNotes(result), r.Hidden.Notes(), usage.Notes(), r.Sentences())
	return nil
}

func blindNotes(result *detectors.Result) []redact.Text {
	var blind []redact.Text
	for _, c := range result.Coverage {
		if c.Unknown > 0 {
			blind = append(blind, redact.Word(c.Detector))
		}
	}
	if len(blind) == 0 {
		return nil
	}
	return []redact.Text{"Not checkable from this transcript: " + redact.Join(blind, ", ") + "."}
}
