package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"hushlint/detectors"
	"hushlint/detectors/compare"
	"hushlint/reports"
	"hushlint/reports/comparison"
	"hushlint/reports/export"
)

type compareFlags struct {
	input    inputFlags
	output   outputFlags
	findings findingFlags
	at       string
	by       choice
	top      uint16
}

func (a *app) compareCommand() *cobra.Command {
	var flags compareFlags
	cmd := &cobra.Command{
		Use:   "compare [PATH...]",
		Short: "Compare findings and cost before and after a time, or by group",
		Example: `  hushlint compare --at 2026-12-16   did that day's fix work?
  hushlint compare --by version      did the upgrade help?
  hushlint compare team/ --by person -o people.csv`,
		Long: `Findings are given per 100 turns that each detector could check, so that more
work does not look like more failure. docs/compare.md has the method.`,
		RunE: func(_ *cobra.Command, paths []string) error { return a.compare(&flags, paths) },
	}
	cmd.Flags().StringVar(&flags.at, "at", "", "compare before and after this `time`: 7d, 2026-12, 2026-12-01 or 2026-12-01T09:00")
	flags.by.register(cmd, "by", "set side by side", compare.Dimensions()...)
	cmd.Flags().Uint16Var(&flags.top, "top", 10, "in a table, list this many `rows` of causes or differences; 0 lists all")
	flags.output.register(cmd, "table", "json", "csv", "markdown")
	flags.findings.register(cmd)
	flags.input.registerWithCache(cmd)
	return cmd
}

func (a *app) compare(flags *compareFlags, paths []string) error {
	if (flags.at == "") == (flags.by.value == "") {
		return errors.New("give either --at TIME, for before and after, or --by version, person, project, model or month")
	}
	r, err := a.find(&flags.input, paths)
	if err != nil {
		return err
	}
	compared, err := flags.comparer(r)
	if err != nil {
		return err
	}
	selected, err := flags.findings.selection(detectors.All, r.config)
	if err != nil {
		return err
	}
	result, err := r.detect(selected)
	if err != nil {
		return err
	}
	report := comparison.New(&r.Input, result, flags.findings.view(), compared)
	err = a.write(flags.output.path, func(w io.Writer) error {
		switch flags.output.format.value {
		case "json":
			return reports.WriteJSON(w, report)
		case "csv":
			r.warnOfGaps(report.Intake)
			r.warnOfUnpriced(report.Usage)
			return export.Comparison(&r.Input, report.Comparison).WriteCSV(w, !flags.output.noBOM)
		case "markdown":
			return report.WriteMarkdown(w, int(flags.top))
		}
		return report.WriteTable(w, a.style(flags.output.path), int(flags.top))
	})
	return cmp.Or(err, r.finish())
}

func (f *compareFlags) comparer(r *reading) (func(compare.Input) *compare.Comparison, error) {
	if f.at == "" {
		return func(in compare.Input) *compare.Comparison { return compare.By(in, f.by.value) }, nil
	}
	at, _, err := parseTime(f.at, r.Now.In(r.Zone))
	if err != nil {
		return nil, fmt.Errorf("--at: %w", err)
	}
	if !r.Filter.PicksTime(at) || at.Equal(r.Filter.Since) {
		return nil, fmt.Errorf("--at %s is not between --since and --until, so one side would be empty", f.at)
	}
	return func(in compare.Input) *compare.Comparison { return compare.At(in, at) }, nil
}
