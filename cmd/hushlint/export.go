package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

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

// An exportTable is a TABLE argument.
type exportTable struct {
	name, rows string
	read       tableReader
}

const findingsTable = "findings"

func exportTables() []exportTable {
	return []exportTable{
		{findingsTable, "each finding", readFindings},
		{"sessions", "each session, with its cost", usageReader(export.Sessions)},
		{"turns", "each turn, with its prompt and cost", readTurns},
		{"responses", "each API response, with its cost", usageReader(export.Responses)},
		{"tool-calls", "each tool call, with its outcome", readToolCalls},
	}
}

func (a *app) exportCommand() *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use:   "export TABLE [PATH...]",
		Short: "Write a table for a spreadsheet or a data tool",
		Example: `  hushlint export sessions -o sessions.csv
  hushlint export tool-calls --since 7d --format jsonl | jq .tool
  hushlint export responses team/ -o responses.arrow`,
		Long: "The tables join on session_id; docs/output.md explains every column.\n",
		RunE: func(_ *cobra.Command, args []string) error {
			read, err := flags.reader(append(args, "")[0])
			if err != nil {
				return err
			}
			return a.export(&flags, read, args[1:])
		},
	}
	var names []string
	for _, table := range exportTables() {
		cmd.Long += fmt.Sprintf("\n  %-11s one row for %s", table.name, table.rows)
		names = append(names, table.name)
	}
	cmd.ValidArgsFunction = completeFirst(names...)
	flags.output.register(cmd, "csv", "jsonl", "arrow")
	flags.findings.register(cmd)
	cmd.Flags().StringVar(&flags.baseline, "baseline", "", "leave out the findings that this earlier JSON report (a `file`) holds")
	flags.input.registerWithCache(cmd)
	return cmd
}

// reader finds the named table, and checks that the flags suit it.
func (f *exportFlags) reader(name string) (tableReader, error) {
	const choices = "findings, sessions, turns, responses or tool-calls"
	tables := exportTables()
	i := slices.IndexFunc(tables, func(t exportTable) bool { return t.name == name })
	switch {
	case name == "":
		return nil, errors.New("name a table: " + choices)
	case i < 0:
		return nil, fmt.Errorf("%q is not a table; name one first: %s", name, choices)
	case name != findingsTable && (f.baseline != "" || f.findings.given()):
		return nil, fmt.Errorf("--all, --only, --disable, --min-severity and --baseline pick findings, so they do not apply to %s", name)
	}
	return tables[i].read, nil
}

func (a *app) export(flags *exportFlags, read tableReader, paths []string) error {
	format, path := flags.output.format.value, flags.output.path
	if _, terminal := terminalWidth(a.stdout); terminal && format == "arrow" && isStdout(path) {
		return errors.New("an Arrow file is binary; name a file with -o, or use a pipe")
	}
	if flags.baseline != "" && !isStdout(path) && samePath(flags.baseline, path) {
		return errors.New("-o would overwrite the baseline; use another file")
	}
	flags.input.readsAll = flags.baseline != ""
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
	r.warnOfGaps(reports.NewIntake(&r.Input))
	return cmp.Or(err, r.finish())
}

func readFindings(r *reading, flags *exportFlags) (*export.Table, error) {
	report, err := r.audit(&flags.findings, flags.baseline)
	if err != nil {
		return nil, err
	}
	report.Before = nil // an export is appended to a data store, which has them
	return export.Findings(&r.Input, report.Findings), nil
}

func usageReader(table func(*reports.Input) *export.Table) tableReader {
	return func(r *reading, _ *exportFlags) (*export.Table, error) {
		if err := r.scanUsage(); err != nil {
			return nil, err
		}
		r.warnOfUnpriced(r.Spend().Usage())
		return table(&r.Input), nil
	}
}

func readTurns(r *reading, _ *exportFlags) (*export.Table, error) {
	r.need = ingest.WithTurns
	if err := r.scan(func(*ingest.Session) {}); err != nil {
		return nil, err
	}
	r.warnOfUnpriced(r.Spend().Usage())
	return export.Turns(&r.Input), nil
}

func readToolCalls(r *reading, _ *exportFlags) (*export.Table, error) {
	r.need = ingest.NoUsage
	calls := export.NewCallLog(r.Policy)
	if err := r.scan(calls.Visit); err != nil {
		return nil, err
	}
	return calls.Table(&r.Input), nil
}
