package main

import (
	"io"
	"time"

	"hushlint/ingest/locate"
	"hushlint/ingest/source"

	"github.com/spf13/cobra"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/detectors/doctor"
	"hushlint/ingest/settings"
	"hushlint/reports"
	"hushlint/reports/export"
	"hushlint/reports/html"
	"hushlint/reports/sarif"
)

type doctorFlags struct {
	output   outputFlags
	findings findingFlags
	failOn   failOnFlag
	config   configFlag
	privacy  privacyFlags
}

func (a *app) doctorCommand() *cobra.Command {
	var flags doctorFlags
	cmd := &cobra.Command{
		Use:   "doctor [DIR]",
		Short: "Find mistakes in a project's settings and instruction files",
		Example: `  hushlint doctor                    check the project in this folder
  hushlint doctor ~/code/app --all   another one, with hints
  hushlint doctor --fail-on medium   exit 1 in CI if something needs fixing`,
		Long: `DIR is the folder in which you start Claude Code. doctor reads your user
settings too. It runs nothing and changes nothing.`,
		Args: atMostOne("folder"),
		RunE: func(_ *cobra.Command, args []string) error { return a.doctor(&flags, append(args, ".")[0]) },
	}
	cmd.Flags().SortFlags = false
	flags.output.register(cmd, "table", "json", "markdown", "html", "csv", "sarif")
	flags.findings.register(cmd)
	flags.failOn.register(cmd)
	flags.config.register(cmd)
	flags.privacy.register(cmd)
	return cmd
}

// load reads the project and its configuration, and picks the checks to run.
func (f *doctorFlags) load(dir string, checks []*detectors.Detector) (*settings.Project, *config.Config, []*detectors.Detector, error) {
	places, err := settings.Locate(dir)
	if err != nil {
		return nil, nil, nil, &exitError{exitIO, err}
	}
	config, err := f.config.loadIn(dir)
	if err != nil {
		return nil, nil, nil, err
	}
	selected, err := f.findings.selection(checks, config)
	return settings.Load(places), config, selected, err
}

func (a *app) doctor(flags *doctorFlags, dir string) error {
	project, config, selected, err := flags.load(dir, doctor.Checks())
	if err != nil {
		return err
	}
	now, err := clock()
	if err != nil {
		return err
	}
	policy := flags.privacy.policy()
	in := &reports.Input{Policy: policy, Zone: time.Local, Now: now, Config: config}
	checkup := doctor.Examine(project, locate.NewestClient(source.DefaultRoots()), selected, config, policy)
	report := reports.NewCheckup(checkup, flags.findings.view(), in)
	err = a.write(flags.output.path, func(w io.Writer) error {
		switch flags.output.format.value {
		case "json":
			return reports.WriteJSON(w, report)
		case "markdown":
			return report.WriteMarkdown(w)
		case "html":
			return html.WriteCheckup(w, report)
		case "sarif":
			return sarif.Write(w, report, buildVersion())
		case "csv":
			return export.Findings(in, report.Findings).WriteCSV(w, !flags.output.noBOM)
		}
		return report.WriteTable(w, a.style(flags.output.path))
	})
	return flags.failOn.check(report.Findings, err)
}
