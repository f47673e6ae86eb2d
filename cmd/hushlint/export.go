package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"hushlint/ingest"
	"hushlint/reports"
	"hushlint/reports/export"
)

type exportFlags struct {
	input    inputFlags
	output   outputFlags
	findings findingFlags
	baseline string
}

// A tableReader scans the transcripts for one table.
type tableReader func(*reading, *exportFlags) (*export.Table, error)

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export TABLE [PATH...]",
		Short: "Write a table for a spreadsheet or a data tool",
		Example: `  hushlint export sessions -o sessions.csv
  hushlint export tool-calls --since 7d --format jsonl | jq .tool
  hushlint export responses team/ -o responses.arrow`,
		Long: `The tables join on session_id; docs/output.md explains every column. Without
--format, the ending of the -o file decides, else it is CSV.`,
		Args:               cobra.ArbitraryArgs,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true}, // the missing table is the fault to name
		RunE: func(*cobra.Command, []string) error {
			return errors.New("name a table first: findings, sessions, responses or tool-calls")
		},
	}
	cmd.AddCommand(
		a.tableCommand("findings", "One row for each finding", readFindings),
		a.tableCommand("sessions", "One row for each session, with its cost", usageReader(export.Sessions)),
		a.tableCommand("responses", "One row for each API response, with its cost", usageReader(export.Responses)),
		a.tableCommand("tool-calls", "One row for each tool call, with its outcome", readToolCalls),
	)
	return cmd
}

func (a *app) tableCommand(table, short string, read tableReader) *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use:     table + " [PATH...]",
		Short:   short,
		Example: fmt.Sprintf("  hushlint export %s --since 7d -o %[1]s.csv", table),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if !cmd.Flags().Changed("format") {
				flags.output.takeFormatFromPath()
			}
			return a.export(&flags, read, paths)
		},
	}
	flags.output.register(cmd, "csv", "jsonl", "arrow")
	if table == "findings" {
		flags.findings.register(cmd)
		cmd.Flags().StringVar(&flags.baseline, "baseline", "", "leave out what this earlier JSON report (a `file`) holds")
	}
	flags.input.register(cmd)
	return cmd
}

func (a *app) export(flags *exportFlags, read tableReader, paths []string) error {
	format, path := flags.output.format.value, flags.output.path
	if _, terminal := terminalWidth(a.stdout); terminal && format == "arrow" && isStdout(path) {
		return errors.New("an Arrow file is binary; name a file with -o, or use a pipe")
	}
	if flags.baseline != "" && !isStdout(path) && samePath(flags.baseline, path) {
		return errors.New("-o would overwrite the baseline; use another file")
	}
	r, err := a.find(&flags.input, paths)
	if err != nil {
		return err
	}
	table, err := read(r, flags)
	if err != nil {
		return err
	}
	err = a.write(path, func(w io.Writer) error {
		switch format {
		case "jsonl":
			return table.WriteJSONL(w)
		case "arrow":
			return table.WriteArrow(w)
		}
		return table.WriteCSV(w, !flags.output.noBOM)
	})
	r.warnIfNoneMatch(reports.NewScan(&r.Input))
	return cmp.Or(err, r.finish())
}

func readFindings(r *reading, flags *exportFlags) (*export.Table, error) {
	report, err := r.audit(&flags.findings, flags.baseline)
	if err != nil {
		return nil, err
	}
	return export.Findings(&r.Input, report.Findings), nil
}

func usageReader(table func(*reports.Input) *export.Table) tableReader {
	return func(r *reading, _ *exportFlags) (*export.Table, error) {
		r.need = ingest.UsageOnly
		if err := r.scan(func(*ingest.Session) {}); err != nil {
			return nil, err
		}
		r.warnOfUnpriced(reports.NewUsage(&r.Input))
		return table(&r.Input), nil
	}
}

func readToolCalls(r *reading, _ *exportFlags) (*export.Table, error) {
	r.need = ingest.NoUsage
	calls := export.NewCallLog(r.Policy)
	if err := r.scan(calls.Visit); err != nil {
		return nil, err
	}
	return calls.Table(&r.Input), nil
}
