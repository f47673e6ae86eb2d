package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hushlint/cmd/hushlint/internal/probe"
	"hushlint/detectors/doctor"
	"hushlint/ingest/opening"
	"hushlint/ingest/search/phrase"
	"hushlint/ingest/settings"
	"hushlint/reports"
)

type probeFlags struct {
	doctorFlags
	options probe.Options
	find    []string
}

func (a *app) probeCommand() *cobra.Command {
	var flags probeFlags
	cmd := &cobra.Command{
		Use:   "probe [DIR]",
		Short: "See what your own Claude Code sends to the model, at no cost",
		Example: `  hushlint probe                          what arrives in this folder
  hushlint probe --find "never use sed"   whether a phrase arrives
  hushlint probe --prompt "See @spec.md"  whether an @-file arrives`,
		Long: `probe starts "claude -p" in DIR against a mock API on this machine. Your API
gets no connection, your login is not used, and the client leaves no file behind.
Your start-up hooks and approved MCP servers do run, so DIR must be trusted.`,
		Args: atMostOne("folder"),
		RunE: func(_ *cobra.Command, args []string) error { return a.probe(&flags, append(args, ".")[0]) },
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringArrayVar(&flags.find, "find", nil, "say whether this `text` arrived; may be repeated")
	cmd.Flags().StringVar(&flags.options.Prompt, "prompt", "Hello.", "send this `text` as the first prompt")
	cmd.Flags().StringVar(&flags.options.Client, "client", "claude", "start this Claude Code `file`")
	cmd.Flags().DurationVar(&flags.options.Timeout, "timeout", 45*time.Second, "give up on the client after this long")
	flags.output.register(cmd, "table", "json", "markdown")
	flags.findings.register(cmd)
	flags.failOn.register(cmd)
	flags.config.register(cmd)
	flags.privacy.register(cmd)
	return cmd
}

// phrases also checks the other flags, so that a slip costs no run of the client.
func (f *probeFlags) phrases() (phrases []*phrase.Phrase, err error) {
	switch {
	case strings.TrimSpace(f.options.Prompt) == "":
		return nil, errors.New("--prompt is empty")
	case f.options.Timeout <= 0:
		return nil, errors.New("--timeout must be above zero")
	}
	for _, text := range f.find {
		wanted, err := phrase.Literal(text)
		if err != nil {
			return nil, fmt.Errorf("--find: %w", err)
		}
		phrases = append(phrases, wanted)
	}
	return phrases, nil
}

func (a *app) probe(flags *probeFlags, dir string) error {
	phrases, err := flags.phrases()
	if err != nil {
		return err
	}
	project, config, selected, err := flags.load(dir, doctor.ProbeChecks())
	if err != nil {
		return err
	}
	sent, err := a.askClient(project, flags.options)
	if err != nil {
		return err
	}
	sought := make([]opening.Sought, len(phrases))
	for i, wanted := range phrases {
		sought[i] = sent.Seek(flags.find[i], wanted)
	}
	policy := flags.privacy.policy()
	report := reports.NewProbe(doctor.Confirm(project, sent, selected, config, policy), sent, sought, flags.findings.view(), policy)
	err = a.write(flags.output.path, func(w io.Writer) error {
		switch flags.output.format.value {
		case "json":
			return reports.WriteJSON(w, report)
		case "markdown":
			return report.WriteMarkdown(w)
		}
		return report.WriteTable(w, a.style(flags.output.path))
	})
	return flags.failOn.check(report.Findings, err)
}

func (a *app) askClient(project *settings.Project, options probe.Options) (*opening.Opening, error) {
	options.Starting = func() {
		a.warnf("starting the client against a mock API; your start-up hooks and MCP servers run for real")
	}
	var recording *opening.Recording
	err := tidily(func(ctx context.Context) (err error) {
		recording, err = probe.Run(ctx, project, options)
		return err
	})
	if _, refused := errors.AsType[*probe.RefusalError](err); refused {
		return nil, &exitError{exitUsage, err}
	} else if err != nil {
		return nil, &exitError{exitIO, err}
	}
	sent, err := opening.Read(recording, project)
	if err != nil {
		return nil, &exitError{exitUsage, err}
	}
	return sent, nil
}
