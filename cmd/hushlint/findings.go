package main

import (
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"hushlint/detectors"
	"hushlint/detectors/baseline"
	"hushlint/detectors/config"
	"hushlint/detectors/doctor"
	"hushlint/detectors/units"
	"hushlint/ingest/textfile"
	"hushlint/reports"
)

// findingFlags say which detectors run and which of their findings are shown.
type findingFlags struct {
	all           bool
	only, disable []string
	minSeverity   severityFlag
}

func (f *findingFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.all, "all", false, "also list info findings, and those that are only possible")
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
	disabled := f.disable
	if len(f.only) == 0 {
		disabled = slices.Concat(disabled, config.Disable)
	}
	return detectors.Select(from, f.only, disabled), nil
}

func (f *findingFlags) view() reports.View {
	least := f.minSeverity.severity()
	return reports.View{Hints: f.all, Info: f.all || len(f.only) > 0 || least == detectors.Info, MinSeverity: least}
}

// failOnFlag turns findings into an exit code.
type failOnFlag struct{ severityFlag }

func (f *failOnFlag) register(cmd *cobra.Command) {
	f.severityFlag.register(cmd, "fail-on", "exit 1 on a new finding of this severity or worse", detectors.Low)
}

func (f *failOnFlag) check(findings reports.Findings) error {
	if n := findings.Failing(f.severity()); f.value != "" && n > 0 {
		return failf(exitFindings, "%s at or above --fail-on %s", units.Count(n, "finding"), f.value)
	}
	return nil
}

// readBaseline returns nil if no path is given.
func (a *app) readBaseline(path string) (*baseline.Baseline, error) {
	if path == "" {
		return nil, nil
	}
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		a.warnf("the baseline %s does not exist yet, so every finding is new", path)
		return baseline.Empty(time.Now()), nil
	}
	if err != nil {
		return nil, failf(exitIO, "cannot read the baseline: %w", err)
	}
	known, err := baseline.Parse(text, time.Now())
	if err != nil {
		return nil, failf(exitUsage, "cannot use %s as a baseline: %w", path, err)
	}
	return known, nil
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
