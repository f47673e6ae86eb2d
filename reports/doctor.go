package reports

import (
	"cmp"
	"io"

	"hushlint/detectors/doctor"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest/locate"
	"hushlint/ingest/settings"
	"hushlint/ingest/wire"
	"hushlint/reports/markdown"
	"hushlint/reports/screen"
)

// A Checkup is the report of `hushlint doctor`.
type Checkup struct {
	Schema        int           `json:"schema"`
	Project       redact.Text   `json:"project"`
	ClientVersion redact.Text   `json:"client_version"`
	SettingsFiles []redact.Text `json:"settings_files"`
	Hooks         int           `json:"hooks"`
	Imprint
	Findings
	Context           []ContextFile  `json:"context"`
	ContextCharacters int            `json:"context_characters"`
	NotChecked        []redact.Text  `json:"not_checked"`
	HooksInEffect     []HookInEffect `json:"hooks_in_effect"`
	Root              redact.Text    `json:"-"` // the top of the project's checkout
}

// A HookInEffect is a hook that the client will try to start.
type HookInEffect struct {
	Event   redact.Text `json:"event"`
	Matcher redact.Text `json:"matcher"`
	If      redact.Text `json:"if"`
	Command redact.Text `json:"command"`
	Scope   redact.Text `json:"scope"`
	File    redact.Text `json:"file"`
	Line    int         `json:"line"`
	Note    redact.Text `json:"note"`
	Short   redact.Text `json:"-"` // File and Line, for people
}

func newHookInEffect(hook settings.Hook, project *settings.Project, client locate.Client, policy redact.Policy) HookInEffect {
	const longestText = 300
	var notes []redact.Text
	switch owner := policy.Name(hook.Owner.Name); hook.Owner.Scope {
	case settings.SkillScope:
		notes = append(notes, "once "+owner+" is used")
	case settings.AgentScope:
		notes = append(notes, "in the "+owner+" agent")
	}
	if hook.Broken() {
		notes = append(notes, "broken")
	}
	if hook.FailsClosed && hook.Event == settings.PreToolUse && !client.Lacks(wire.SupportsOnFailure) {
		notes = append(notes, "fails closed")
	}
	if hook.Async {
		notes = append(notes, "async")
	}
	return HookInEffect{
		Event: policy.Name(string(hook.Event)), Matcher: policy.Quote(hook.Matcher.Text, longestText), If: policy.Quote(hook.Condition, longestText),
		Command: policy.Quote(hook.Command, longestText), Scope: redact.Word(hook.Owner.Scope), File: policy.Name(hook.File), Line: hook.Line,
		Note: redact.Join(notes, ", "), Short: policy.Name(project.Short(hook.File)) + ":" + units.Digits(hook.Line),
	}
}

// Trigger says when the hook runs, as in "PreToolUse Bash".
func (h HookInEffect) Trigger() redact.Text {
	return redact.TrimSpace(h.Event + " " + cmp.Or(h.If, h.Matcher))
}

// A ContextFile is a file that loads at every start, and how much of it does.
type ContextFile struct {
	File       redact.Text `json:"file"`
	Lines      int         `json:"lines"`
	Characters int         `json:"characters"`
	ImportedBy redact.Text `json:"imported_by"`
	Note       redact.Text `json:"note"`
	Short      redact.Text `json:"-"` // File, for people
}

// NewCheckup builds the report.
func NewCheckup(c *doctor.Checkup, view View, in *Input) *Checkup {
	project, policy := c.Project, in.Policy
	r := &Checkup{
		Schema: Schema, Imprint: NewImprint(in), Project: policy.Name(project.Dir), ClientVersion: redact.Word(c.Client.Version),
		SettingsFiles: []redact.Text{}, Hooks: len(project.Hooks), Findings: NewFindings(c.Result, view, policy),
		Context: []ContextFile{}, ContextCharacters: project.StartUpCharacters(), NotChecked: c.NotChecked,
		HooksInEffect: []HookInEffect{}, Root: policy.Name(project.Root),
	}
	for _, hook := range project.HooksInEffect() {
		r.HooksInEffect = append(r.HooksInEffect, newHookInEffect(hook, project, c.Client, policy))
	}
	// The path of an imported file is text from the file that imports it.
	name := func(path, spelt string) redact.Text {
		if _, imported := project.NamedAt[path]; imported && policy == redact.Withhold {
			return policy.Block(spelt)
		}
		return policy.Name(spelt)
	}
	for _, path := range project.Files {
		r.SettingsFiles = append(r.SettingsFiles, policy.Name(path))
	}
	add := func(path string, file ContextFile) {
		file.File, file.Short = name(path, path), name(path, project.Short(path))
		r.Context = append(r.Context, file)
	}
	for _, i := range project.Instructions {
		file := ContextFile{Lines: i.Lines, Characters: i.Characters, ImportedBy: name(i.ImportedAt.File, i.ImportedAt.File)}
		if i.Lines > settings.AdvisedLines {
			file.Note = redact.Sprintf("over %s lines", units.Digits(settings.AdvisedLines))
		} else if file.ImportedBy != "" {
			file.Note = "from " + name(i.ImportedAt.File, project.Short(i.ImportedAt.File))
		}
		add(i.Path, file)
	}
	if m := project.Memory; m != nil {
		file := ContextFile{Lines: m.LoadedLines, Characters: m.LoadedCharacters}
		if lost := m.Lines - m.LoadedLines; lost > 0 {
			file.Note = units.Count(lost, "line") + " lost"
		}
		add(m.Path, file)
		r.Context[len(r.Context)-1].Short = units.PathEnd(policy.Name(m.Path), 1) // its folder's name is as long as the project's path
	}
	return r
}

