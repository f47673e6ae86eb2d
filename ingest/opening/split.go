package opening

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"hushlint/ingest/disk"
	"hushlint/ingest/settings"
	"hushlint/ingest/wire"
)

// The client's words around the pieces.
const (
	fileHeading   = "Contents of "
	serverHeading = "## "
	listEntry     = "- "
	agentEnd      = " (Tools: "
	mentionCall   = "Called the Read tool with the following input: "
	quotedNotice  = `Each line's leading "> " was added here`
	skillsLead    = "The following skills are available"
	reminderEnd   = "</system-reminder>"
)

// How the client's next text begins, where no tag closes a file or a server's instructions.
var (
	clientLines = []string{
		reminderEnd, skillsLead, "The following deferred tools are", "Available agent types for", "# MCP Server Instructions\n",
		"# currentDate\n", "# userEmail\n", "# gitStatus\n", "UserPromptSubmit hook success: ",
	}
	// afterServers could also begin a line of a user's file.
	afterServers = []string{"UserPromptSubmit hook ", "Today's date is "}
)

// A splitter reads the request line by line. Only a file that exists or a name that the client has listed begins a piece,
// and only once, so that a line of the user's is not taken for a heading.
type splitter struct {
	awaited []Piece // listed, and not met yet
	pieces  []Piece
	entries int // met in the lists of agents and skills
	// beforeSkills holds up to the list of skills, so that a like line in a hook's output is no entry.
	beforeSkills bool

	open *Piece // nil between pieces
	text strings.Builder
}

func newSplitter(r *Recording, project *settings.Project) *splitter {
	s := &splitter{beforeSkills: bytes.Contains(r.Request, []byte(skillsLead))}
	for _, file := range r.Files {
		p := Piece{Kind: Instructions, Name: file.Path}
		if file.Memory {
			p.Kind = Memory
		}
		s.awaited = append(s.awaited, p)
	}
	s.await(Agent, r.Agents)
	s.await(Skill, r.Skills)
	// The client calls a skill by its "name", but lists it for the model by its folder's.
	for _, skill := range project.Skills {
		if !slices.ContainsFunc(r.Skills, func(listed Named) bool { return listed.Name == skill.Name && !listed.BuiltIn }) {
			s.awaited = slices.Insert(s.awaited, 0, Piece{Kind: Skill, Name: skill.Name, Origin: settings.Position{File: skill.Path}})
		}
	}
	for _, server := range r.Servers {
		s.awaited = append(s.awaited, Piece{Kind: ServerText, Name: server.Name})
	}
	return s
}

func (s *splitter) await(kind Kind, list []Named) {
	for _, named := range list {
		p := Piece{Kind: kind, Name: named.Name, Origin: settings.Position{File: named.Path}}
		if named.BuiltIn {
			p.Kind = Client
		}
		s.awaited = append(s.awaited, p)
	}
}

func (s *splitter) split(block string) {
	for line := range strings.Lines(block) {
		s.beforeSkills = s.beforeSkills && !strings.HasPrefix(line, skillsLead)
		if next, first, ok := s.begins(line); ok {
			s.close(true)
			s.open = &next
			s.text.WriteString(first)
		} else if s.open != nil {
			s.take(line)
		}
	}
	if s.open != nil && (s.open.Kind != Mention || s.text.Len() > 0) { // an @-file's name and text may come in two blocks
		s.close(false)
	}
}

// begins reports whether a line begins a piece, and returns what the line has of its text.
func (s *splitter) begins(line string) (next Piece, first string, ok bool) {
	line = strings.TrimSuffix(line, "\n")
	if heading, ok := strings.CutPrefix(line, fileHeading); ok {
		next, ok = s.headedFile(heading)
		return next, "", ok
	}
	if s.open != nil && s.open.Kind <= Memory {
		return Piece{}, "", false
	}
	if input, ok := strings.CutPrefix(line, mentionCall); ok {
		var call struct {
			Path string `json:"file_path"`
		}
		ok = json.Unmarshal([]byte(input), &call) == nil
		return Piece{Kind: Mention, Name: call.Path}, "", ok
	}
	if name, ok := strings.CutPrefix(line, serverHeading); ok {
		next, ok = s.meet(name, ServerText)
		return next, "", ok
	}
	if entry, ok := strings.CutPrefix(line, listEntry); ok && (s.open == nil || s.open.Kind != ServerText) {
		name, description, _ := strings.Cut(entry, ": ")
		next, ok = s.listed(name)
		return next, description + "\n", ok
	}
	return Piece{}, "", false
}

