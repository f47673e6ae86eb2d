// Package settings reads what Claude Code would load from disk on starting in a folder: settings, hooks, instruction files and
// the memory index, each with its file and line. It runs nothing.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"hushlint/ingest/settings/jsontree"
)

// Position is a place in a file.
type Position = jsontree.Position

const byteOrderMark = "\ufeff"

// Places are the folders that decide what the client loads. All are absolute.
type Places struct {
	Dir    string // where the client starts
	Home   string
	Config string // ~/.claude, unless CLAUDE_CONFIG_DIR moves it

	repository string // the main checkout of Dir's repository, else Dir
	state      string // the client's .claude.json
}

// Locate finds the places for a client started in dir, under this process's environment.
func Locate(dir string) (Places, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Places{}, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return Places{}, fmt.Errorf("%s is not a folder; name the folder in which you start Claude Code", dir)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return Places{}, err
	}
	p := Places{Dir: realPath(dir), Home: realPath(home)}
	p.Config, p.state = filepath.Join(p.Home, ".claude"), filepath.Join(p.Home, ".claude.json")
	if moved, _, _ := strings.Cut(os.Getenv("CLAUDE_CONFIG_DIR"), ","); moved != "" {
		cwd, _ := os.Getwd()
		p.Config = realPath(p.resolve(cwd, strings.TrimSpace(moved)))
		p.state = filepath.Join(p.Config, ".claude.json")
	}
	p.repository = cmp.Or(mainCheckout(p.Dir, p.Home), p.Dir)
	return p, nil
}

// UserSettings is the file that applies to every project.
func (p Places) UserSettings() string { return filepath.Join(p.Config, "settings.json") }

// LocalSettings is the project's file that is not shared with the team.
func (p Places) LocalSettings() string { return localSettings(p.Dir) }

func localSettings(dir string) string { return filepath.Join(dir, ".claude", "settings.local.json") }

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
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Project is what the client loads on starting in Dir.
type Project struct {
	Places
	Options
	Files   []string // the settings files that exist, weakest first
	Hooks   []Hook
	Invalid []Invalid

	Instructions []Instructions // in the order they load
	Skipped      []Skipped
	Memory       *Memory // nil if there is none

	// Unread says what could not be read or judged, and why.
	Unread []string
}

// Load reads the project. What cannot be read is noted in the result.
func Load(places Places) *Project {
	p := &Project{Places: places}
	p.readState()
	p.readSettings(places.UserSettings(), true)
	p.readSettings(filepath.Join(places.Dir, ".claude", "settings.json"), false)
	p.readSettings(places.LocalSettings(), false)
	p.readSettings(localSettings(places.repository), false)
	p.readMCPConfigs()
	p.readInstructions()
	p.readMemory()
	return p
}

// StartUpCharacters is the size of all the instructions and memory that load at the start.
func (p *Project) StartUpCharacters() (total int) {
	for _, file := range p.Instructions {
		total += file.Characters
	}
	if p.Memory != nil {
		total += p.Memory.LoadedCharacters
	}
	return total
}

func (p *Project) unread(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Unread, note) {
		p.Unread = append(p.Unread, note)
	}
}

// read returns a file's content, or false if it is absent or has been noted as unread.
func (p *Project) read(path string) ([]byte, bool) {
	data, err := ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.unread("%s: %v", p.Short(path), cmp.Or(errors.Unwrap(err), err))
	}
	return data, err == nil
}

// largestFile is far past any real settings file, and still quick to parse.
const largestFile = 32 << 20

// ReadFile refuses what would hang or exhaust a plain read.
func ReadFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return nil, err
	case err != nil:
		return nil, fs.ErrNotExist // also a dangling link, or a file in place of a folder
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() > largestFile:
		return nil, errors.New("larger than 32 MB")
	}
	return os.ReadFile(path)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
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

// mainCheckout finds dir's repository, through a worktree. A repository of the whole home folder does not count.
func mainCheckout(dir, home string) string {
	for _, root := range lineage(dir) {
		git := filepath.Join(root, ".git")
		if _, err := os.Stat(git); err != nil || root == home {
			continue
		}
		link, _ := ReadFile(git)
		if checkout, _, ok := strings.Cut(strings.TrimPrefix(string(link), "gitdir: "), "/.git/worktrees/"); ok {
			return Places{}.resolve(root, checkout)
		}
		return root
	}
	return ""
}

// characters counts as the client does, in UTF-16 units.
func characters(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}
