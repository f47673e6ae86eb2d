package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"hushlint/cmd/hushlint/internal/checkpoint"
	"hushlint/cmd/hushlint/internal/hookio"
	"hushlint/detectors/config"
	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
)

// checkpointTime is short of the hook's timeout, so that a failure is told rather than killed.
const checkpointTime = 25 * time.Second

// saveCheckpoint saves the project before a call that may write. It saves it again when a turn ends with no job
// running: what changes from then until the next call is not the session's doing, and a restore leaves it alone.
func saveCheckpoint(in hookio.Input, _ *config.Config) (hookio.Output, error) {
	moment := checkpoint.Moment{Session: in.Session, Call: in.Call, Dir: slashpath.Clean(in.ProjectDir)}
	moment.WorkDir = cmp.Or(slashpath.Clean(in.Dir), moment.Dir)
	if !in.EndsTurn {
		if moment.Footprint = footprintOf(in, moment.WorkDir); moment.Footprint.ReadOnly() {
			return hookio.Output{}, nil
		}
		if in.Call == "" || in.ProjectDir == "" {
			return hookio.Output{}, errors.New("no checkpoint was saved: the client named no call or no folder")
		}
	}
	store, err := checkpoint.DefaultStore()
	if err != nil {
		return hookio.Output{}, fmt.Errorf("no checkpoint was saved: %w", err)
	}
	project := store.Project(in.ProjectDir)
	if in.EndsTurn && (!in.JobsKnown || in.Jobs > 0 || !project.HasCheckpoints()) {
		return hookio.Output{}, nil
	}
	ctx, cancel := context.WithTimeoutCause(context.Background(), checkpointTime,
		fmt.Errorf("it took over %v; list the folders that need no saving in .gitignore", checkpointTime))
	defer cancel()
	receipt, err := project.Take(ctx, moment)
	if err != nil {
		return hookio.Output{}, fmt.Errorf("no checkpoint was saved: %w", err)
	}
	var output hookio.Output
	if !in.EndsTurn {
		output.Line = receipt.String()
	}
	if err := store.Expire(ctx, time.Now()); err != nil {
		return output, fmt.Errorf("old checkpoints were not removed: %w", err)
	}
	return output, nil
}

func footprintOf(in hookio.Input, dir string) shell.Footprint {
	home, _ := os.UserHomeDir() // without it, only "~" is not understood
	env := shell.Env{Dir: dir, Home: slashpath.Clean(home)}
	switch {
	case in.Tool == "Bash":
		return shell.NewAnalyzer().Footprint(in.Text, env)
	case in.File != "":
		return shell.Footprint{Writes: []shell.Target{{Path: slashpath.Resolve(env.Dir, env.Home, in.File)}}}
	}
	return shell.Footprint{Opaque: true}
}
