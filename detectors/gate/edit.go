// Package gate makes the decisions of the live hooks. Each returns the reason to give the model, or nothing to let it go on.
package gate

import (
	"cmp"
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

// A Call is a use of a tool that is about to run. The paths are as the client spells them.
type Call struct {
	Tool                  string
	Text                  string // the command or URL
	File                  string // that an edit is to write
	Dir, ProjectDir, Home string
}

// Guard refuses a call that breaks a rule with block = true, and a command that writes content into a project file, since /rewind could not restore it.
func Guard(c Call, config *config.Config) (reason string, err error) {
	project, home := slashpath.Clean(c.ProjectDir), slashpath.Clean(c.Home)
	dir := slashpath.Respell(project, slashpath.Clean(c.Dir))
	var effects shell.Effects
	if c.Tool == "Bash" {
		effects, err = shell.NewAnalyzer().Analyze(c.Text, shell.Env{Dir: dir, Home: home})
	} else if c.File != "" {
		effects.Changes = []shell.Change{{Path: slashpath.Resolve(dir, home, c.File)}}
	}
	if reason = enforceRules(c, project, effects.Paths(), config); reason == "" && c.Tool == "Bash" {
		reason = refuseShellEdits(c, ingest.SessionIn(project, dir), effects.Changes, config)
	}
	if reason != "" {
		return reason, nil
	}
	return "", err
}

func enforceRules(c Call, project string, changed []string, chosen *config.Config) string {
	for _, rule := range detectors.BlockingRules(chosen, c.ProjectDir) {
		if !rule.Watches(c.Tool, c.ProjectDir) {
			continue
		}
		if file, broken := rule.BrokenBy(config.Act{Project: project, Text: c.Text, Changed: changed}); broken {
			if file != "" {
				file = " by changing " + string(redact.Mask.Name(file))
			}
			return fmt.Sprintf("hushlint: this call would break the team's rule %q%s. Nothing was run. %s", rule.Name, file,
				cmp.Or(rule.Message, "Do not do the same by another route; ask the user if it is needed."))
		}
	}
	return ""
}

// refuseShellEdits lets git, builds, formatters, moves and scratch files pass, as well as what Write could not do instead,
// a target that may lie anywhere, and a file for which the configuration ignores rewind-gap.
func refuseShellEdits(c Call, session *ingest.Session, changes []shell.Change, config *config.Config) string {
	var files []redact.Text
	for _, change := range changes {
		file := slashpath.Respell(slashpath.Repository(session.Dir), change.Path)
		if !change.Authored() || change.Program == "git" || change.Unplaced || change.Binary || !matters(session, file) ||
			config.Ignores(detectors.RewindGap.Name, slashpath.Native(file), c.ProjectDir) {
			continue
		}
		name := redact.Mask.Name(slashpath.Relative(session.Dir, file))
		if change.Hidden {
			name = "files that it does not name"
		}
		files = append(files, name)
	}
	if files == nil {
		return ""
	}
	return fmt.Sprintf("hushlint: this command would change %s through Bash, which /rewind cannot restore. Nothing was run. "+
		"Make the change with the Edit tool, or Write for a new file, and run any other steps on their own.", units.Some(slices.Compact(files)))
}

// matters reports whether a file is part of the project, and not scratch.
func matters(session *ingest.Session, file string) bool {
	return session.InProject(file) && !session.IsScratch(file)
}
