package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"hushlint/cmd/hushlint/internal/checkpoint"
	"hushlint/detectors/redact"
	"hushlint/reports/restore"
)

func (a *app) checkpointsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "checkpoints",
		Short: "See or clear what the checkpoint hook has saved",
		Example: `  hushlint checkpoints               list them by project, with sizes
  hushlint checkpoints clear .       remove this project's checkpoints
  hushlint checkpoints clear --all`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return asIOError(a.listCheckpoints()) },
	}
	var all bool
	clearing := &cobra.Command{
		Use:     "clear DIR|--all",
		Short:   "Remove a project's checkpoints, and what its restores overwrote",
		Example: "  hushlint checkpoints clear .\n  hushlint checkpoints clear --all",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if all == (len(args) == 1) {
				return failf(exitUsage, "say which to remove: a project's folder, such as . for this one, or --all")
			}
			return asIOError(a.clearCheckpoints(cmd.Context(), args))
		},
	}
	clearing.Flags().BoolVar(&all, "all", false, "remove the checkpoints of every project")
	cmd.AddCommand(clearing)
	return cmd
}

// asIOError gives an error that has no exit code yet that of a failed read or write.
func asIOError(err error) error {
	if _, coded := errors.AsType[*exitError](err); err == nil || coded {
		return err
	}
	return &exitError{exitIO, err}
}

func storedProjects() (checkpoint.Store, []checkpoint.Project, error) {
	store, err := checkpoint.DefaultStore()
	if err != nil {
		return store, nil, err
	}
	projects, err := store.Projects()
	return store, projects, err
}

func (a *app) listCheckpoints() error {
	store, projects, err := storedProjects()
	if err != nil {
		return err
	}
	report := restore.Store{Dir: store.Dir, KeptDays: checkpoint.KeptDays}
	for _, project := range projects {
		stored, err := project.Describe()
		if err != nil {
			return err
		}
		report.Projects = append(report.Projects, stored)
	}
	return a.write("", func(w io.Writer) error { return report.WriteTable(w, a.style("")) })
}

func (a *app) clearCheckpoints(ctx context.Context, dirs []string) error {
	store, projects, err := storedProjects()
	if err != nil {
		return err
	}
	for _, dir := range dirs {
		named := store.Project(dir)
		if !slices.Contains(projects, named) {
			return failf(exitUsage, "%s has no checkpoints; `hushlint checkpoints` lists the projects that have", named.Root)
		}
		projects = []checkpoint.Project{named}
	}
	for _, project := range projects {
		if err := project.Clear(ctx); err != nil {
			return err
		}
		fmt.Fprintln(a.stdout, "Removed the checkpoints of", redact.Mask.Name(project.Root))
	}
	return nil
}
