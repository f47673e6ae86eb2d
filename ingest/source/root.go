package source

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/disk"
)

// A Root is a place to look for transcripts: a folder, a file or a stream.
type Root struct {
	Path   string
	Person string    // empty unless given; then a team folder's layout may tell
	Stream io.Reader // read in place of Path, if set

	// Guessed marks one of the client's usual folders, which need not exist.
	Guessed bool
}

// ParseRoot reads a PATH or NAME=PATH argument, where "-" is stdin. A path that
// exists is taken as it is, even with "=" in it.
func ParseRoot(arg string, stdin io.Reader) Root {
	root := Root{Path: arg}
	if name, path, ok := strings.Cut(arg, "="); ok && name != "" && path != "" && !strings.ContainsAny(name, `/\`) {
		if !disk.Exists(arg) {
			root = Root{Path: expandHome(path), Person: name}
		}
	}
	if root.Path == "-" {
		root.Stream = stdin
	}
	return root
}

// expandHome does what shells leave undone after "NAME=" and in a variable.
func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		return filepath.Join(home, path[1:])
	}
	return path
}

// MovedConfigDirs lists the folders that CLAUDE_CONFIG_DIR names, with commas between them. The first is the client's own.
func MovedConfigDirs() (dirs []string) {
	for dir := range strings.SplitSeq(os.Getenv("CLAUDE_CONFIG_DIR"), ",") {
		if dir = strings.TrimSpace(dir); dir != "" {
			dirs = append(dirs, expandHome(dir))
		}
	}
	return dirs
}

// paths expands the wildcards that a shell has left, as those of Windows do. A path that exists is taken as it is.
func (r Root) paths() []string {
	path := filepath.Clean(r.Path)
	if !strings.ContainsAny(path, "*?") || disk.Exists(path) {
		return []string{path}
	}
	matches, err := filepath.Glob(path)
	matches = slices.DeleteFunc(matches, func(match string) bool {
		info, err := os.Stat(match)
		return isSavedOutput(match+"/") || !isWanted(filepath.Base(match)) && (err != nil || !info.IsDir())
	})
	if err != nil || len(matches) == 0 {
		return []string{path} // the search reports it
	}
	return matches
}

// DefaultRoots lists the folders where the client keeps transcripts.
func DefaultRoots() []Root {
	var roots []Root
	for _, dir := range MovedConfigDirs() {
		roots = append(roots, Root{Path: inAnyCase(dir, "projects"), Guessed: true})
	}
	if len(roots) > 0 {
		return roots
	}
	config := cmp.Or(os.Getenv("XDG_CONFIG_HOME"), expandHome("~/.config"))
	return []Root{
		{Path: inAnyCase(expandHome("~/.claude"), "projects"), Guessed: true},
		{Path: inAnyCase(filepath.Join(config, "claude"), "projects"), Guessed: true},
	}
}

// personOf names whose file this is. In a team folder, such as ROOT/alice/projects
// or ROOT/bob/.claude/projects, the first folder does.
func (r Root) personOf(relative string) string {
	if r.Person != "" {
		return r.Person
	}
	first, rest, _ := strings.Cut(filepath.ToSlash(relative), "/")
	if !isPersonFolder(first) || !slices.ContainsFunc(personalLayouts, func(layout string) bool { return hasPrefixFold(rest, layout) }) {
		return ""
	}
	return first
}

// personalLayouts are the places in a person's folder where transcripts may lie.
var personalLayouts = []string{"projects/", ".claude/projects/", "claude/projects/", ".config/claude/projects/"}

func isProjects(name string) bool { return strings.EqualFold(name, "projects") }

// isPersonFolder rules out the client's own folders. It names those of projects after their paths.
func isPersonFolder(name string) bool {
	return !isProjects(name) && !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "-")
}

func (r Root) people() (names []string) {
	if r.Person != "" {
		return []string{r.Person}
	}
	if isProjects(filepath.Base(r.Path)) {
		return nil
	}
	var others []string
	entries, _ := os.ReadDir(r.Path) // the search has reported any error
	for _, entry := range entries {
		switch folder := filepath.Join(r.Path, entry.Name()); {
		case !isPersonFolder(entry.Name()) || entry.Type().IsRegular():
		case hasPersonalLayout(folder):
			names = append(names, entry.Name())
		default:
			others = append(others, entry.Name())
		}
	}
	if len(names) == 0 {
		return nil
	}
	// Beside people's folders, an empty one is that of someone whose sync never began.
	return append(names, slices.DeleteFunc(others, func(name string) bool {
		inside, err := os.ReadDir(filepath.Join(r.Path, name))
		return err != nil || len(inside) > 0
	})...)
}

func hasPersonalLayout(folder string) bool {
	return slices.ContainsFunc(personalLayouts, func(layout string) bool {
		_, err := os.Stat(inAnyCase(folder, layout))
		return err == nil
	})
}

// inAnyCase joins a folder and a slash-separated path, in the letter case that it has on the disk.
func inAnyCase(folder, path string) string {
	for name := range strings.SplitSeq(strings.TrimSuffix(path, "/"), "/") {
		if !disk.Exists(filepath.Join(folder, name)) {
			entries, _ := os.ReadDir(folder) // the search reports any error
			if i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), name) }); i >= 0 {
				name = entries[i].Name()
			}
		}
		folder = filepath.Join(folder, name)
	}
	return folder
}
