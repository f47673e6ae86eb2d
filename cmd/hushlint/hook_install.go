package main

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"hushlint/cmd/hushlint/internal/atomicfile"
	"hushlint/ingest"
	"hushlint/ingest/settings"
	"hushlint/reports"
)

// installFlags pick a settings file and the gates in it.
type installFlags struct{ project, user, stop, editGuard, dryRun bool }

func (f *installFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.project, "project", false, "edit .claude/settings.local.json in this folder")
	flags.BoolVar(&f.user, "user", false, "edit your user settings, for every project")
	flags.BoolVar(&f.stop, "stop", false, "the Stop hook, which checks how each turn ends")
	flags.BoolVar(&f.editGuard, "edit-guard", false, "the guard against edits through Bash")
	flags.BoolVar(&f.dryRun, "dry-run", false, "say what would change, and write nothing")
	cmd.MarkFlagsMutuallyExclusive("project", "user")
}

// gates is both, unless one is named.
func (f *installFlags) gates() (gates []settings.Gate) {
	if f.stop || !f.editGuard {
		gates = append(gates, settings.StopGate)
	}
	if f.editGuard || !f.stop {
		gates = append(gates, settings.EditGuard)
	}
	return gates
}

func (a *app) installCommand() *cobra.Command {
	var flags installFlags
	cmd := &cobra.Command{
		Use:   "install --project|--user",
		Short: "Add the hooks to Claude Code's settings",
		Example: `  hushlint hook install --project            both hooks, for this project
  hushlint hook install --user --stop        the Stop hook, for every project
  hushlint hook install --project --dry-run  see what would change`,
		Long: "Every other setting stays as it is, and it is safe to run this again.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			program, err := settings.Executable()
			if err != nil {
				return &exitError{exitUsage, err}
			}
			return a.editHooks(&flags, program, true)
		},
	}
	flags.register(cmd)
	return cmd
}

func (a *app) uninstallCommand() *cobra.Command {
	var flags installFlags
	cmd := &cobra.Command{
		Use:   "uninstall --project|--user",
		Short: "Take the hooks out again",
		Example: `  hushlint hook uninstall --project             both hooks
  hushlint hook uninstall --user --edit-guard   only the guard`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			program, _ := settings.Executable() // it only helps to recognise a renamed binary
			return a.editHooks(&flags, program, false)
		},
	}
	flags.register(cmd)
	return cmd
}

func (a *app) editHooks(flags *installFlags, program string, install bool) error {
	if !flags.project && !flags.user {
		return failf(exitUsage, "say where: --project for this folder, or --user for every project")
	}
	places, err := settings.Locate(".")
	if err != nil {
		return &exitError{exitIO, err}
	}
	report := reports.HookEdit{File: places.LocalSettings(), Scope: "--project", Install: install, DryRun: flags.dryRun, Program: program}
	if flags.user {
		report.File, report.Scope = places.UserSettings(), "--user"
	}
	editor, err := settings.Edit(report.File, program)
	if err != nil {
		return &exitError{exitUsage, err}
	}
	for _, gate := range flags.gates() {
		var changed bool
		if install {
			changed, err = editor.Add(gate)
		} else {
			changed = editor.Remove(gate)
		}
		if err != nil {
			return &exitError{exitUsage, err}
		}
		report.Gates = append(report.Gates, reports.GateEdit{Gate: gate, Changed: changed})
	}
	if report.Changed() && !flags.dryRun {
		if err := saveSettings(report.File, editor.Content()); err != nil {
			return failf(exitIO, "cannot write %s, which is left as it was: %w", report.File, err)
		}
	}
	report.InTempDir = ingest.Within(ingest.Resolve("", "", os.TempDir()), ingest.Resolve("", "", program))
	return a.write("", func(w io.Writer) error { return report.WriteTable(w, a.style("")) })
}

// saveSettings replaces the file, whole or not at all, keeping its mode and any symlink to it.
func saveSettings(path string, content []byte) error {
	mode := fs.FileMode(0o600) // settings can hold keys
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(path, mode, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}
