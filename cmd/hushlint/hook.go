package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"hushlint/cmd/hushlint/internal/hookio"
	"hushlint/cmd/hushlint/internal/install"
	"hushlint/detectors/config"
	"hushlint/detectors/gate"
	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/tail"
)

func (a *app) hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "hook COMMAND",
		Short: "Install and run the hooks that stop failures as they happen",
		Example: `  hushlint hook install --project   add the Stop hook and the edit guard
  hushlint hook install --user --checkpoint
  hushlint hook status              see which hooks run, block and fail
  hushlint hook uninstall --project`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(
		a.installCommand(),
		a.uninstallCommand(),
		a.statusCommand(),
		a.gateCommand(install.Stop, "stop", "Show a turn's findings, and send the model back if it ends badly", decideStop),
		a.gateCommand(install.EditGuard, "edit-guard", "Deny Bash edits that /rewind cannot restore, and enforce rules", decideEdit),
		a.gateCommand(install.Checkpoint, "checkpoint", "Save the project's files before a call that may write them", saveCheckpoint),
	)
	return cmd
}

// A decider answers the client. Its error is shown to the user, and blocks nothing.
type decider func(hookio.Input, *config.Config) (hookio.Output, error)

func decideEdit(in hookio.Input, config *config.Config) (hookio.Output, error) {
	home, _ := os.UserHomeDir() // without it, only "~" is not understood
	reason, err := gate.Guard(gate.Call{Tool: in.Tool, Text: in.Text, File: in.File, Dir: in.Dir, ProjectDir: in.ProjectDir, Home: home}, config)
	if err != nil {
		return hookio.Output{}, fmt.Errorf("the call was not checked: %w", err)
	}
	return hookio.Deny(reason), nil
}

func decideStop(in hookio.Input, config *config.Config) (hookio.Output, error) {
	prepareToScan()
	var reason, notice string
	err := tail.LastTurn(&in.Live, func(session *ingest.Session, turn ingest.Turn) bool {
		if !in.SentBack {
			reason = gate.Stop(session, turn, &in.Live, config)
		}
		notice = gate.Notice(session, turn, &in.Live, in.SentBack, config)
		return reason != "" || notice != ""
	})
	if err != nil {
		return hookio.Output{}, fmt.Errorf("the turn was not checked, since its transcript cannot be read: %w", err)
	}
	output := hookio.SendBack(reason)
	output.Notice = notice
	return output, nil
}

// gateCommand always exits 0. To the client, exit 2 is a block, and under "onFailure" so is any other failure.
func (a *app) gateCommand(name, installFlag, short string, decide decider) *cobra.Command {
	var config configFlag
	run := func(cmd *cobra.Command, usage error) error {
		if stdin, ok := a.stdin.(*os.File); ok && term.IsTerminal(int(stdin.Fd())) {
			return cmd.Help()
		}
		output, err := a.answer(&config, decide)
		if err = errors.Join(usage, err); err != nil {
			output.Notice = strings.TrimSpace(string(redact.Mask.Name(fmt.Sprintf("hushlint hook %s: %v", name, err))) + "\n" + output.Notice)
		}
		if err := output.Write(a.stdout); err != nil {
			a.warnf("cannot answer the client: %v", err)
		}
		return nil
	}
	cmd := &cobra.Command{
		Use:     name,
		Short:   short,
		Example: "  hushlint hook install --project --" + installFlag + "   have Claude Code run this",
		Long:    "Claude Code runs this command, with a JSON object on standard input. An error of\nits own is shown to you and blocks nothing.",
		RunE:    func(cmd *cobra.Command, _ []string) error { return run(cmd, nil) },
	}
	config.register(cmd)
	cmd.SetFlagErrorFunc(run)
	return cmd
}

func (a *app) answer(flag *configFlag, decide decider) (output hookio.Output, err error) {
	defer func() {
		if bug := recover(); bug != nil {
			output, err = hookio.Output{}, fmt.Errorf("nothing was checked, because of a bug: %v", bug)
		}
	}()
	in, err := hookio.Read(a.stdin)
	if err != nil {
		return output, err
	}
	chosen, err := flag.loadIn(in.ProjectDir)
	var configErr error
	if failure, ok := errors.AsType[*exitError](err); ok {
		chosen, configErr = config.Default(), fmt.Errorf("using the defaults: %w", failure.err)
	}
	output, err = decide(in, chosen)
	return output, errors.Join(configErr, err)
}
