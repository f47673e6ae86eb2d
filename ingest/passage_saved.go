package ingest

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A saved output is searched a window at a time. Windows overlap, so that a
// phrase or a secret that straddles two is seen whole.
const (
	savedWindowBytes  = 4 << 20
	savedOverlapBytes = 64 << 10
)

// savedOutputs lists the files in the session's own folder of long outputs, each
// name once. It follows no link, and no path that a transcript names.
func (s *Source) savedOutputs() (paths []string, problems []Problem) {
	var dirs []string
	for _, file := range s.Files {
		own, _, nested := strings.Cut(file.Path, subagentFolder)
		if file.AgentID == "" {
			own = stem(file.Path)
		}
		if dir := filepath.Join(own, SavedOutputFolder); (nested || file.AgentID == "") && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}
	listed := map[string]bool{}
	for _, dir := range dirs {
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
			continue
		}
		entries, err := os.ReadDir(dir)
		if err != nil {
			problems = append(problems, newProblem(dir, err))
		}
		for _, entry := range entries {
			if name := uncompressedName(entry.Name()); entry.Type().IsRegular() && !listed[name] {
				listed[name] = true
				paths = append(paths, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return paths, problems
}

// readSaved offers a saved output until part of it is taken. While it does,
// the current line is the first of the text on offer.
func (p *passageReader) readSaved(path string) error {
	saved, at := Passage{Origin: FromSaved, Receipt: NotReceived}, &p.records.current.line
	if strings.HasSuffix(uncompressedName(path), ".json") {
		return p.records.lines.eachLineOf(path, nil, func(l line) bool {
			*at = l.number
			return !p.offerValues(saved, bytesOf(l.text))
		})
	}
	var window []byte
	last, taken := int32(1), false
	*at = 1
	err := p.records.lines.eachLineOf(path, nil, func(l line) bool {
		for ; last < l.number; last++ {
			window = append(window, '\n')
		}
		window = append(window, l.text...)
		if len(window) >= savedWindowBytes {
			taken = p.offer(saved, alias(window))
			done := len(window) - savedOverlapBytes
			*at += int32(bytes.Count(window[:done], []byte("\n")))
			window = append(window[:0], window[done:]...)
		}
		return !taken
	})
	if !taken {
		p.offer(saved, alias(window))
	}
	return err
}
