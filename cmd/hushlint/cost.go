package main

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"hushlint/detectors/spend"
	"hushlint/reports"
	"hushlint/reports/cost"
	"hushlint/reports/export"
)

type costFlags struct {
	input  inputFlags
	output outputFlags
	by     choice
	top    uint16
}

func (a *app) costCommand() *cobra.Command {
	var flags costFlags
	cmd := &cobra.Command{
		Use:   "cost [PATH...]",
		Short: "Sum up tokens and dollars, and show where they went",
		Example: `  hushlint cost                           each day's tokens and dollars
  hushlint cost --by session --since 7d   the week's costliest sessions
  hushlint cost team/ --by person --format csv -o cost.csv`,
		Long: `Dollars are list prices, whatever your plan. "% read" is the share that went to
cache reads. A total that ends in + leaves out a model with no known price.`,
		RunE: func(_ *cobra.Command, paths []string) error { return a.cost(&flags, paths) },
	}
	flags.by.value = spend.Dimensions()[0]
	flags.by.register(cmd, "by", "group by", spend.Dimensions()...)
	cmd.Flags().Uint16Var(&flags.top, "top", 31, "in a table, list this many `rows` and sum up the rest; 0 lists all")
	flags.output.register(cmd, "table", "json", "csv", "markdown")
	flags.input.registerWithCache(cmd)
	return cmd
}

func (a *app) cost(flags *costFlags, paths []string) error {
	r, err := a.find(&flags.input, paths)
	if err != nil {
		return err
	}
	if err := r.scanUsage(); err != nil {
		return err
	}
	report := cost.New(&r.Input, flags.by.value)
	err = a.write(flags.output.path, func(w io.Writer) error {
		switch flags.output.format.value {
		case "json":
			return reports.WriteJSON(w, report)
		case "csv":
			r.warnOfGaps(report.Intake)
			r.warnOfUnpriced(report.Usage)
			return export.Cost(&r.Input, report).WriteCSV(w, !flags.output.noBOM)
		case "markdown":
			return report.WriteMarkdown(w, int(flags.top))
		}
		return report.WriteTable(w, a.style(flags.output.path), int(flags.top))
	})
	return cmp.Or(err, r.finish())
}
