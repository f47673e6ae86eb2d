package html

import (
	"cmp"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports"
)

// A describer works out once what the cards and the list both say of many findings.
type describer struct {
	in       *reports.Input
	projects map[redact.Text]redact.Text // from a path to its short name
	commands map[string]reports.ShowCommand
}

func newDescriber(in *reports.Input, findings reports.Group) describer {
	return describer{in, shortNames(append(findings.Projects(), spend.NoProject)), map[string]reports.ShowCommand{}}
}

func (d describer) command(f *reports.Finding) reports.ShowCommand {
	command, ok := d.commands[f.Source.File]
	if !ok {
		command = reports.NewShowCommand(f.Source.File, d.in.Policy)
		d.commands[f.Source.File] = command
	}
	return command
}

func personOf(f *reports.Finding) redact.Text  { return cmp.Or(f.Person, spend.Unnamed) }
func projectOf(f *reports.Finding) redact.Text { return cmp.Or(f.Project, spend.NoProject) }

// shortNames gives each path as little of its end as tells it from the others.
func shortNames(paths []redact.Text) map[redact.Text]redact.Text {
	const mostNames = 4
	short := map[redact.Text]redact.Text{}
	for _, path := range paths {
		short[path] = path
	}
	for n := mostNames; n > 0; n-- {
		namesakes := map[redact.Text]int{}
		for path := range short {
			namesakes[units.PathEnd(path, n)]++
		}
		for path := range short {
			if end := units.PathEnd(path, n); namesakes[end] == 1 && end != "" {
				short[path] = end
			}
		}
	}
	return short
}
