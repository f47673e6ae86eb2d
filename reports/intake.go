package reports

import (
	"slices"
	"time"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// An Intake says what was read, and what could not be.
type Intake struct {
	Files           int          `json:"files"`
	Sessions        int          `json:"sessions"`
	Subagents       int          `json:"subagents"`
	Records         int          `json:"records"`
	DamagedLines    int          `json:"damaged_lines"`
	RefusedCommands int          `json:"refused_commands"`
	First           units.Time   `json:"first"`
	Last            units.Time   `json:"last"`
	NewestClient    redact.Text  `json:"newest_client"`
	Damaged         []Damage     `json:"damaged"`
	Unreadable      []Unreadable `json:"unreadable"`
	Imprint

	// Notes puts the gaps into words: silence is not health.
	Notes []redact.Text `json:"-"`
	// Unsupported is the Notes on input past hushlint's limits, of which no warning tells.
	Unsupported []redact.Text `json:"-"`
	opened      int           // sessions, before the filter
}

// Damage is the bad lines of one file.
type Damage struct {
	File  redact.Text `json:"file"`
	Count int         `json:"count"`
	Lines []int       `json:"lines"` // the first few
	Cause redact.Text `json:"cause"`
	Lost  bool        `json:"-"` // not every record was recovered
}

// Warning begins with the first bad line's file:line.
func (d Damage) Warning() redact.Text {
	warning := redact.Sprintf("%s:%s: %s", d.File, units.Digits(d.Lines[0]), d.Cause)
	if d.Count > 1 {
		warning += " (" + units.Count(d.Count, "damaged line") + ")"
	}
	return warning
}

// Unreadable is a path that could not be read to its end, or that held no transcripts.
type Unreadable struct {
	Path  redact.Text `json:"path"`
	Cause redact.Text `json:"cause"`
}

// NewIntake describes the input.
func NewIntake(in *Input) Intake {
	s := Intake{
		Files: in.Corpus.Files, Records: in.Corpus.Records, RefusedCommands: in.Corpus.RefusedCommands,
		Imprint: NewImprint(in),
		Damaged: DamagedFiles(in), Unreadable: UnreadablePaths(in),
	}
	var newest wire.Version
	for _, session := range in.Filter.Sessions(in.Corpus) {
		s.Sessions++
		s.Subagents += session.Subagents
		newest = max(newest, session.Version)
		s.First, s.Last = earlier(s.First, session.Start), later(s.Last, session.End)
	}
	if in.Filter != (ingest.Filter{}) {
		s.opened = len(ingest.Filter{}.Sessions(in.Corpus))
	}
	if s.Sessions > 0 {
		s.First, s.Last = later(s.First, in.Filter.Since), earlier(s.Last, in.Filter.Until)
	}
	for _, damage := range s.Damaged {
		s.DamagedLines += damage.Count
	}
	s.NewestClient = redact.Word(newest)
	s.Unsupported = append(refusalNote(s.RefusedCommands), ClientNote(newest)...)
	s.Notes = s.notes(in)
	return s
}

// earlier and later pass over a time that is unknown.
func earlier(t units.Time, other time.Time) units.Time {
	if !other.IsZero() && (t.IsZero() || other.Before(t.Time)) {
		return units.Time{Time: other}
	}
	return t
}

func later(t units.Time, other time.Time) units.Time {
	if other.After(t.Time) {
		return units.Time{Time: other}
	}
	return t
}

// DamagedFiles lists the files that had bad lines.
func DamagedFiles(in *Input) []Damage {
	damaged := []Damage{}
	for _, d := range in.Corpus.Damage {
		damaged = append(damaged, Damage{in.Policy.Name(d.File), d.Lines, d.At, redact.Word(d.Cause), d.Cause != ingest.Recovered})
	}
	return damaged
}

// UnreadablePaths lists what the user asked for and did not get.
func UnreadablePaths(in *Input) []Unreadable {
	paths := []Unreadable{}
	for _, p := range slices.Concat(in.Listing.Problems, in.Corpus.Problems) {
		paths = append(paths, Unreadable{in.Policy.Name(p.Path), in.Policy.Name(p.Err.Error())})
	}
	for _, root := range in.Listing.EmptyRoots() {
		if !root.Guessed {
			paths = append(paths, Unreadable{in.Policy.Name(root.Path), "holds no Claude Code transcripts (.jsonl, .jsonl.gz or .jsonl.zst)"})
		}
	}
	return paths
}

func (s Intake) notes(in *Input) (notes []redact.Text) {
	if n := len(s.Unreadable); n > 0 {
		notes = append(notes, redact.Sprintf("%s could not be read, so this report is partial: %s: %s.",
			units.Count(n, "path"), s.Unreadable[0].Path, s.Unreadable[0].Cause))
	}
	if s.DamagedLines > 0 {
		outcome := redact.Text("every record was recovered")
		if i := slices.IndexFunc(s.Damaged, func(d Damage) bool { return d.Lost }); i >= 0 {
			outcome = "some could not be read, as in " + s.Damaged[i].File
		}
		notes = append(notes, redact.Sprintf("%s in %s; %s.", units.Count(s.DamagedLines, "damaged line"), units.Count(len(s.Damaged), "file"), outcome))
	}
	if oldest := oldestTranscript(in); !s.Since.IsZero() && oldest.After(s.Since.Time) {
		notes = append(notes, redact.Sprintf("The window starts before the oldest transcript (%s). The client deletes them after 30 days; "+
			"`hushlint archive` keeps them.", oldest.Minute(s.zone)))
	}
	return append(notes, s.Unsupported...)
}

func refusalNote(commands int) (notes []redact.Text) {
	if commands > 0 {
		notes = append(notes, units.Count(commands, "Bash command")+" over 1 MB or nested past 200 levels could not be analysed.")
	}
	return notes
}

// ClientNote is empty unless a client is too new to have been tested.
func ClientNote(newest wire.Version) (notes []redact.Text) {
	if newest > wire.NewestTested {
		notes = append(notes, redact.Sprintf("Client %s is newer than the newest tested, %s; its new kinds of record are skipped.", redact.Word(newest), redact.Word(wire.NewestTested)))
	}
	return notes
}

func oldestTranscript(in *Input) (oldest units.Time) {
	for _, source := range in.Listing.Sources {
		if source.Modified.Before(in.Opened.Since) {
			return units.Time{Time: source.Modified}
		}
	}
	for _, session := range in.Corpus.Sessions {
		oldest = earlier(oldest, session.Start)
	}
	return oldest
}

// Headline says in one sentence what the report covers.
func (s Intake) Headline() redact.Text {
	if s.Sessions == 0 {
		if window := s.window(); window != "" {
			return "No sessions match the time window" + window + "."
		}
		return "No sessions match the filters."
	}
	period := s.First.Day(s.zone)
	if last := s.Last.Day(s.zone); last != period {
		period += " to " + last
	}
	extent := units.Count(s.Files, "file") + ", " + units.Count(s.Records, "record")
	if s.opened > s.Sessions { // the files and records are then not these sessions' alone
		extent = "picked from " + units.Number(s.opened)
	}
	return redact.Sprintf("Read %s (%s), %s.", units.Count(s.Sessions, "session"), extent, period)
}
