package ingesttest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
)

// TempDir saves sessions in a new projects folder that is removed after the test.
func TempDir(tb testing.TB, sessions ...*Session) string {
	tb.Helper()
	dir := filepath.Join(tb.TempDir(), "projects")
	for _, s := range sessions {
		if err := s.Save(dir); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

// Save writes the session and its subagents under a projects folder, in the
// client's layout. Each file is dated by its last record.
func (s *Session) Save(dir string) error {
	return errors.Join(s.save(s.Path(dir), s.data), s.saveAgents(dir))
}

func (s *Session) saveAgents(dir string) (err error) {
	for _, a := range s.agents {
		err = errors.Join(err, a.saveWithMetadata(dir))
	}
	return err
}

// Path is the thread's file under a projects folder.
func (t *Thread) Path(dir string) string {
	s := t.session
	switch {
	case t.agent == nil:
		return filepath.Join(dir, s.folder(), s.ID+".jsonl")
	case t.has(subagentFolders):
		return filepath.Join(dir, s.folder(), s.ID, "subagents", "agent-"+t.agent.ID+".jsonl")
	}
	return filepath.Join(dir, s.folder(), "agent-"+t.agent.ID+".jsonl")
}

func (s *Session) folder() string {
	return strings.Map(func(r rune) rune {
		return choose(r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)), r, '-')
	}, s.options.Cwd)
}

func (a *Agent) saveWithMetadata(dir string) error {
	path := a.Path(dir)
	if err := a.save(path, a.data); err != nil || !a.has(agentMetadata) {
		return err
	}
	return a.save(strings.TrimSuffix(path, ".jsonl")+".meta.json", appendJSON(nil, a.metadata()))
}

func (t *Thread) save(path string, data []byte) error { return t.store(path, os.O_TRUNC, data) }

// store writes a file anew (os.O_TRUNC) or adds to it (os.O_APPEND).
func (t *Thread) store(path string, flag int, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close(), os.Chtimes(path, t.last.Time, t.last.Time))
}
