package main

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hushlint/detectors/spend"
	"hushlint/reports"
	"hushlint/reports/cost"
	"hushlint/reports/export"
)

type costFlags struct {
	input  inputFlags
	output outputFlags
	by     dimensionsFlag
	tokens bool
	top    uint16
}

// A dimensionsFlag takes its values from a list, or from being given again.
type dimensionsFlag struct{ names []string }

func (f *dimensionsFlag) String() string { return strings.Join(f.names, ",") }
func (f *dimensionsFlag) Type() string   { return "string" }

func (f *dimensionsFlag) Set(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		one := choice{allowed: spend.Dimensions()}
		switch err := one.Set(strings.TrimSpace(name)); {
		case err != nil:
			return err
		case slices.Contains(f.names, one.value):
		case len(f.names) == spend.MaxDimensions:
			return errors.New("group by two at most; `hushlint export responses` has every dimension")
		default:
			f.names = append(f.names, one.value)
		}
	}
	return nil
}

func (a *app) costCommand() *cobra.Command {
	var flags costFlags
	cmd := &cobra.Command{
		Use:   "cost [PATH...]",
		Short: "Sum up tokens and dollars, and show where to save",
		Example: `  hushlint cost                           each day's tokens and dollars
  hushlint cost --by session --since 7d   the week's costliest sessions
  hushlint cost team/ --by month,person --since 2026-02 -o cost.csv`,
		Long: `Dollars are list prices, whatever your plan. "% read" is the share that went to
cache reads, and "incomplete" that of responses with no final output count.
A total that ends in + leaves out a model with no known price.`,
		RunE: func(_ *cobra.Command, paths []string) error { return a.cost(&flags, paths) },
	}
	cmd.Flags().Var(&flags.by, "by", "group by one or two of: "+strings.Join(spend.Dimensions(), ", ")+" (default day)")
	complete(cmd, "by", spend.Dimensions())
	cmd.Flags().BoolVar(&flags.tokens, "tokens", false, "with --by session, also list each session's tokens")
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
	if len(flags.by.names) == 0 {
		flags.by.names = spend.Dimensions()[:1]
	}
	report, layout := cost.New(&r.Input, flags.by.names...), cost.Layout{Top: int(flags.top), Tokens: flags.tokens}
	err = a.write(flags.output.path, func(w io.Writer) error {
		switch flags.output.format.value {
		case "json":
			return reports.WriteJSON(w, report)
		case "csv":
			r.warnOfGaps(report.Intake)
			r.warnOfUnpriced(report.Usage)
			return export.Cost(&r.Input, report).WriteCSV(w, !flags.output.noBOM)
		case "markdown":
			return report.WriteMarkdown(w, layout)
		}
		return report.WriteTable(w, a.style(flags.output.path), layout)
	})
	return cmp.Or(err, r.finish())
}
