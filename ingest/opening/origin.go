package opening

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/disk"
	"hushlint/ingest/mention"
	"hushlint/ingest/settings"
)

// A key identifies a piece. A file is known by its real path, whatever its kind.
type key struct {
	kind Kind
	name string
}

func keyOf(kind Kind, name string) key {
	if !kind.IsFile() {
		return key{kind, name}
	}
	return key{Instructions, disk.Resolve(name)}
}

// Arrived finds a piece by its name, which for any kind of file is its path. One that is only Unplaced counts.
func (o *Opening) Arrived(kind Kind, name string) (Piece, bool) {
	p, ok := o.index[keyOf(kind, name)]
	return p, ok
}

// ArrivedFrom finds the piece that a file gave, be it instructions, a skill or an agent.
func (o *Opening) ArrivedFrom(path string) (Piece, bool) { return o.Arrived(Instructions, path) }

// Expected lists what the project's model says every request starts with, each with its origin.
func Expected(project *settings.Project) (pieces []Piece) {
	add := func(kind Kind, name, path string) {
		pieces = append(pieces, Piece{Kind: kind, Name: name, Origin: settings.Position{File: path, Line: 1}})
	}
	for _, file := range project.Instructions {
		if file.ImportedAt.File != "" && file.Characters > 0 {
			pieces = append(pieces, Piece{Kind: Import, Name: file.Path, Origin: file.ImportedAt})
		} else if file.Characters > 0 {
			add(Instructions, file.Path, file.Path)
		}
	}
	if memory := project.Memory; memory != nil && memory.LoadedCharacters > 0 {
		add(Memory, memory.Path, memory.Path)
	}
	for _, skill := range project.Skills {
		if skill.Listed {
			add(Skill, skill.Name, skill.Path)
		}
	}
	for _, agent := range project.Agents {
		add(Agent, agent.Name, agent.Path)
	}
	return pieces
}

// trace gives each piece its origin, and tells imports and rules from other instructions.
func (o *Opening) trace(project *settings.Project) {
	known := map[key]Piece{}
	for _, skipped := range project.Skipped {
		if skipped.Import != "" {
			known[keyOf(Import, skipped.Path)] = Piece{Kind: Import}
		}
	}
	for _, p := range Expected(project) {
		known[keyOf(p.Kind, p.Name)] = p
	}
	o.index = map[key]Piece{}
	for _, pieces := range [...][]Piece{o.Unplaced, o.Pieces} {
		for i := range pieces {
			p := &pieces[i]
			expected := known[keyOf(p.Kind, p.Name)]
			switch {
			case p.Kind.IsFile():
				p.Origin.File = p.Name
			case p.Kind == ServerText || p.Kind == ServerTool:
				p.Origin = ServerOrigin(project, p.Name)
			case p.Kind == HookText:
				p.Origin = HookOrigin(project, p.Name)
			}
			p.Origin = settings.Position{File: cmp.Or(p.Origin.File, expected.Origin.File, project.UserSettings()), Line: max(p.Origin.Line, 1)}
			if p.Kind == Instructions && (expected.Kind == Import || expected.Kind == Memory) {
				p.Kind = expected.Kind
			} else if p.Kind == Instructions && strings.Contains(filepath.ToSlash(project.Short(p.Name)), "rules/") {
				p.Kind = Rule
			}
			o.index[keyOf(p.Kind, p.Name)] = *p
			if p.Kind == Skill || p.Kind == Agent {
				o.index[keyOf(Instructions, p.Origin.File)] = *p
			}
		}
	}
}

// ServerOrigin is the entry of an MCP server, given its name or that of one of its tools.
func ServerOrigin(project *settings.Project, name string) settings.Position {
	for _, server := range project.Servers {
		if server.Name == name || (Piece{Name: name}).IsToolOf(server.Name) {
			return server.Position
		}
	}
	return settings.Position{File: project.StateFile(), Line: 1}
}

// HookOrigin is the entry of a hook. The client names only its event, so of several hooks it is the top of the first one's file.
func HookOrigin(project *settings.Project, name string) settings.Position {
	event, _, _ := strings.Cut(name, ":")
	hooks := slices.DeleteFunc(slices.Clone(project.Hooks), func(h settings.Hook) bool { return !h.InEffect() || string(h.Event) != event })
	switch len(hooks) {
	case 0:
		return settings.Position{File: project.UserSettings(), Line: 1}
	case 1:
		return hooks[0].Position
	}
	return settings.Position{File: hooks[0].File, Line: 1}
}

// Unattached lists the files that the prompt names with an @, that exist, and that did not arrive.
func (o *Opening) Unattached(project *settings.Project) (paths []string) {
	for _, m := range mention.InPrompt(o.Prompt) {
		path := project.FromDir(m.Path)
		if _, arrived := o.Arrived(Mention, path); !arrived && disk.IsFile(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
