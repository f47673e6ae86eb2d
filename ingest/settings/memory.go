package settings

import (
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The client loads MEMORY.md up to the first of these limits, in whole lines.
const (
	MemoryLines      = 200
	MemoryCharacters = 25_000
)

// Memory is the project's MEMORY.md.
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
	if p.memoryEnabled.Off() || p.memoryDisabled.On() {
		return
	}
	folder := filepath.Join(p.projectFolder(p.repository), "memory")
	const longestName = 200 // the client replaces the rest with a hash
	if p.memoryFolder.Value != "" {
		folder = p.resolve(p.Dir, p.memoryFolder.Value)
	} else if characters(p.repository) > longestName {
		p.unread("MEMORY.md: the project's path is too long to tell where the client keeps it")
		return
	}
	path := filepath.Join(folder, "MEMORY.md")
	if data, ok := p.read(path); ok {
		p.Memory = measureMemory(path, strings.TrimPrefix(string(data), byteOrderMark))
	}
}

func measureMemory(path, content string) *Memory {
	m := &Memory{Path: path}
	m.LastLine = strings.Count(content[:len(content)-len(strings.TrimLeftFunc(content, unicode.IsSpace))], "\n")
	for line := range strings.Lines(strings.TrimSpace(content)) {
		m.Lines++
		m.LastLine++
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
