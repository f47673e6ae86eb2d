package main

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"hushlint/detectors"
	"hushlint/reports"
	"hushlint/reports/export"
	"hushlint/reports/html"
)

type auditFlags struct {
	input          inputFlags
	output         outputFlags
	findings       findingFlags
	failOn         failOnFlag
	baseline       string
	updateBaseline bool
}

func (a *app) auditCommand() *cobra.Command {
	var flags auditFlags
	cmd := &cobra.Command{
		Use:   "audit [PATH...]",
		Short: "Find silent failures, and sum up the cost (the default)",
		Example: `  hushlint                          audit your own transcripts
  hushlint --since 7d --details     every finding of the last week
  hushlint --format csv -o out.csv  one finding a row, for a spreadsheet
  hushlint team/ --since 7d --baseline seen.json --update-baseline \
      --fail-on high                a nightly audit that shows what is new`,
		Long: `A PATH is a folder, a .jsonl file (also .gz or .zst), - for standard input, or
NAME=PATH to name the person. With no PATH, hushlint reads ~/.claude/projects.`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error { return a.audit(&flags, cmd.Flags(), paths) },
	}
	cmd.Flags().BoolVar(&flags.findings.details, "details", false, "list every finding, also those reported before")
	flags.output.register(cmd, "table", "json", "markdown", "html", "csv")
	flags.findings.register(cmd)
	flags.failOn.register(cmd)
	cmd.Flags().StringVar(&flags.baseline, "baseline", "", "show only what this earlier JSON report (a `file`) does not hold")
	cmd.Flags().BoolVar(&flags.updateBaseline, "update-baseline", false, "then write this run's JSON report to the --baseline file")
	flags.input.registerWithCache(cmd)
	return cmd
}

func (a *app) audit(flags *auditFlags, given *pflag.FlagSet, paths []string) error {
	if err := flags.check(); err != nil {
		return err
	}
	if flags.updateBaseline || flags.outputIsBaseline() {
		defer a.lockBaseline(flags.baseline)()
	}
	flags.input.readsAll, flags.input.readsPrevious = flags.baseline != "", flags.output.format.value == "html"
	r, err := a.find(&flags.input, paths)
	if err != nil {
		return err
	}
	r.Flags, r.Paths = r.typed(r.pickingFlags(given)), r.typed(paths)
	report, err := r.audit(&flags.findings, flags.baseline)
	if err != nil {
		return err
	}

	if format := flags.output.format.value; format == "json" || format == "csv" {
		r.warnOfGaps(report.Intake)
	}
	if unseen := flags.output.format.value == "csv" || !isStdout(flags.output.path); unseen && report.Silence.Total && !r.Filter.Since.IsZero() {
		a.warnf("%s", report.Silence.Warning)
	}

	err = a.write(flags.output.path, func(w io.Writer) error {
		switch flags.output.format.value {
		case "json":
			return report.WriteJSON(w)
		case "markdown":
			return report.WriteMarkdown(w)
		case "html":
			return html.WriteAudit(w, &r.Input, report)
		case "csv":
			for _, rule := range report.Rules { // a table of findings has no place for them
				a.warnf("%s", rule.Sentence())
			}
			return export.Findings(&r.Input, report.Findings).WriteCSV(w, !flags.output.noBOM)
		}
		return report.WriteTable(w, a.style(flags.output.path))
	})
	// The baseline comes second: findings that nobody was shown must stay new.
	if err == nil && flags.updateBaseline {
		err = a.write(flags.baseline, report.WriteJSON)
	}
	return flags.failOn.check(report.Findings, err, r.finish())
}

// pickingFlags repeats the flags that decided which findings a report holds. It fixes the start of the window, which would move on.
func (r *reading) pickingFlags(given *pflag.FlagSet) (args []string) {
	given.Visit(func(flag *pflag.Flag) {
		value := flag.Value.String()
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			value = strings.Join(list.GetSlice(), ",")
		} else if flag.Name == "since" {
			value = r.Filter.Since.In(r.Zone).Format(minuteLayout)
		}
		switch {
		case slices.Contains([]string{"details", "format", "output", "no-bom", "fail-on", "update-baseline", "no-cache"}, flag.Name):
		case flag.NoOptDefVal == "":
			args = append(args, "--"+flag.Name, value)
		case flag.NoOptDefVal == value:
			args = append(args, "--"+flag.Name)
		}
	})
	return args
}

// audit runs the detectors over the transcripts.
func (r *reading) audit(flags *findingFlags, baseline string) (*reports.Audit, error) {
	selected, err := flags.selection(detectors.All, r.config)
	if err != nil {
		return nil, err
	}
	if r.baseline, err = r.readBaseline(baseline); err != nil {
		return nil, err
	}
	view := flags.view()
	view.Baseline = r.baseline
	result, err := r.detect(selected)
	if err != nil {
		return nil, err
	}
	return reports.NewAudit(&r.Input, result, view), nil
}

func (r *reading) detect(selected []*detectors.Detector) (*detectors.Result, error) {
	audit := detectors.NewAudit(selected, r.config, r.Policy)
	if err := r.scanChanged(audit); err != nil {
		return nil, err
	}
	return audit.Finish(r.Corpus, r.Filter), nil
}

func (f *auditFlags) outputIsBaseline() bool {
	return f.baseline != "" && f.output.path != "" && samePath(f.baseline, f.output.path)
}

func (f *auditFlags) check() error {
	switch {
	case f.updateBaseline && f.baseline == "":
		return errors.New("--update-baseline needs --baseline FILE")
	case f.outputIsBaseline() && f.output.format.value != "json":
		return errors.New("-o would overwrite the baseline with a report that is not JSON; use another file and --update-baseline")
	}
	return nil
}
