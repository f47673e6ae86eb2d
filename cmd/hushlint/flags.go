package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hushlint/detectors"
	"hushlint/detectors/redact"
)

// A choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(value string) error {
	value = strings.ToLower(value)
	if !slices.Contains(c.allowed, value) {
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

// completeFirst completes the first argument from words, and the others as paths.
func completeFirst(words ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return words, cobra.ShellCompDirectiveDefault
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
}

// A severityFlag is unset or a severity.
type severityFlag struct{ choice }

// register offers the severities from the least one up.
func (s *severityFlag) register(cmd *cobra.Command, name, usage string, least detectors.Severity) {
	var names []string
	for severity := least; severity <= detectors.High; severity++ {
		names = append(names, severity.String())
	}
	s.choice.register(cmd, name, usage, names...)
}

// severity is 0 if the flag is unset.
func (s *severityFlag) severity() detectors.Severity { return detectors.SeverityNamed(s.value) }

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
