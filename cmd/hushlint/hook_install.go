package main

import (
	"io"
	"os"
	"slices"

	"hushlint/ingest/slashpath"

	"github.com/spf13/cobra"

	"hushlint/cmd/hushlint/internal/install"
	"hushlint/detectors"
	"hushlint/detectors/doctor"
	"hushlint/ingest/locate"
	"hushlint/ingest/settings"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
	"hushlint/reports"
)

// installFlags pick a settings file and the hooks in it.
type installFlags struct {
	project, user, dryRun bool
	picked                []bool // for each of install.Hooks
}

func (f *installFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&f.project, "project", false, "edit .claude/settings.local.json in this folder")
	flags.BoolVar(&f.user, "user", false, "edit your user settings, for every project")
	f.picked = make([]bool, len(install.Hooks))
	for i, hook := range install.Hooks {
		flags.BoolVar(&f.picked[i], hook.Flag, false, hook.Usage)
	}
	flags.BoolVar(&f.dryRun, "dry-run", false, "say what would change, and write nothing")
	cmd.MarkFlagsMutuallyExclusive("project", "user")
}

// hooks are those that flags pick. With none picked, the usual ones are added and any other that is there is renewed,
// or all are removed.
func (f *installFlags) hooks(editor *install.Editor, adding bool) (hooks []install.Hook) {
	unpicked := !slices.Contains(f.picked, true)
	for i, hook := range install.Hooks {
		if f.picked[i] || unpicked && (hook.ByDefault || editor.Has(hook) || !adding) {
			hooks = append(hooks, hook)
		}
	}
	return hooks
}

func (a *app) installCommand() *cobra.Command {
	var flags installFlags
	cmd := &cobra.Command{
		Use:   "install --project|--user",
		Short: "Add the hooks to Claude Code's settings",
		Example: `  hushlint hook install --project            the Stop hook and the guard
  hushlint hook install --user --checkpoint  save files for hushlint restore
  hushlint hook install --user --stop        the Stop hook, for every project
  hushlint hook install --project --dry-run  see what would change`,
		Long: "Every other setting stays as it is, and it is safe to run this again.",
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			program, err := install.Executable()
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
		Example: `  hushlint hook uninstall --project             all of them
  hushlint hook uninstall --user --edit-guard   only the guard`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			program, _ := install.Executable() // it only helps to recognise a renamed binary
			return a.editHooks(&flags, program, false)
		},
	}
	flags.register(cmd)
	return cmd
}

func (a *app) editHooks(flags *installFlags, program string, adding bool) error {
	if !flags.project && !flags.user {
		return failf(exitUsage, "say where: --project for this folder, or --user for every project")
	}
	places, err := settings.Locate(".")
	if err != nil {
		return &exitError{exitIO, err}
	}
	report := reports.HookEdit{File: places.LocalSettings(), Scope: "--project", Install: adding, DryRun: flags.dryRun, Program: program}
	if flags.user {
		report.File, report.Scope = places.UserSettings(), "--user"
	}
	editor, err := install.Edit(report.File, program)
	if err != nil {
		return &exitError{exitUsage, err}
	}
	client := locate.NewestClient(source.DefaultRoots())
	editor.ShellOnly = client.Lacks(wire.TakesHookArgs)
	for _, hook := range flags.hooks(editor, adding) {
		var changed bool
		if adding {
			changed, err = editor.Add(hook)
		} else {
			changed = editor.Remove(hook)
		}
		if err != nil {
			return &exitError{exitUsage, err}
		}
		edit := reports.GateEdit{Name: hook.Name, Changed: changed}
		if adding && hook.Command == install.EditGuard {
			if edit.AddedTools, err = guardRuleTools(editor, hook, &report, places); err != nil {
				return err
			}
			edit.Changed = changed || edit.AddedTools != nil
		}
		report.Gates = append(report.Gates, edit)
	}
	if adding {
		if err := verifyHooks(&report, flags, places, editor, client); err != nil {
			return err
		}
	}
	if report.Changed() && !flags.dryRun {
		if err := editor.Save(); err != nil {
			return failf(exitIO, "cannot write %s, which is left as it was: %w", report.File, err)
		}
	}
	report.InTempDir = slashpath.Within(slashpath.Clean(os.TempDir()), slashpath.Clean(program))
	return a.write("", func(w io.Writer) error { return report.WriteTable(w, a.style("")) })
}

// guardRuleTools extends the guard to the tools that this project's blocking rules name, and returns those that it lacked.
func guardRuleTools(editor *install.Editor, guard install.Hook, report *reports.HookEdit, places settings.Places) ([]string, error) {
	config, err := new(configFlag).load()
	if err != nil {
		return nil, err
	}
	project := settings.Preview(places, report.File, editor.Content())
	tools := doctor.UnguardedTools(project, report.Program, detectors.BlockingRules(config, project.Dir)...)
	_, obstacle := doctor.Verify(project, doctor.OwnHook{File: report.File, Program: report.Program, Subcommand: guard.Command, Event: guard.Event})
	if tools == nil || obstacle != nil { // where hooks do not run, another entry would not help
		return nil, nil
	}
	if err := editor.AddTools(guard, tools); err != nil {
		return nil, &exitError{exitUsage, err}
	}
	return tools, nil
}

// verifyHooks asks doctor whether the client would run the hooks if the file had this content, and completes the report from the answer.
func verifyHooks(report *reports.HookEdit, flags *installFlags, places settings.Places, editor *install.Editor, client locate.Client) error {
	content := editor.Content()
	here := settings.Preview(places, report.File, content)
	anywhere := here
	if flags.user { // one project's settings are no reason to fail for all
		anywhere = settings.Preview(places.OutsideAnyProject(), report.File, content)
	}
	for i, hook := range flags.hooks(editor, true) {
		want := doctor.OwnHook{File: report.File, Program: report.Program, Subcommand: hook.Command, Event: hook.Event}
		if hook.Matcher != "" {
			want.Tool = "Bash"
		}
		entry, obstacle := doctor.Verify(anywhere, want)
		if obstacle != nil {
			return failf(exitUsage, "the %s would not run, so nothing was changed\n  %s\n  fix: %s", hook.Name, obstacle.Cause(), obstacle.Fix)
		}
		report.Gates[i].Entry, report.Gates[i].FailsClosed = entry.Command, entry.FailsClosed && !client.Lacks(wire.SupportsOnFailure)
		if _, obstacle := doctor.Verify(here, want); obstacle != nil {
			report.NotHere = obstacle.Cause()
		}
	}
	return nil
}