// headedFile reads "PATH (what it is):" or "PATH:". A path may have brackets of its own.
func (s *splitter) headedFile(heading string) (Piece, bool) {
	path, ok := strings.CutSuffix(heading, ":")
	for ; ok && path != ""; path = path[:max(strings.LastIndex(path, " ("), 0)] {
		if p, listed := s.meet(path, Instructions, Memory); listed {
			return p, true
		}
		met := func(p Piece) bool { return p.Kind <= Memory && p.Name == path }
		if filepath.IsAbs(path) && disk.IsFile(path) && !slices.ContainsFunc(s.pieces, met) && (s.open == nil || !met(*s.open)) {
			return Piece{Kind: Instructions, Name: path}, true
		}
	}
	return Piece{}, false
}

// listed reads the "NAME" or "FOLDER (NAME)" that begins an entry.
func (s *splitter) listed(label string) (p Piece, ok bool) {
	kinds := []Kind{Agent, Skill, Client}
	if s.beforeSkills {
		kinds = kinds[:1]
	}
	name, alias, _ := strings.Cut(strings.TrimSuffix(label, ")"), " (")
	if p, ok = s.meet(name, kinds...); !ok {
		p, ok = s.meet(alias, kinds...)
	}
	if p.Name = name; ok {
		s.entries++
	}
	return p, ok
}

// unplaced is what was awaited and is named in the request, though no piece began with it.
func (s *splitter) unplaced(request string) []Piece {
	return slices.DeleteFunc(s.awaited, func(p Piece) bool {
		inUnknownList := (p.Kind == Skill || p.Kind == Agent) && s.entries == 0
		return !inUnknownList && !p.Kind.IsFile() || !strings.Contains(request, p.Name)
	})
}

// meet takes a piece from those awaited.
func (s *splitter) meet(name string, kinds ...Kind) (Piece, bool) {
	i := slices.IndexFunc(s.awaited, func(p Piece) bool { return p.Name == name && slices.Contains(kinds, p.Kind) })
	if i < 0 {
		return Piece{}, false
	}
	p := s.awaited[i]
	s.awaited = slices.Delete(s.awaited, i, i+1)
	return p, true
}

// take adds a line to the open piece, unless it lies past its end.
func (s *splitter) take(line string) {
	beginsWith := func(start string) bool { return strings.HasPrefix(line, start) }
	switch kind := s.open.Kind; {
	case kind == Mention:
		s.takeMentioned(line)
	case slices.ContainsFunc(clientLines, beginsWith), kind == ServerText && slices.ContainsFunc(afterServers, beginsWith):
		s.close(false)
	default:
		s.text.WriteString(line)
	}
}

// takeMentioned keeps the numbered lines of an @-file, without their numbers.
func (s *splitter) takeMentioned(line string) {
	rest := strings.TrimLeft(line, " 0123456789")
	if mark, size := utf8.DecodeRuneInString(rest); rest != line && (mark == '\t' || mark == '→') {
		s.text.WriteString(rest[size:])
	} else if s.text.Len() > 0 {
		s.close(false)
	}
}

// close ends the open piece. One that no other follows may have run on into the client's text.
func (s *splitter) close(followed bool) {
	if s.open == nil {
		return
	}
	p, text := *s.open, strings.TrimSpace(s.text.String())
	s.open = nil
	s.text.Reset()
	switch p.Kind {
	case Client:
		return
	case Memory:
		text = unquoted(text)
		if p.Loss, p.Cut = wire.MemoryLoss(text); p.Cut {
			text = strings.TrimSpace(text[:strings.LastIndexByte(text, '\n')+1])
		}
	case Agent:
		text, _, _ = strings.Cut(text, agentEnd)
	case Skill:
		if !followed {
			text, _, _ = strings.Cut(text, "\n\n")
			text, _, _ = strings.Cut(text, "\n"+listEntry)
		}
		p.Cut = text == "" || wire.SkillShortened(text)
	case ServerText:
		text, p.Cut = wire.CutShort(text)
	}
	p.Text, p.Characters = text, count(text)
	s.pieces = append(s.pieces, p)
}

// unquoted takes off the marks that newer clients put before each line of memory, but for the client's warning.
func unquoted(text string) string {
	if !strings.HasPrefix(text, quotedNotice) {
		return text
	}
	_, quoted, _ := strings.Cut(text, "\n")
	var plain strings.Builder
	for line := range strings.Lines(quoted) {
		if _, isWarning := wire.MemoryLoss(line); !isWarning {
			line = strings.TrimPrefix(line, "> ")
		}
		plain.WriteString(line)
	}
	return strings.TrimSpace(plain.String())
}
