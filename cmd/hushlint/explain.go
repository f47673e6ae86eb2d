package main

import (
	"io"

	"github.com/spf13/cobra"

	"hushlint/detectors"
	"hushlint/reports"
)

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [DETECTOR]",
		Short: "Say what a detector finds, what it cannot see, and the fix",
		Example: `  hushlint explain              list the detectors
  hushlint explain rewind-gap   one of them in full`,
		Args:      atMostOne("detector"),
		ValidArgs: detectorNames(knownDetectors()),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.write("", func(w io.Writer) error { return reports.WriteDetectorList(w, a.style(""), knownDetectors()) })
			}
			detector, err := detectors.Find(knownDetectors(), args[0])
			if err != nil {
				return &exitError{exitUsage, err}
			}
			return a.write("", func(w io.Writer) error { return reports.WriteExplanation(w, a.style(""), detector) })
		},
	}
}
