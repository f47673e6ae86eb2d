package main

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"hushlint/detectors/doctor"
	"hushlint/detectors/hookstatus"
	"hushlint/ingest/locate"
	"hushlint/ingest/settings"
	"hushlint/ingest/source"
	"hushlint/reports"
)

func (a *app) statusCommand() *cobra.Command {
	var (
		input  inputFlags
		output outputFlags
	)
	cmd := &cobra.Command{
		Use:   "status [PATH...]",
		Short: "List this project's hooks, and how often each blocked or failed",
		Example: `  hushlint hook status              the last 14 days
  hushlint hook status --since 24h`,
		Long: `The hooks are those of the project in this folder. The counts come from its
sessions, in the client's own folder or under each PATH.`,
		RunE: func(_ *cobra.Command, paths []string) error { return a.hookStatus(&input, &output, paths) },
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringVar(&input.filter.since, "since", "14d", "count from this `time`: 24h, 7d or 2026-12-01")
	output.register(cmd, "table", "json")
	input.config.register(cmd)
	input.privacy.register(cmd)
	return cmd
}

func (a *app) hookStatus(input *inputFlags, output *outputFlags, paths []string) error {
	places, err := settings.Locate(".")
	if err != nil {
		return &exitError{exitIO, err}
	}
	r, err := a.find(input, paths)
	if err != nil {
		return err
	}
	project := settings.Load(places)
	tally := &hookstatus.Tally{Dir: project.Dir, Filter: r.Filter, Hooks: project.HooksInEffect()}
	if err := r.scan(tally.Visit); err != nil && len(paths) > 0 { // a new user has no transcripts yet
		return err
	}
	checkup := doctor.Examine(project, locate.NewestClient(source.DefaultRoots()), doctor.HookChecks(), r.config, r.Policy)
	report := reports.NewHookStatus(&r.Input, checkup, tally.Status())
	err = a.write(output.path, func(w io.Writer) error {
		if output.format.value == "json" {
			return reports.WriteJSON(w, report)
		}
		return report.WriteTable(w, a.style(output.path))
	})
	return cmp.Or(err, r.finish())
}
