// Package gate makes the decisions of the live hooks. Each returns the reason to give the model, or nothing to let it go on.
package gate

import (
	"fmt"
	"slices"

	"hushlint/detectors"
	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/shell"
	"hushlint/ingest/slashpath"
)

// A Command is a Bash call that is about to run. The folders are as the client spells them.
type Command struct{ Text, Dir, ProjectDir, Home string }

// Edit refuses a command that writes content into a project file, since /rewind could not restore it.
// Git, builds, formatters, moves and scratch files pass, as does a file for which the configuration ignores rewind-gap.
func Edit(c Command, config *config.Config) (reason string, err error) {
	session := ingest.SessionIn(c.ProjectDir, c.Dir)
	effects, err := shell.NewAnalyzer().Analyze(c.Text, shell.Env{Dir: slashpath.Resolve("", "", c.Dir), Home: slashpath.Resolve("", "", c.Home)})
	var files []redact.Text
	for _, change := range effects.Changes {
		if !change.Authored() || change.Program == "git" || !matters(session, change.Path) ||
			config.Ignores(detectors.RewindGap.Name, slashpath.Native(change.Path), c.ProjectDir) {
			continue
		}
		name := redact.Mask.Name(slashpath.Relative(session.Dir, change.Path))
		if change.Hidden {
			name = "files that it does not name"
		}
		files = append(files, name)
	}
	if files == nil {
		return "", err
	}
	return fmt.Sprintf("hushlint: this command would change %s through Bash, which /rewind cannot restore. Nothing was run. "+
		"Make the change with the Edit tool, or Write for a new file, and run any other steps on their own.", units.Some(slices.Compact(files))), nil
}

// matters reports whether a file is part of the project, and not scratch.
func matters(session *ingest.Session, file string) bool {
	return session.InProject(file) && !session.IsScratch(file)
}
