package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hushlint/detectors/baseline"
	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/ingest"
	"hushlint/ingest/shell"
	"hushlint/ingest/source"
	"hushlint/reports"
)

// inputFlags are shared by the commands that read transcripts.
type inputFlags struct {
	filter  filterFlags
	config  configFlag
	privacy privacyFlags

	noCache bool

	// readsAll is set by a command that judges transcripts from before the window too.
	readsAll bool
	// readsPrevious is set by one that compares the window with the period before it.
	readsPrevious bool
}

func (f *inputFlags) register(cmd *cobra.Command) {
	cmd.Flags().SortFlags = false
	f.filter.register(cmd)
	f.config.register(cmd)
	f.privacy.register(cmd)
}

// registerWithCache is register for a command that the cache can serve.
func (f *inputFlags) registerWithCache(cmd *cobra.Command) {
	f.register(cmd)
	cmd.Flags().BoolVar(&f.noCache, "no-cache", false, "read every transcript, and keep nothing for the next run")
}

// A reading is one command's way through the transcripts: find, scan, finish.
type reading struct {
	reports.Input
	app      *app
	config   *config.Config
	need     ingest.Need
	noCache  bool
	baseline *baseline.Baseline // nil for none
}

// find checks the flags and lists the transcripts under the PATH arguments.
func (a *app) find(flags *inputFlags, paths []string) (*reading, error) {
	prepareToScan()
	r := &reading{app: a, noCache: flags.noCache, Input: reports.Input{Policy: flags.privacy.policy()}}
	var err error
	if r.Now, err = clock(); err != nil {
		return nil, err
	}
	if r.Filter, r.Zone, err = flags.filter.parse(r.Now); err != nil {
		return nil, err
	}
	if r.config, err = flags.config.load(); err != nil {
		return nil, err
	}
	r.Filter = withNames(r.Filter, r.config)
	r.Config, r.Opened = r.config, r.Filter
	if flags.readsAll {
		r.Opened = r.Filter.FromTheStart()
	} else if flags.readsPrevious {
		r.Opened.Since = spend.PreviousStart(r.Filter, r.Now)
	}
	r.Listing = source.Discover(a.roots(paths), r.Opened.Since)
	return r, r.checkPerson()
}

// checkPerson keeps a mistyped name from passing for a quiet night.
func (r *reading) checkPerson() error {
	if r.Filter.Person == "" || slices.ContainsFunc(r.Listing.People(), r.Filter.PicksPerson) {
		return nil
	}
	advice := "name people with NAME=PATH or with folders such as team/NAME/projects"
	if people := r.Listing.People(); len(people) > 0 {
		advice = "it has " + strings.Join(people, ", ")
	}
	return failf(exitUsage, "--person %s: nobody of that name is in the input; %s", r.Filter.Person, advice)
}

// roots reads the PATH arguments.
func (a *app) roots(paths []string) []source.Root {
	if len(paths) == 0 {
		return source.DefaultRoots()
	}
	roots := make([]source.Root, len(paths))
	for i, path := range paths {
		roots[i] = source.ParseRoot(path, a.stdin)
	}
	return roots
}

func (r *reading) explainEmpty() error {
	if !r.Listing.Roots[0].Guessed {
		return nil
	}
	var places strings.Builder
	for _, root := range r.Listing.Roots {
		places.WriteString("\n  " + root.Path)
	}
	return failf(exitIO, "no Claude Code transcripts found. Looked in:%s\n"+
		"Name a folder or file (hushlint PATH), or set CLAUDE_CONFIG_DIR.\n"+
		"In a clone of hushlint, `hushlint testdata/demo` shows a sample report.", places.String())
}

// finish names the paths that could not be read. Call it once the report on the rest is written.
func (r *reading) finish() error {
	unreadable := reports.UnreadablePaths(&r.Input)
	for _, path := range unreadable[:min(len(unreadable), maxWarnings)] {
		r.app.warnf("%s: %s", path.Path, path.Cause)
	}
	if more := len(unreadable) - maxWarnings; more > 0 {
		r.app.warnf("%d more paths could not be read; `hushlint audit --format json` lists them", more)
	}
	if len(unreadable) > 0 {
		return &exitError{code: exitIO}
	}
	return nil
}

// typed spells arguments as they would be typed, for a command that a report suggests.
func (r *reading) typed(args []string) redact.Text {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = shell.Quote(arg)
	}
	return r.Policy.Name(strings.Join(words, " "))
}

// findFiles is find for a command that reads its input twice.
func (a *app) findFiles(flags *inputFlags, paths []string) (*reading, error) {
	if slices.ContainsFunc(paths, func(path string) bool { return source.ParseRoot(path, nil).Path == "-" }) {
		return nil, failf(exitUsage, "this command goes back to the file, so it cannot read standard input; save that to a .jsonl file first")
	}
	return a.find(flags, paths)
}