// Headline says what was examined.
func (c *Checkup) Headline() redact.Text {
	headline := redact.Sprintf("Checked %s, %s and %s in %s", units.Count(len(c.SettingsFiles), "settings file"),
		units.Count(c.Hooks, "hook"), units.Count(len(c.Context), "instruction file"), c.Project)
	if c.ClientVersion != "" {
		headline += " for Claude Code " + c.ClientVersion
	}
	return headline + "."
}

// Notes says what is not shown, what was not checked, and what shaped the report.
func (c *Checkup) Notes() []redact.Text { return append(c.notes(c.NotChecked), c.Sentences()...) }

// ContextTitle heads the list of files.
func (c *Checkup) ContextTitle() redact.Text {
	return "Loaded at every start: " + units.Count(c.ContextCharacters, "character")
}

func (c *Checkup) contextTable() ([]screen.Column, [][]redact.Text) {
	var rows [][]redact.Text
	for _, file := range c.Context {
		rows = append(rows, []redact.Text{file.Short, units.Number(file.Lines), units.Number(file.Characters), file.Note})
	}
	return []screen.Column{
		{Title: "file", Elastic: true}, {Title: "lines", Number: true}, {Title: "characters", Number: true}, {Title: "note", Elastic: true, Optional: true},
	}, rows
}

// HooksTitle heads the list of hooks.
func (c *Checkup) HooksTitle() redact.Text { return hooksTitle(len(c.HooksInEffect)) }

func hooksTitle(count int) redact.Text {
	if count == 0 {
		return "No hooks are in effect"
	}
	return units.Count(count, "hook") + " in effect"
}

func (c *Checkup) hooksTable() ([]screen.Column, [][]redact.Text) {
	var rows [][]redact.Text
	for _, hook := range c.HooksInEffect {
		rows = append(rows, []redact.Text{hook.Trigger(), hook.Command, hook.Short, hook.Note})
	}
	return []screen.Column{{Title: "when"}, {Title: "runs"}, {Title: "from"}, {Title: "note"}}, rows
}

// writeHooks gives each hook two lines, since a table would cut both its command and its file.
func (c *Checkup) writeHooks(s *screen.Screen) {
	s.Heading(c.HooksTitle())
	for _, hook := range c.HooksInEffect {
		hook.write(s)
	}
}

func (h HookInEffect) write(s *screen.Screen) {
	s.Line(screen.Clip("  "+h.Trigger()+": "+h.Command, s.Width))
	s.Painted(screen.Dim, "    ", redact.TrimSuffix(h.Short+", "+h.Note, ", "))
}

// WriteTable writes the report for a terminal.
func (c *Checkup) WriteTable(w io.Writer, style screen.Style) error {
	s := screen.New(w, style)
	s.Text("", c.Headline())
	s.Heading(c.Verdict())
	writeCauses(s, c.oneByOne(), true)
	if len(c.Context) > 0 {
		s.Heading(c.ContextTitle())
		s.Table(c.contextTable())
	}
	c.writeHooks(s)
	WriteNotes(s, c.Notes())
	return s.Err()
}

// WriteMarkdown writes the report for a CI job or a chat.
func (c *Checkup) WriteMarkdown(w io.Writer) error {
	d := markdown.New(w)
	d.Heading(2, "hushlint doctor: "+markdown.Text(c.Verdict()))
	d.Paragraph(markdown.Text(c.Headline()))
	writeMarkdownCauses(d, c.oneByOne())
	if len(c.Context) > 0 {
		d.Heading(3, markdown.Text(c.ContextTitle()))
		d.Table(c.contextTable())
	}
	d.Heading(3, markdown.Text(c.HooksTitle()))
	if len(c.HooksInEffect) > 0 {
		d.Table(c.hooksTable())
	}
	d.Heading(3, "Notes")
	d.Notes(c.Notes())
	return d.Err()
}
