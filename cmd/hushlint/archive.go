package main

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"hushlint/cmd/hushlint/internal/archive"
	"hushlint/ingest"
	"hushlint/reports"
)

func (a *app) archiveCommand() *cobra.Command {
	var filters filterFlags
	var config configFlag
	var verify bool
	cmd := &cobra.Command{
		Use:   "archive DEST [PATH...]",
		Short: "Keep compressed transcripts past Claude Code's 30-day clean-up",
		Example: `  hushlint archive ~/claude-archive        copy your new transcripts
  hushlint archive /srv/archive team/      the same for a team folder
  hushlint archive --verify /srv/archive team/
                                           also check every copy, and repair
  hushlint /srv/archive team/              audit both, counting nothing twice`,
		Long: `Copies transcripts and their side files into DEST as zstd files, which every
command reads. Nothing in DEST is ever deleted. The copies are not masked, so
only you may read them. The filters pick whole sessions.`,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 || args[0] == "" || args[0] == "-" {
				return errors.New("name the archive's folder: hushlint archive DEST [PATH...]")
			}
			now, err := clock()
			if err != nil {
				return err
			}
			filter, _, err := filters.parse(now)
			if err != nil {
				return err
			}
			if filter.Project != "" { // nothing else needs the configuration, so a fault in it costs no night's copies
				loaded, err := config.load()
				if err != nil {
					return err
				}
				filter = withNames(filter, loaded)
			}
			return a.archive(args[0], args[1:], archive.Options{Filter: filter, Verify: verify})
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&verify, "verify", false, "also read back every copy in DEST, and repair the damaged ones")
	filters.register(cmd)
	config.register(cmd)
	return cmd
}

func (a *app) archive(dest string, paths []string, options archive.Options) error {
	result, err := archive.Update(dest, a.roots(paths), options)
	if errors.Is(err, archive.ErrRefused) {
		return err
	}
	if result != nil {
		a.warnOfUnarchived(result.Problems)
	}
	if err != nil {
		return failf(exitIO, "cannot update the archive: %w", err)
	}
	r := &reading{app: a, Input: reports.Input{Listing: result.Listing, Filter: options.Filter, Corpus: &ingest.Corpus{}}}
	if err := r.checkPerson(); err != nil {
		return err
	}
	filtered := options.Filter != ingest.Filter{} && len(result.Listing.Sources) > 0
	checked := result.Sound + len(result.Unsound)
	if result.Files()+len(result.Problems)+checked == 0 && !filtered {
		return cmp.Or(errors.Join(r.explainEmpty(), r.finish()), failf(exitIO, "no Claude Code transcripts found"))
	}
	run := reports.ArchiveRun{
		Dest: dest, Files: result.Files(), Added: result.Added, Extended: result.Extended, Unchanged: result.Unchanged,
		Diverged: result.Diverged, Failed: len(result.Problems), Read: result.Read, Written: result.Written,
		Repaired: result.Repaired, SetAside: result.Repaired + result.Superseded, AsideIn: filepath.Join(dest, archive.DamagedFolder),
		Verified: options.Verify, Sound: result.Sound,
	}
	for _, problem := range result.Unsound {
		run.Unsound = append(run.Unsound, problem.Path+": "+problem.Err.Error())
	}
	err = a.write("", func(w io.Writer) error { return run.WriteTable(w, a.style("")) })
	if len(result.Problems)+len(result.Unsound) > 0 {
		err = cmp.Or(err, error(&exitError{code: exitIO}))
	}
	return cmp.Or(err, r.finish())
}
