package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"hushlint/ingest/disk"
)

// A git runs the user's git program on a private git folder, with none of their settings:
// those could convert what is saved, or run filters that write into their repository.
type git struct {
	dir, workTree string
	index         string // empty for the folder's own
}

// setUp is what a new git folder is given.
var setUp = [...]struct{ file, text string }{
	{"config", "[core]\n\tbare = false\n\tquotePath = false\n\tlongpaths = true\n[gc]\n\tauto = 0\n"},
	// What tools can make again, in case no .gitignore of the folder says so, and other sessions' worktrees.
	{"info/exclude", "node_modules/\n__pycache__/\n.venv/\n/.claude/worktrees/\n/.worktrees/\n"},
	// This comes last, and so marks a folder that is ready.
	{"info/attributes", "* -text -eol -filter -ident -working-tree-encoding\n"},
}

func (g git) init(ctx context.Context) error {
	if disk.Exists(filepath.Join(g.dir, setUp[len(setUp)-1].file)) {
		return nil
	}
	if err := os.MkdirAll(filepath.Join(g.dir, "info"), 0o700); err != nil {
		return err
	}
	if _, _, err := runGit(ctx, g.dir, isolated(), "", "init", "--quiet", "--bare", "--template="); err != nil {
		return err
	}
	for _, s := range setUp {
		if err := appendTo(filepath.Join(g.dir, s.file), s.text); err != nil {
			return err
		}
	}
	return nil
}

func isolated() []string {
	return []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ATTR_NOSYSTEM=1"}
}

func (g git) run(ctx context.Context, stdin string, args ...string) (string, error) {
	stdout, _, err := g.runWithWarnings(ctx, stdin, args...)
	return stdout, err
}

func (g git) runWithWarnings(ctx context.Context, stdin string, args ...string) (stdout, stderr string, err error) {
	env := append(isolated(), "GIT_DIR="+g.dir, "GIT_WORK_TREE="+g.workTree)
	if g.index != "" {
		env = append(env, "GIT_INDEX_FILE="+g.index)
	}
	return runGit(ctx, g.workTree, env, stdin, args...)
}

// askRepository puts a question to the user's own repository. Git may neither write there, nor fetch what a partial clone lacks.
func askRepository(ctx context.Context, dir, stdin string, args ...string) (string, error) {
	stdout, _, err := runGit(ctx, dir, []string{"GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none"}, stdin, append([]string{"-c", "core.fsmonitor="}, args...)...)
	return stdout, err
}

func runGit(ctx context.Context, dir string, env []string, stdin string, args ...string) (stdout, stderr string, err error) {
	var out, warnings strings.Builder
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, &out, &warnings, time.Second
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_") })
	cmd.Env = append(append(cmd.Env, "LC_ALL=C"), env...)
	if stdin != "" {
		cmd.Stdin = strings.NewReader(stdin)
	}
	switch err = cmd.Run(); {
	case errors.Is(err, exec.ErrNotFound):
		err = errors.New("checkpoints need git, which is not on the PATH")
	case err != nil && ctx.Err() != nil:
		err = context.Cause(ctx)
	case err != nil:
		err = fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(warnings.String()))
	}
	return out.String(), warnings.String(), err
}
