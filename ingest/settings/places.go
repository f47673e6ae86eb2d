package settings

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"hushlint/ingest/disk"
	"hushlint/ingest/source"
)

// Places are the folders that decide what the client loads. All are absolute.
type Places struct {
	Dir     string // where the client starts
	Root    string // the top of Dir's checkout, else Dir
	Home    string
	Config  string // ~/.claude, unless CLAUDE_CONFIG_DIR moves it
	Managed string // where an organisation puts its settings

	repository string // the main checkout, which differs from Root in a worktree
	state      string // the client's .claude.json
}

// Locate finds the places for a client started in dir, under this process's environment.
func Locate(dir string) (Places, error) {
	dir, err := filepath.Abs(nativePath(dir))
	if err != nil {
		return Places{}, err
	}
	if !disk.IsFolder(dir) {
		return Places{}, fmt.Errorf("%s is not a folder; name the folder in which you start Claude Code", dir)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return Places{}, err
	}
	p := Places{Dir: disk.Resolve(dir), Home: disk.Resolve(home)}
	p.Config, p.state = filepath.Join(p.Home, ".claude"), filepath.Join(p.Home, ".claude.json")
	cwd, _ := os.Getwd()
	if moved := source.MovedConfigDirs(); len(moved) > 0 {
		p.Config = disk.Resolve(p.resolve(cwd, moved[0]))
		p.state = filepath.Join(p.Config, ".claude.json")
	}
	p.Managed = p.resolve(cwd, cmp.Or(os.Getenv("HUSHLINT_MANAGED_DIR"), managedFolders[runtime.GOOS], "/etc/claude-code"))
	p.Root, p.repository = checkouts(p.Dir, p.Home)
	return p, nil
}

// UserSettings is the file that applies to every project.
func (p Places) UserSettings() string { return filepath.Join(p.Config, "settings.json") }

// LocalSettings is the project's file that is not shared with the team.
func (p Places) LocalSettings() string { return localSettings(p.Dir) }

func localSettings(dir string) string { return filepath.Join(dir, ".claude", "settings.local.json") }

// OutsideAnyProject are the places of a client that gets only the user's and the managed settings.
func (p Places) OutsideAnyProject() Places {
	p.Dir, p.Root, p.repository = p.Config, p.Config, p.Config
	return p
}

// claudeFolders are where skills and agents are looked for, weakest first: the user's, then the project's from Root down to Dir.
func (p Places) claudeFolders() []string {
	folders := []string{p.Config}
	for _, dir := range slices.Backward(lineage(p.Dir)) {
		if folder := filepath.Join(dir, ".claude"); within(p.Root, dir) && !disk.Same(folder, p.Config) {
			folders = append(folders, folder)
		}
	}
	return folders
}

// Short spells a path for a message: from Dir, else from "~", else whole.
func (p Places) Short(path string) string {
	if rel, ok := under(p.Dir, path); ok && p.Dir != p.Home {
		return filepath.ToSlash(rel)
	}
	if rel, ok := under(p.Home, path); ok {
		return "~/" + filepath.ToSlash(rel)
	}
	return path
}

// resolve takes a path as users write it in a file that lies in dir.
func (p Places) resolve(dir, path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		return filepath.Join(p.Home, rest)
	}
	if isAbsolute(path) {
		return filepath.Clean(nativePath(path))
	}
	return filepath.Join(dir, path)
}

const onWindows = runtime.GOOS == "windows"

func isAbsolute(path string) bool { return filepath.IsAbs(path) || strings.HasPrefix(path, "/") }

// nativePath reads Git Bash's /c/Users as C:/Users.
func nativePath(path string) string {
	if onWindows && len(path) >= 2 && path[0] == '/' && (len(path) == 2 || path[2] == '/') {
		return strings.ToUpper(path[1:2]) + ":" + cmp.Or(path[2:], "/")
	}
	return path
}

// within reports whether a path, once its links are followed, is dir or lies under it.
func within(dir, path string) bool {
	return slices.ContainsFunc(lineage(disk.Resolve(path)), func(above string) bool { return disk.Same(above, dir) })
}

func under(dir, path string) (rel string, ok bool) {
	rel, err := filepath.Rel(dir, path)
	return rel, err == nil && filepath.IsLocal(rel)
}

// lineage lists dir and the folders above it, nearest first.
func lineage(dir string) []string {
	dirs := []string{dir}
	for parent := filepath.Dir(dir); parent != dir; dir, parent = parent, filepath.Dir(parent) {
		dirs = append(dirs, parent)
	}
	return dirs
}

// checkouts finds the top of dir's checkout and, through a worktree, the main one. A repository of the whole home folder does not count.
func checkouts(dir, home string) (top, main string) {
	for _, root := range lineage(dir) {
		git := filepath.Join(root, ".git")
		if _, err := os.Stat(git); err != nil || disk.Same(root, home) {
			continue
		}
		link, _ := ReadFile(git)
		if checkout, _, ok := strings.Cut(strings.TrimPrefix(string(link), "gitdir: "), "/.git/worktrees/"); ok {
			return root, Places{}.resolve(root, checkout)
		}
		return root, root
	}
	return dir, dir
}

// filesUnder lists the files in a folder at any depth. It follows links, each folder once, and lists those that lead nowhere too.
func filesUnder(dir string) (files []string) {
	seen := map[string]bool{}
	var walk func(dir string)
	walk = func(dir string) {
		if seen[disk.Resolve(dir)] {
			return
		}
		seen[disk.Resolve(dir)] = true
		for _, path := range entriesOf(dir) {
			if !disk.IsFolder(path) {
				files = append(files, path)
			} else if !names(".git node_modules .venv").has(filepath.Base(path)) {
				walk(path)
			}
		}
	}
	walk(dir)
	return files
}

func entriesOf(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // most of the folders that the client looks in do not exist
	for _, entry := range entries {
		paths = append(paths, filepath.Join(dir, entry.Name()))
	}
	return paths
}
