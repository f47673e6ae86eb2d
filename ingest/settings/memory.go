package settings

import (
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Memory is the project's MEMORY.md, which loads up to the first of MemoryLines and MemoryCharacters, in whole lines.
type Memory struct {
	Path                          string
	Lines, Characters             int
	LoadedLines, LoadedCharacters int
	FirstLostLine, LastLine       int    // in the file; FirstLostLine is 0 if nothing is lost
	FirstLost                     string // the text of that line
}

func (p Places) projectFolder(dir string) string {
	var name strings.Builder
	for _, r := range dir {
		if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			name.WriteRune(r)
		} else {
			name.WriteString(strings.Repeat("-", characters(string(r))))
		}
	}
	return filepath.Join(p.Config, "projects", name.String())
}

func (p *Project) readMemory() {
	if p.option("autoMemoryEnabled").Off() || p.variable("CLAUDE_CODE_DISABLE_AUTO_MEMORY").On() || p.instructionsOff().On() {
		return
	}
	folder := filepath.Join(p.projectFolder(p.repository), "memory")
	const longestName = 200 // the client replaces the rest with a hash
	if moved := p.option("autoMemoryDirectory").Value; moved != "" {
		folder = p.resolve(p.Dir, moved)
	} else if characters(p.repository) > longestName {
		p.unread(Position{File: p.repository}, "this path is too long to tell where the client keeps its MEMORY.md")
		return
	}
	path := filepath.Join(folder, "MEMORY.md")
	if data, ok := p.readText(path); ok {
		p.Memory = measureMemory(path, loadedText(data))
	}
}

func measureMemory(path, content string) *Memory {
	m := &Memory{Path: path}
	m.LastLine = strings.Count(content[:len(content)-len(strings.TrimLeftFunc(content, unicode.IsSpace))], "\n")
	for line := range strings.Lines(strings.TrimSpace(content)) {
		if m.LastLine++; line == blanked+"\n" {
			continue
		}
		m.Lines++
		withoutBreak := m.Characters + characters(strings.TrimSuffix(line, "\n"))
		m.Characters += characters(line)
		switch {
		case m.Lines <= MemoryLines && withoutBreak <= MemoryCharacters:
			m.LoadedLines, m.LoadedCharacters = m.Lines, withoutBreak
		case m.FirstLostLine == 0:
			m.FirstLostLine, m.FirstLost = m.LastLine, strings.TrimSpace(line)
		}
	}
	return m
}
