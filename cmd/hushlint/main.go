// Command hushlint audits Claude Code transcripts for silent failures.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync"
	_ "time/tzdata" // --tz must work on Windows and in bare containers

	"github.com/spf13/cobra"

	"hushlint/detectors/redact"
)

// The exit codes.
const (
	exitOK          = 0
	exitFindings    = 1
	exitUsage       = 2
	exitIO          = 3
	exitInterrupted = 130
)

// version is set by the release build.
var version string

// An app is one run's streams.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer

	background sync.WaitGroup // what may go on while the report is made
}

func main() {
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	a.handleSignals()
	os.Exit(a.run(os.Args[1:]))
}

func (a *app) run(args []string) int {
	defer a.background.Wait()
	root := a.rootCommand()
	root.SetArgs(args)
	command, err := root.ExecuteC()
	if err == nil {
		return exitOK
	}
	failure, ok := errors.AsType[*exitError](err)
	if !ok {
		a.warnf("%v\nRun `%s --help` for examples.", err, command.CommandPath())
		return exitUsage
	}
	if failure.err != nil {
		a.warnf("%v", failure.err)
	}
	return failure.code
}

func (a *app) rootCommand() *cobra.Command {
	root := a.auditCommand()
	root.Use = "hushlint [PATH...]"
	root.Short = "Audit Claude Code transcripts for silent failures"
	root.Version = buildVersion()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.Args = refuseMistypedCommand
	root.ValidArgsFunction = completeFirst() // paths, besides the commands
	root.SetFlagErrorFunc(explainFlag)
	root.SetIn(a.stdin)
	root.SetOut(helpWriter{a.stdout})
	root.SetErr(a.stderr)
	root.SetHelpTemplate(helpTemplate)
	cobra.EnableCommandSorting = false
	root.AddCommand(
		a.auditCommand(),
		a.costCommand(),
		a.compareCommand(),
		a.exportCommand(),
		a.showCommand(),
		a.traceCommand(),
		a.restoreCommand(),
		a.checkpointsCommand(),
		a.archiveCommand(),
		a.doctorCommand(),
		a.probeCommand(),
		a.hookCommand(),
		a.explainCommand(),
	)
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Short, completion.Long = "Print a completion script for a shell", "For bash, it needs the bash-completion package."
	completion.Example = "  source <(hushlint completion bash)   in this shell, or from ~/.bashrc\n" +
		"  hushlint completion zsh --help       how to set it up for good"
	completion.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() } // so an unknown shell is an error
	return root
}

// helpTemplate leads with the examples.
const helpTemplate = `{{.Short}}.
{{with .Example}}
Examples:
{{.}}
{{end}}{{with .Long}}
{{.}}
{{end}}
Usage:
  {{.UseLine}}
{{if .HasAvailableSubCommands}}
Commands:{{range .Commands}}{{if .IsAvailableCommand}}
  {{rpad .Name .NamePadding}} {{.Short}}{{end}}{{end}}
{{end}}
Flags:
{{.LocalFlags.FlagUsagesWrapped 80}}{{.InheritedFlags.FlagUsagesWrapped 80}}`

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// warnf writes to stderr. A message may quote a path or a flag, so it is masked like any other text.
func (a *app) warnf(format string, args ...any) {
	fmt.Fprintln(a.stderr, "hushlint:", redact.Mask.Block(fmt.Sprintf(format, args...)))
}

// An exitError ends the run with its own code. Any other error is wrong usage.
type exitError struct {
	code int
	err  error // nil if the cause has been told already
}

func (e *exitError) Error() string { return fmt.Sprintf("exit %d: %v", e.code, e.err) }

func failf(code int, format string, args ...any) error {
	return &exitError{code, fmt.Errorf(format, args...)}
}
