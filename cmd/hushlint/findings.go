package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/detectors/doctor"
	"hushlint/detectors/units"
	"hushlint/reports"
)

// findingFlags say which detectors run and which of their findings are shown.
type findingFlags struct {
	all           bool
	only, disable []string
	minSeverity   severityFlag
	details       bool // a flag of audit alone
}

func (f *findingFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.all, "all", false, "also list info findings, and hints that may not be true")
	flags.StringSliceVar(&f.only, "only", nil, "run only these `detectors`, and list their info findings too")
	flags.StringSliceVar(&f.disable, "disable", nil, "do not run these `detectors`")
	f.minSeverity.register(cmd, "min-severity", "hide findings below this severity", detectors.Info)
	complete(cmd, "only", detectorNames(knownDetectors()))
	complete(cmd, "disable", detectorNames(knownDetectors()))
}

func (f *findingFlags) given() bool {
	return f.all || len(f.only)+len(f.disable) > 0 || f.minSeverity.value != ""
}

// selection is the detectors to run. --only overrides what the configuration disables.
func (f *findingFlags) selection(from []*detectors.Detector, config *config.Config) ([]*detectors.Detector, error) {
	if err := errors.Join(detectors.CheckNames(from, f.only), detectors.CheckNames(knownDetectors(), f.disable)); err != nil {
		return nil, err
	}
	if len(f.only) > 0 {
		config.Disable = nil
	}
	return detectors.Select(from, f.only, slices.Concat(f.disable, config.Disable)), nil
}

func (f *findingFlags) view() reports.View {
	least := f.minSeverity.severity()
	return reports.View{Hints: f.all, Info: f.all || len(f.only) > 0 || least == detectors.Info, Details: f.details, MinSeverity: least}
}

// failOnFlag turns findings into an exit code.
type failOnFlag struct{ severityFlag }

func (f *failOnFlag) register(cmd *cobra.Command) {
	f.severityFlag.register(cmd, "fail-on", "exit 1 on a new finding of this severity or worse", detectors.Low)
}

// check gives findings their exit code whatever else went wrong, and tells of that too.
func (f *failOnFlag) check(findings reports.Findings, failures ...error) error {
	var verdict error
	if n := findings.Failing(f.severity()); f.value != "" && n > 0 {
		verdict = failf(exitFindings, "%s at or above --fail-on %s", units.Count(n, "finding"), f.value)
	}
	return firstOfAll(append([]error{verdict}, failures...)...)
}

// firstOfAll ends a run with the code of the first error, and the messages of all.
func firstOfAll(errs ...error) error {
	first, ok := errors.AsType[*exitError](cmp.Or(errs...))
	if !ok {
		return cmp.Or(errs...)
	}
	var messages []error
	for _, err := range errs {
		if exit, ok := errors.AsType[*exitError](err); ok {
			err = exit.err
		}
		messages = append(messages, err)
	}
	return &exitError{first.code, errors.Join(messages...)}
}

// knownDetectors lists every check that a flag, the configuration or `explain` may name.
func knownDetectors() []*detectors.Detector {
	known := slices.Concat(detectors.All, doctor.Checks())
	return append(known, slices.DeleteFunc(doctor.ProbeChecks(), func(d *detectors.Detector) bool { return slices.Contains(known, d) })...)
}

func detectorNames(list []*detectors.Detector) []string {
	names := make([]string, len(list))
	for i, d := range list {
		names[i] = d.Name
	}
	return names
}
