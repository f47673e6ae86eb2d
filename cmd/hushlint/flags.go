package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hushlint/detectors"
	"hushlint/detectors/doctor"
	"hushlint/ingest/redact"
	"hushlint/ingest/textfile"
)

// A choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(value string) error {
	if value = strings.ToLower(value); !slices.Contains(c.allowed, value) {
		return fmt.Errorf("use one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// register adds the flag, with its words in the help and in shell completion.
func (c *choice) register(cmd *cobra.Command, name, usage string, allowed ...string) {
	c.allowed = allowed
	cmd.Flags().Var(c, name, usage+": "+strings.Join(allowed, ", "))
	complete(cmd, name, allowed)
}

func complete(cmd *cobra.Command, flag string, words []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

// A severityFlag is unset or a severity.
type severityFlag struct{ choice }

func (s *severityFlag) register(cmd *cobra.Command, name, usage string) {
	s.choice.register(cmd, name, usage, "low", "medium", "high")
}

func (s *severityFlag) severity() detectors.Severity {
	return detectors.Severity(slices.Index(s.allowed, s.value) + 1)
}

// privacyFlags say how much transcript text an output may hold.
type privacyFlags struct{ noRedact, noEvidence bool }

func (p *privacyFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&p.noEvidence, "no-evidence", false, "leave all transcript text out, commands and URLs included")
	cmd.Flags().BoolVar(&p.noRedact, "no-redact", false, "do not mask secrets")
	cmd.MarkFlagsMutuallyExclusive("no-redact", "no-evidence")
}

func (p *privacyFlags) policy() redact.Policy {
	switch {
	case p.noEvidence:
		return redact.Withhold
	case p.noRedact:
		return redact.Reveal
	}
	return redact.Mask
}

const defaultConfigFile = ".hushlint.toml"

// configFlag names the configuration file.
type configFlag struct{ path string }

func (c *configFlag) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.path, "config", "", "read this TOML `file` (default "+defaultConfigFile+", if there is one)")
}

func (c *configFlag) load() (*detectors.Config, error) { return c.loadIn("") }

// loadIn looks for the default file in a project's folder.
func (c *configFlag) loadIn(dir string) (*detectors.Config, error) {
	path := cmp.Or(c.path, filepath.Join(dir, defaultConfigFile))
	text, err := textfile.Read(path)
	if c.path == "" && errors.Is(err, fs.ErrNotExist) {
		return detectors.DefaultConfig(), nil
	}
	if err != nil {
		return nil, failf(exitUsage, "cannot read the configuration: %w", err)
	}
	config, err := detectors.ParseConfig(text, knownDetectors())
	if err != nil {
		return nil, failf(exitUsage, "%s: %w", path, err)
	}
	return config, nil
}

// knownDetectors lists every check that a flag, the configuration or `explain` may name.
func knownDetectors() []*detectors.Detector { return slices.Concat(detectors.All, doctor.Checks()) }

func detectorNames(list []*detectors.Detector) []string {
	names := make([]string, len(list))
	for i, d := range list {
		names[i] = d.Name
	}
	return names
}
