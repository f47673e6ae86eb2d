package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"hushlint/cmd/hushlint/internal/checkpoint"
	"hushlint/cmd/hushlint/internal/worktree"
	"hushlint/detectors/redact"
	"hushlint/detectors/rollback"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/slashpath"
	"hushlint/ingest/source"
	"hushlint/reports/restore"
)

type restoreFlags struct {
	turn      int
	dir, undo string
	files     []string
	apply     bool
	input     inputFlags
}

func (a *app) restoreCommand() *cobra.Command {
	var flags restoreFlags
	cmd := &cobra.Command{
		Use:   "restore SESSION [PATH...]",
		Short: "Put a project's files back as they were before a turn",
		Example: `  hushlint restore latest                   see what would come back
  hushlint restore latest --turn 3 --apply  go back to before turn 3
  hushlint restore latest --file notes.md --apply
  hushlint restore 9c893abf > back.patch    the exact bytes, as a git patch`,
		Long: `SESSION and PATH are as for show. Nothing is changed without --apply. A file
whose earlier content is not known exactly is left out and named, with exit 1.
To have it on record, run "hushlint hook install --user --checkpoint" first.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case cmd.Flags().Changed("turn") && flags.turn < 1:
				return errors.New("--turn: turns are counted from 1")
			case cmd.Flags().Changed("since") || cmd.Flags().Changed("until"):
				return errors.New("restore goes back to a turn, not to a time: use --turn, as `hushlint show` numbers them")
			case (flags.undo == "") == (len(args) == 0):
				return errors.New("name either a session, such as latest, or a restore to --undo")
			case flags.undo != "":
				return asIOError(a.undoRestore(cmd.Context(), &flags))
			}
			return a.restore(cmd.Context(), &flags, args)
		},
		ValidArgsFunction: completeFirst(latestSession),
	}
	cmd.Flags().IntVar(&flags.turn, "turn", 0, "go back to before the turn of this `number` (default 1, or that of a FILE:LINE)")
	cmd.Flags().StringVar(&flags.dir, "dir", "", "the `folder` to restore (default: the session's project)")
	cmd.Flags().StringArrayVar(&flags.files, "file", nil, "only the file or folder of this `name` in the project; may be repeated")
	cmd.Flags().BoolVar(&flags.apply, "apply", false, "write the files, after saving what is overwritten")
	cmd.Flags().StringVar(&flags.undo, "undo", "", "take back the restore of this `id`")
	cmd.MarkFlagsMutuallyExclusive("undo", "turn")
	cmd.MarkFlagsMutuallyExclusive("undo", "dir")
	flags.input.register(cmd)
	for _, name := range []string{"since", "until", "tz"} {
		cmd.Flag(name).Hidden = true
	}
	return cmd
}

func (a *app) restore(ctx context.Context, flags *restoreFlags, args []string) error {
	timeline, mainFile, err := a.readTimeline(flags, args)
	if err != nil {
		return err
	}
	tree, err := openProject(flags, timeline.Dir, args[0] == latestSession)
	if err != nil {
		return err
	}
	defer tree.Close()
	plan, err := planRestore(ctx, timeline, tree, mainFile)
	if err != nil {
		return failf(exitIO, "cannot read the checkpoints, and nothing was changed: %w", err)
	}
	if args[0] == latestSession { // which may be another by the time the command is run
		args = append([]string{string(units.ShortID(redact.Mask.Name(timeline.Session)))}, args[1:]...)
	}
	if flags.turn > 1 || splitSession(args).place.Line > 0 {
		args = append(args, "--turn", strconv.Itoa(flags.turn))
	}
	if flags.dir != "" {
		args = append(args, "--dir", flags.dir)
	}
	return asIOError(a.carryOut(ctx, flags, tree, &restore.Report{Plan: plan, Goal: "before turn " + units.Number(flags.turn)}, args))
}

// turnToRestore never takes a FILE:LINE for the whole session.
func turnToRestore(flag int, asked sessionArgs, session *ingest.Session) (int, error) {
	if flag > 0 || asked.place.Line == 0 {
		return max(flag, 1), nil
	}
	turn, err := asked.turnIn(session)
	if err == nil && turn == 0 {
		err = failf(exitUsage, "%s is in a subagent whose turn is not known; name one with --turn", asked.place.File)
	}
	return turn, err
}

// readTimeline reads the one session that the arguments name.
func (a *app) readTimeline(flags *restoreFlags, args []string) (timeline *rollback.Timeline, mainFile string, err error) {
	asked := splitSession(args)
	r, err := a.findFiles(&flags.input, asked.paths)
	if err != nil {
		return nil, "", err
	}
	located, named := r.locateSessions(asked)
	switch list := "`" + redact.TrimSpace("hushlint show "+r.typed(args)) + "`"; {
	case !named:
		return nil, "", failf(exitUsage, "name a session before the folder; %s lists them", list)
	case len(located) == 0:
		return nil, "", r.explainNone(asked)
	case len(located) > 1:
		return nil, "", failf(exitUsage, "%d sessions fit; %s lists them", len(located), list)
	}
	readErr := failf(exitIO, "%s holds no session", located[0].Source.Files[0].Path)
	err = r.scanSources([]*source.Session{located[0].Source}, func(session *ingest.Session) {
		if flags.turn, readErr = turnToRestore(flags.turn, asked, session); readErr != nil {
			return
		}
		if turns := len(rollback.Turns(session)); flags.turn > turns {
			readErr = failf(exitUsage, "--turn %d: the session has %s", flags.turn, units.Count(turns, "turn"))
			return
		}
		mainFile = session.Files[0]
		timeline, readErr = rollback.NewTimeline(session, flags.turn)
	})
	return timeline, mainFile, asIOError(cmp.Or(err, r.finish(), readErr))
}

// openProject opens --dir, or else the session's folder. That comes from the transcript, so it is not written on its word alone.
func openProject(flags *restoreFlags, sessionDir string, isLatest bool) (*worktree.Tree, error) {
	dir := cmp.Or(flags.dir, slashpath.Native(sessionDir))
	if sessionDir == "" || flags.dir == "" && !filepath.IsAbs(dir) {
		return nil, failf(exitUsage, "the session's folder %q is no folder of this machine; name the project's with --dir", dir)
	}
	tree, err := worktree.Open(dir)
	if err != nil {
		return nil, failf(exitUsage, "cannot restore %s: %w; name the project's folder with --dir", dir, cmp.Or(errors.Unwrap(err), err))
	}
	home, _ := os.UserHomeDir() // without it, only the root is refused
	switch {
	case !flags.apply || flags.dir != "":
	case tree.Holds(cmp.Or(home, "/")):
		err = failf(exitUsage, "the session's folder %s is your home or holds it; name it with --dir if you mean to write there", dir)
	case isLatest && !tree.Holds("."):
		err = failf(exitUsage, "the latest session ran in %s, not here; name that with --dir if you mean to write there", dir)
	}
	if err != nil {
		tree.Close()
	}
	return tree, err
}

func planRestore(ctx context.Context, timeline *rollback.Timeline, tree *worktree.Tree, mainFile string) (*rollback.Plan, error) {
	sources := rollback.Sources{
		Disk:      tree,
		Spelling:  tree.Spelling,
		InPlace:   samePath(tree.Dir(), slashpath.Native(timeline.Dir)),
		Backup:    worktree.ClientBackups(mainFile, timeline.Session),
		Committed: func(name string) (string, bool) { return checkpoint.Committed(ctx, tree.Dir(), name) },
		Unwatched: func(names []string) []string { return checkpoint.Unwatched(ctx, tree.Dir(), names) },
	}
	if store, err := checkpoint.DefaultStore(); err == nil { // with no home there are no checkpoints
		history, err := store.Project(slashpath.Native(timeline.Dir)).History(ctx, timeline.Session, timeline.Calls(), tree.Dir())
		if err != nil {
			return nil, err
		}
		if history != nil {
			sources.Checkpoints = history
		}
	}
	return rollback.Work(timeline, sources)
}

func (a *app) undoRestore(ctx context.Context, flags *restoreFlags) error {
	store, err := checkpoint.DefaultStore()
	if err != nil {
		return err
	}
	project, err := store.FindUndo(flags.undo)
	if err != nil {
		return &exitError{exitUsage, err}
	}
	tree, err := worktree.Open(project.Root)
	if err != nil {
		return err
	}
	defer tree.Close()
	plan, err := project.PlanUndo(flags.undo, tree)
	if err != nil {
		return err
	}
	return a.carryOut(ctx, flags, tree, &restore.Report{Plan: plan, Goal: "before that restore"}, []string{"--undo", flags.undo})
}

// carryOut applies a plan or prints it. With args, restore makes the same plan again.
func (a *app) carryOut(ctx context.Context, flags *restoreFlags, tree *worktree.Tree, report *restore.Report, args []string) (err error) {
	if len(flags.files) > 0 {
		names := make([]string, len(flags.files))
		for i, file := range flags.files {
			names[i], args = tree.Name(file), append(args, "--file", file)
		}
		report.Keep(names)
	}
	policy := flags.input.privacy.policy()
	report.Dir, report.Applied = tree.Dir(), flags.apply
	_, onTerminal := terminalWidth(a.stdout)
	switch {
	case flags.apply:
		err = a.applyPlan(ctx, tree, report)
	case policy == redact.Withhold: // a patch is all content
	case onTerminal:
		err = a.write("", func(w io.Writer) error { return restore.WriteDiff(w, a.style(""), report.Changes, policy) })
	default:
		err = a.write("", func(w io.Writer) error { return restore.WritePatch(w, report.Changes) })
	}
	if err != nil {
		return err
	}
	if !flags.apply {
		report.Command = "hushlint restore " + (&reading{}).typed(append(args, "--apply"))
	}
	style := a.style("")
	_, listOnTerminal := terminalWidth(a.stderr)
	style.Color = style.Color && listOnTerminal
	if err := report.WriteList(a.stderr, style); err != nil || len(report.LeftOut) == 0 {
		return err
	}
	return &exitError{code: exitFindings}
}

func (a *app) applyPlan(ctx context.Context, tree *worktree.Tree, report *restore.Report) error {
	if len(report.Changes) == 0 {
		return nil
	}
	var id string
	store, err := checkpoint.DefaultStore()
	if err == nil {
		id, err = store.Project(tree.Dir()).SaveUndo(ctx, report.Changes)
	}
	if err != nil {
		return fmt.Errorf("cannot save what would be overwritten, so nothing was changed: %w", err)
	}
	report.Command = restore.UndoCommand(id)
	report.LeaveOut(tree.Apply(report.Changes))
	if err := store.Expire(ctx, time.Now()); err != nil {
		a.warnf("cannot remove old checkpoints: %v", err)
	}
	return nil
}
