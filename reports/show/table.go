package show

import (
	"cmp"
	"io"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports"
	"hushlint/reports/screen"
)

// WriteTable writes the report for a terminal. command is the one that was typed, less its flags.
func (r *Report) WriteTable(w io.Writer, style screen.Style, command redact.Text) error {
	t := terminal{screen.New(w, style), r}
	t.Line(t.Paint(screen.Bold, screen.Clip(r.title(), t.Width)))
	for _, fact := range r.facts() {
		t.Text(t.Paint(screen.Dim, redact.Sprintf("  %-8s ", fact.Label)), fact.Text)
	}
	overview := r.isOverview()
	if overview {
		t.writeVerdict()
		t.writeGiven()
	}
	t.writeTurns()
	if overview {
		t.Heading(r.filesHeading())
		t.Table(r.filesTable())
		reports.WriteNotes(t.Screen, append(r.timelineNotes(), r.notes...))
		t.writeNext(command)
	}
	return t.Err()
}

type terminal struct {
	*screen.Screen
	report *Report
}

func (t terminal) writeVerdict() {
	t.Heading(t.report.Verdict())
	for _, group := range t.report.New.ByDetector() {
		f := group[0]
		t.Painted(screen.Dim, "  "+reports.PaintTitle(t.Screen, f)+" ", t.report.where(group))
		t.Text("    ", f.Message)
		t.Text("    "+t.Paint(screen.Green, "fix: "), f.Fix)
	}
}

func (t terminal) writeGiven() {
	t.Heading("What the model was given")
	t.Table(t.report.givenTable())
	if note := t.report.givenNote(); note != "" {
		t.Text("  ", note)
	}
	if len(t.report.Subagents) > 0 {
		t.Line("")
		t.Table(t.report.subagentTable())
	}
}

func (t terminal) writeTurns() {
	for i, turn := range t.report.Turns {
		t.Line("")
		t.Painted(screen.Dim, t.Paint(screen.Bold, redact.Sprintf("Turn %s  ", units.Digits(turn.Number))), t.report.turnFacts(i))
		t.writeSteps(turn.Steps)
	}
	for _, stray := range t.report.strays() {
		t.Heading(stray.strayHeading())
		t.writeSteps(stray.Steps)
	}
}

// maxDepth keeps deeply nested subagents from taking up the whole line.
const maxDepth = 4

func (t terminal) writeSteps(steps []*Step) {
	for _, row := range t.report.rows(steps, 0) {
		margin := "  " + t.Paint(screen.Dim, redact.Repeat("  │ ", min(row.depth, maxDepth)))
		step := row.step
		if step == nil {
			t.writeText(margin, "  …      ", screen.Dim, row.summary, 2)
			continue
		}
		switch step.Kind {
		case prompt:
			t.writeText(margin, "> ", screen.Cyan, step.Text, proseLines-min(row.depth, 1))
		case reply:
			t.writeText(margin, "< ", screen.Plain, step.Text, proseLines-min(row.depth, 1))
		case toolCall:
			t.writeCall(margin, step)
		case delivery:
			t.writeText(margin, "+ ", screen.Dim, step.Text, 2)
		default:
			t.writeText(margin, "* ", screen.Yellow, step.Text, 2)
		}
		for _, f := range step.findings {
			t.writeFinding(margin, f, step)
		}
	}
}

const (
	proseLines = 3
	allLines   = 0
)

// writeText wraps text after a mark, to at most limit lines unless the turn is shown in full.
func (t terminal) writeText(margin, mark redact.Text, ink screen.Ink, text redact.Text, limit int) {
	width := max(t.Width-screen.Width(margin+mark), 10)
	var lines []redact.Text
	for _, line := range redact.Lines(redact.TrimRight(text, "\n")) {
		words := redact.TrimLeft(line, " ")
		indent := line[:min(len(line)-len(words), width/2)]
		if screen.Width(line) <= width {
			lines = append(lines, line)
			continue
		}
		for _, part := range screen.Wrap(words, width-len(indent)) {
			lines = append(lines, indent+part)
		}
	}
	if limit != allLines && len(lines) > limit && t.report.isOverview() {
		lines = append(lines[:limit-1], screen.Clip(lines[limit-1]+" "+lines[limit]+" …", width))
	}
	for _, line := range lines {
		t.Line(margin + t.Paint(ink, mark+line))
		mark = redact.Repeat(" ", screen.Width(mark))
	}
}

func (t terminal) writeCall(margin redact.Text, step *Step) {
	status := step.status()
	ink := cmp.Or(map[redact.Text]screen.Ink{"ok": screen.Green, "cut": screen.Yellow}[status], screen.Red)
	lead := margin + "  " + t.Paint(ink, redact.Sprintf("%-6s ", status))
	room := max(t.Width-screen.Width(lead), 10)
	text, aside := redact.TrimSpace(step.Tool+" "+step.Text), step.aside()
	if aside != "" && screen.Width(text+aside)+2 <= room {
		t.Line(lead + text + "  " + t.Paint(screen.Dim, aside))
	} else {
		t.Line(lead + screen.Clip(text, room))
		if step.subagent == nil && aside != "" {
			t.writeText(margin, "         ", screen.Dim, aside, 1)
		}
	}
	if why := step.why(); why != "" {
		t.writeText(margin, "         ", screen.Dim, why, 2)
	}
	for _, argument := range step.Arguments {
		// The call's own line may have said it all.
		if argument.Value != step.Text || screen.Width(text) > room {
			t.writeText(margin, "    ", screen.Plain, argument.Name+": "+argument.Value, allLines)
		}
	}
	if step.Output != "" {
		t.writeText(margin+t.Paint(screen.Dim, "    ┆ "), "", screen.Dim, step.Output, allLines)
	}
}

func (t terminal) writeFinding(margin redact.Text, f *reports.Finding, step *Step) {
	lead := margin + "  " + t.Paint(screen.Red, "!") + " " + reports.PaintTitle(t.Screen, f) + "  "
	subject := f.SubjectBeside(step.Tool + " " + step.Text + " " + f.Message)
	t.Line(lead + t.Paint(screen.Dim, screen.Clip(subject, max(t.Width-screen.Width(lead), 1))))
	t.writeText(margin, "    ", screen.Plain, f.Message, allLines)
	if t.report.isOverview() {
		return
	}
	if f.Evidence != "" {
		t.writeText(margin, "    evidence: ", screen.Dim, f.Evidence, allLines)
	}
	t.writeText(margin, "    fix: ", screen.Green, f.Fix, allLines)
	t.Line(margin + "    " + t.Paint(screen.Cyan, f.Place()))
}

// writeNext names the file, and suggests the turn of the worst finding, else the last.
func (t terminal) writeNext(command redact.Text) {
	r := t.report
	t.Line("")
	t.Line(t.Paint(screen.Cyan, r.Session.File))
	turn := r.Session.Turns
	if len(r.All) > 0 {
		turn = cmp.Or(r.turnOf[r.All[0]], turn)
	}
	if turn > 0 {
		reports.WriteNext(t.Screen, redact.Sprintf("%s --turn %s", command, units.Digits(turn)))
	}
}
