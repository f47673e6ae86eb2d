package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// mirrorFolders moves the shared folders that the client writes to. Hooks still find all else in them, through links.
func (s *shadow) mirrorFolders(ctx context.Context) error {
	for _, folder := range []struct {
		variable, usual string
		copied, hidden  string
	}{
		{"XDG_CONFIG_HOME", filepath.Join(s.project.Home, ".config"), "git", "anthropic"},  // it adds to git/ignore; a login
		{"XDG_STATE_HOME", filepath.Join(s.project.Home, ".local", "state"), "", "claude"}, // its locks
		{"XDG_RUNTIME_DIR", "", "", "cc-socks"},                                            // its sockets
	} {
		users, ours := cmp.Or(os.Getenv(folder.variable), folder.usual), s.path(folder.variable)
		if users == "" {
			continue
		}
		if err := os.Mkdir(ours, 0o700); err != nil {
			return err
		}
		entries, _ := os.ReadDir(users) // it need not exist
		for _, entry := range entries {
			from, to := filepath.Join(users, entry.Name()), filepath.Join(ours, entry.Name())
			switch entry.Name() {
			case folder.hidden:
			case folder.copied:
				if err := copyTree(ctx, from, to); err != nil {
					return err
				}
			default:
				_ = os.Symlink(from, to) // Windows may not allow it, and makes little use of these folders
			}
		}
		s.folders[folder.variable] = ours
	}
	return nil
}

// moveGitIgnore gives git a copy of the user's own list of ignored files, to which the client would add a line.
func (s *shadow) moveGitIgnore(ctx context.Context) error {
	chosen, err := exec.CommandContext(ctx, "git", "config", "--global", "--includes", "--path", "core.excludesFile").Output()
	if err != nil {
		return nil //nolint:nilerr // there is no git, or the list is in its usual place, which is mirrored
	}
	originals := []string{filepath.Join(s.folders["XDG_CONFIG_HOME"], "git", "config"), filepath.Join(s.project.Home, ".gitconfig")}
	if moved := os.Getenv("GIT_CONFIG_GLOBAL"); moved != "" {
		originals = []string{moved}
	}
	var config []byte
	for _, path := range originals {
		config = fmt.Appendf(config, "[include]\npath = %s\n", quote(path))
	}
	config = fmt.Appendf(config, "[core]\nexcludesFile = %s\n", quote(s.path("gitignore")))
	s.folders["GIT_CONFIG_GLOBAL"] = s.path("gitconfig")
	return errors.Join(copyTree(ctx, strings.TrimSpace(string(chosen)), s.path("gitignore")), os.WriteFile(s.path("gitconfig"), config, 0o600))
}
