package reports

import (
	"cmp"
	"io"
	"time"

	"hushlint/detectors/doctor"
	"hushlint/detectors/hookstatus"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports/screen"
)

// A HookStatus is the report of `hushlint hook status`.
type HookStatus struct {
	Schema   int           `json:"schema"`
	Project  redact.Text   `json:"project"`
	Since    time.Time     `json:"since"`
	Sessions int           `json:"sessions"`
	Hooks    []HookRecord  `json:"hooks"`
	Others   []OtherHook   `json:"other_hooks"`
	Problems []redact.Text `json:"problems"`

	zone *time.Location
}

// HookCounts are a hook's runs that left a record.
type HookCounts struct {
	Blocked     int       `json:"blocked"`
	Failed      int       `json:"failed"`
	LastFailure time.Time `json:"last_failure,omitzero"`
}

// A HookRecord is a hook in effect, and how it has fared.
type HookRecord struct {
	HookInEffect
	HookCounts
}

// An OtherHook is one that transcripts tell of, and that is no longer in effect or is not named in them.
type OtherHook struct {
	Event   redact.Text `json:"event"`
	Command redact.Text `json:"command"`
	HookCounts
}

// NewHookStatus builds the report. The checkup's findings are those that keep a hook from working.
func NewHookStatus(in *Input, checkup *doctor.Checkup, status *hookstatus.Status) *HookStatus {
	const longestCommand = 300
	h := &HookStatus{
		Schema: Schema, Project: in.Policy.Name(checkup.Project.Dir), Since: in.Filter.Since.UTC().Truncate(time.Second), Sessions: status.Sessions,
		Hooks: []HookRecord{}, Others: []OtherHook{}, Problems: []redact.Text{}, zone: in.Zone,
	}
	for i, hook := range checkup.Project.HooksInEffect() {
		h.Hooks = append(h.Hooks, HookRecord{newHookInEffect(hook, checkup.Project, checkup.Client, in.Policy), HookCounts(status.InEffect[i])})
	}
	for _, name := range status.OtherNames() {
		h.Others = append(h.Others, OtherHook{in.Policy.Name(name.Event), in.Policy.Quote(name.Command, longestCommand), HookCounts(status.Others[name])})
	}
	for _, f := range NewCheckup(checkup, View{}, in).New {
		h.Problems = append(h.Problems, f.Detector+": "+f.Message)
	}
	return h
}

// WriteTable writes the report for a terminal.
func (h *HookStatus) WriteTable(w io.Writer, style screen.Style) error {
	s := screen.New(w, style)
	s.Text("", redact.Sprintf("%s: %s since %s", h.Project, units.Count(h.Sessions, "session"), units.Date(h.Since.In(h.zone), time.DateOnly)))
	s.Heading(hooksTitle(len(h.Hooks)))
	for _, hook := range h.Hooks {
		hook.write(s)
		h.writeCounts(s, hook.HookCounts)
	}
	if len(h.Others) > 0 {
		s.Heading("Also in the transcripts")
	}
	for _, hook := range h.Others {
		s.Line(screen.Clip("  "+hook.Event+": "+cmp.Or(hook.Command, "hooks that the client did not name"), s.Width))
		h.writeCounts(s, hook.HookCounts)
	}
	if len(h.Problems) > 0 {
		s.Heading("Problems")
		for _, problem := range h.Problems {
			s.Text("  ", problem)
		}
		s.Line("")
		WriteNext(s, "hushlint doctor")
	}
	return s.Err()
}

func (h *HookStatus) writeCounts(s *screen.Screen, c HookCounts) {
	if h.Sessions == 0 {
		return // there is nothing to go by, which is not the same as no failures
	}
	text := "blocked " + units.Count(c.Blocked, "time") + ", failed " + units.Count(c.Failed, "time")
	if c.Failed > 0 {
		text += ", last on " + units.Date(c.LastFailure.In(h.zone), time.DateOnly)
	}
	s.Text("    ", text)
}
