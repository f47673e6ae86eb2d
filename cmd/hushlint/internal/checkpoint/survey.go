package checkpoint

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"hushlint/ingest/disk"
)

// A survey is how a folder differs from a git index. A folder's name ends in a slash.
type survey struct {
	changed    []string // new, changed or gone
	ignored    []string
	unreadable []string // folders
}

func (g git) survey(ctx context.Context) (s survey, err error) {
	err = g.surveyInto(ctx, &s, "")
	return s, err
}

func (g git) surveyInto(ctx context.Context, s *survey, prefix string) error {
	listing, warnings, err := g.runWithWarnings(ctx, "", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignored=matching")
	if err != nil {
		return err
	}
	for line := range strings.Lines(warnings) {
		if rest, ok := strings.CutPrefix(line, "warning: could not open directory '"); ok {
			s.unreadable = append(s.unreadable, prefix+rest[:max(strings.LastIndexByte(rest, '\''), 0)])
		}
	}
	for line := range strings.SplitSeq(listing, "\x00") {
		if len(line) < len("XY n") {
			continue
		}
		switch inWorkTree, name := line[1], line[3:]; {
		case inWorkTree == ' ':
		case inWorkTree == '!':
			s.ignored = append(s.ignored, prefix+name)
		case strings.HasSuffix(name, "/"):
			// Git does not look into another repository until the index holds one of its files.
			nested := git{g.dir, filepath.Join(g.workTree, name), filepath.Join(g.dir, "no-index")}
			if err := nested.surveyInto(ctx, s, prefix+name); err != nil {
				return err
			}
		default:
			s.changed = append(s.changed, prefix+name)
		}
	}
	return nil
}

// trackedThoughIgnored lists the files that the user's repository holds although an ignore rule matches them.
func trackedThoughIgnored(ctx context.Context, root string) []string {
	if !inRepository(root) {
		return nil
	}
	// If this fails they stay among the gaps, like any ignored file.
	listing, _ := askRepository(ctx, root, "", "ls-files", "-z", "--cached", "--ignored", "--exclude-standard")
	return splitNames(listing)
}

func inRepository(dir string) bool {
	parent := filepath.Dir(dir)
	return disk.Exists(filepath.Join(dir, ".git")) || parent != dir && inRepository(parent)
}

// Committed returns a file of dir as the last commit of the user's repository has it.
func Committed(ctx context.Context, dir, name string) (content string, ok bool) {
	if !inRepository(dir) {
		return "", false
	}
	content, err := askRepository(ctx, dir, "", "cat-file", "blob", "HEAD:./"+name)
	return content, err == nil
}

// Unwatched returns those of the names in dir that the client's record of a command's changes would miss:
// what git ignores, and what lies in another repository. If git cannot tell, that is all of them.
func Unwatched(ctx context.Context, dir string, names []string) []string {
	var nested, own []string
	for _, name := range names {
		folder := filepath.Dir(name)
		for folder != "." && !disk.Exists(filepath.Join(dir, folder, ".git")) {
			folder = filepath.Dir(folder)
		}
		if folder == "." {
			own = append(own, "./"+name) // so that a leading colon is no pathspec magic
		} else {
			nested = append(nested, name)
		}
	}
	listing, err := checkIgnore(ctx, dir, joinNames(own))
	if err != nil {
		return names
	}
	for _, name := range splitNames(listing) {
		nested = append(nested, strings.TrimPrefix(name, "./"))
	}
	return nested
}

func checkIgnore(ctx context.Context, dir, names string) (listing string, err error) {
	args := []string{"check-ignore", "-z", "--stdin"}
	if inRepository(dir) {
		listing, err = askRepository(ctx, dir, names, args...)
		return listing, unlessNoMatch(err)
	}
	scratch, err := os.MkdirTemp("", "hushlint-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	g := git{dir: scratch, workTree: dir}
	if err := g.init(ctx); err != nil {
		return "", err
	}
	listing, err = g.run(ctx, names, args...)
	return listing, unlessNoMatch(err)
}

func unlessNoMatch(err error) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return nil
	}
	return err
}
