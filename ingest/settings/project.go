// Package settings is a model of what Claude Code loads from disk on starting in a folder: settings, hooks, instruction files, memory,
// skills, agents, plugins and MCP servers, each with its file and line, and with what the client would pass over. It runs nothing.
package settings

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"slices"
	"unicode/utf16"

	"hushlint/ingest/settings/jsontree"
)

// Position is a place in a file.
type Position = jsontree.Position

func topOf(path string) Position { return Position{File: path, Line: 1} }

// Project is what the client loads on starting in Dir.
type Project struct {
	Places
	Options
	Files []string // the settings files that exist, weakest first
	Hooks []Hook   // those that the client accepts; see HooksInEffect

	Instructions []Instructions // in the order they load: CLAUDE.md and its kind, rules and imports
	Skipped      []Skipped
	Memory       *Memory // nil if there is none
	Skills       []Skill
	Agents       []Agent
	Plugins      []Plugin
	Servers      []Server

	// Flaws are all but those of a hook or a server, which have their own.
	Flaws []Flaw
	// Unread is what could not be read or judged.
	Unread []Unread
	// NamedAt holds, for each script and imported file, the place that names it.
	NamedAt map[string]Position

	accepted []settingsFile    // weakest first
	drafts   map[string][]byte // read in place of the disk's files
}

// Unread is a file, or a line of one, that could not be read or judged.
type Unread struct {
	Position // its Line is 0 for the whole file
	Why      string
}

// Load reads the project. What cannot be read is noted in the result.
func Load(places Places) *Project { return load(places, nil) }

// Preview reads the project as it would be if one settings file had this content.
func Preview(places Places, path string, content []byte) *Project {
	return load(places, map[string][]byte{path: content})
}

func load(places Places, drafts map[string][]byte) *Project {
	p := &Project{Places: places, NamedAt: map[string]Position{}, drafts: drafts}
	state := p.readState()
	p.readSettings()
	p.readPlugins()
	for _, folder := range p.claudeFolders() {
		p.readSkills(folder, nil)
		p.readAgents(folder, nil)
	}
	p.readServers(state)
	p.readInstructions(state.importsApproved())
	p.readMemory()
	p.findStrays()
	p.turnHooksOff()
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

func (p *Project) flaw(f Flaw) { p.Flaws = append(p.Flaws, f) }

// fileFlaw notes a flaw of a whole file.
func (p *Project) fileFlaw(kind FlawKind, path, instead string) {
	p.flaw(Flaw{Position: topOf(path), Kind: kind, Subject: p.Short(path), Instead: instead})
}

func (p *Project) unread(at Position, why string) {
	if note := (Unread{at, why}); !slices.Contains(p.Unread, note) {
		p.Unread = append(p.Unread, note)
	}
}

// read returns a file's content, or false if it is absent or has been noted as unread.
func (p *Project) read(path string) ([]byte, bool) {
	if draft, ok := p.drafts[path]; ok {
		return draft, true
	}
	data, err := ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		p.unread(Position{File: path}, cmp.Or(errors.Unwrap(err), err).Error())
	}
	return data, err == nil
}

// readJSON returns a file's object, which is absent if the file is. Bad syntax is a flaw of the given kind or, with none, is noted as unread.
func (p *Project) readJSON(path string, ifInvalid FlawKind) jsontree.Node {
	data, ok := p.read(path)
	if !ok {
		return jsontree.Node{}
	}
	doc, err := jsontree.Parse(path, data)
	switch {
	case err == nil:
		return doc.Top()
	case ifInvalid == 0:
		p.unread(Position{File: path, Line: err.Line}, err.Cause)
	default:
		p.flaw(Flaw{Position: Position{File: path, Line: err.Line}, Kind: ifInvalid, Subject: p.Short(path), Want: err.Cause})
	}
	return jsontree.Node{}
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

// characters counts as the client does, in UTF-16 units.
func characters(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}
