package reports

import (
	"cmp"
	"io"
	"slices"

	"hushlint/detectors/doctor"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest/opening"
	"hushlint/reports/markdown"
	"hushlint/reports/screen"
)

// A Probe is the report of `hushlint probe`.
type Probe struct {
	Schema        int         `json:"schema"`
	Project       redact.Text `json:"project"`
	ClientVersion redact.Text `json:"client_version"`
	Findings
	Arrived    []Arrival     `json:"arrived"` // largest first
	Characters int           `json:"characters"`
	Phrases    []Phrase      `json:"phrases"`
	NotChecked []redact.Text `json:"not_checked"`
}

// An Arrival is one part of the first request.
type Arrival struct {
	Kind       redact.Text `json:"kind"`
	Name       redact.Text `json:"name"`
	Characters int         `json:"characters"`
	Cut        bool        `json:"cut"`
	Short      redact.Text `json:"-"` // Name, for people
}

// A Phrase is one that the user asked about.
type Phrase struct {
	Text  redact.Text   `json:"text"`
	Found bool          `json:"found"`
	In    []redact.Text `json:"in"` // the names of the arrivals that have it; none if it is in the client's own text or the prompt
	Short []redact.Text `json:"-"`
}

// NewProbe builds the report.
func NewProbe(c *doctor.Checkup, sent *opening.Opening, sought []opening.Sought, view View, policy redact.Policy) *Probe {
	r := &Probe{
		Schema: Schema, Project: policy.Name(c.Project.Dir), ClientVersion: redact.Word(sent.Version),
		Findings: NewFindings(c.Result, view, policy), Characters: sent.Characters, Phrases: []Phrase{}, NotChecked: c.NotChecked,
	}
	arrival := func(piece opening.Piece) Arrival {
		a := Arrival{redact.Word(piece.Kind), policy.Name(piece.Name), piece.Characters, piece.Cut, policy.Name(c.Project.Short(piece.Name))}
		if piece.Kind == opening.Memory {
			a.Short = units.PathEnd(a.Name, 1) // its folder's name is as long as the project's path
		}
		return a
	}
	for _, piece := range sent.Pieces {
		r.Arrived = append(r.Arrived, arrival(piece))
	}
	for _, s := range sought {
		phrase := Phrase{Text: policy.Name(s.Text), Found: s.Found, In: []redact.Text{}}
		for _, piece := range s.In {
			a := arrival(piece)
			phrase.In, phrase.Short = append(phrase.In, a.Name), append(phrase.Short, a.Short)
		}
		r.Phrases = append(r.Phrases, phrase)
	}
	return r
}

func (p *Probe) headline() redact.Text {
	return redact.Sprintf("Started %s in %s against a mock API, and read its first request.", redact.TrimSpace("Claude Code "+p.ClientVersion), p.Project)
}

func (p *Probe) arrivedTitle() redact.Text {
	return "Every request starts with " + units.Count(p.Characters, "character")
}

// byKind sums up the arrivals, as in "48,000 client, 3,100 skill".
func (p *Probe) byKind() redact.Text {
	var kinds []units.Tally
	for _, a := range p.Arrived {
		if i := slices.IndexFunc(kinds, func(t units.Tally) bool { return t.Name == a.Kind }); i >= 0 {
			kinds[i].Count += a.Characters
		} else {
			kinds = append(kinds, units.Tally{Count: a.Characters, Name: a.Kind})
		}
	}
	slices.SortStableFunc(kinds, func(a, b units.Tally) int { return cmp.Compare(b.Count, a.Count) })
	return "By kind: " + units.Breakdown(kinds) + "."
}

func (p *Probe) arrivedTable() ([]screen.Column, [][]redact.Text) {
	var rows [][]redact.Text
	for _, a := range p.Arrived {
		extent := redact.Text("whole")
		if a.Cut {
			extent = "cut"
		}
		rows = append(rows, []redact.Text{a.Kind, a.Short, units.Number(a.Characters), units.Percent(units.Share(a.Characters, p.Characters)), extent})
	}
	return []screen.Column{
		{Title: "kind"},
		{Title: "name", Elastic: true, KeepEnd: true},
		{Title: "characters", Number: true},
		{Title: "share", Number: true, Optional: true},
		{Title: "arrived"},
	}, rows
}

func (p *Probe) phraseTable() ([]screen.Column, [][]redact.Text) {
	var rows [][]redact.Text
	for _, phrase := range p.Phrases {
		row := []redact.Text{phrase.Text, "no", ""}
		if phrase.Found {
			row[1], row[2] = "yes", cmp.Or(units.Some(phrase.Short), "the prompt, or the client's own text")
		}
		rows = append(rows, row)
	}
	return []screen.Column{{Title: "phrase", Elastic: true}, {Title: "arrived"}, {Title: "in", Elastic: true, KeepEnd: true}}, rows
}

// WriteTable writes the report for a terminal.
func (p *Probe) WriteTable(w io.Writer, style screen.Style) error {
	s := screen.New(w, style)
	s.Text("", p.headline())
	s.Heading(p.Verdict())
	writeCauses(s, p.oneByOne(), true)
	s.Heading(p.arrivedTitle())
	s.Table(p.arrivedTable())
	s.Text("", p.byKind())
	if len(p.Phrases) > 0 {
		s.Heading("Phrases")
		s.Table(p.phraseTable())
	}
	WriteNotes(s, p.notes(p.NotChecked))
	return s.Err()
}

// WriteMarkdown writes the report for a CI job or a chat.
func (p *Probe) WriteMarkdown(w io.Writer) error {
	d := markdown.New(w)
	d.Heading(2, "hushlint probe: "+markdown.Text(p.Verdict()))
	d.Paragraph(markdown.Text(p.headline()))
	writeMarkdownCauses(d, p.oneByOne())
	d.Heading(3, markdown.Text(p.arrivedTitle()))
	d.Table(p.arrivedTable())
	d.Paragraph(markdown.Text(p.byKind()))
	if len(p.Phrases) > 0 {
		d.Heading(3, "Phrases")
		d.Table(p.phraseTable())
	}
	d.Heading(3, "Notes")
	d.Notes(p.notes(p.NotChecked))
	return d.Err()
}
