//go:build unix

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"hushlint/ingest/ingesttest"
)

// Names that end in .local, and those in cache, start out ignored. "sub" and "a.txt/in" swap files for folders.
var (
	propertyNames = []string{
		"a.txt", "a.txt/in", "b c.txt", "sub", "sub/d.txt", "sub/deep/e", "資料/メモ.md", `q"uote`, "site.local", "cache/f", "nested/g",
	}
	propertyContents = []string{
		"", "one\n", "one\ntwo", "one\r\ntwo\r\n", "one\r\ntwo\n", "\ufeffone\n", "\x93\x8c\x8b\x9e one\n", "\x00\x01one\xff", "$Id$ one \t\n\n",
	}
)

var restoreSeeds = flag.Uint64("restore-seeds", 8, "how many random sessions to restore")

// A randomSession changes a real folder by every route, with the checkpoint hook run as the client runs it.
type randomSession struct {
	*rand.Rand
	t   *testing.T
	dir string
	log *ingesttest.Session
}

func (s *randomSession) pick(from []string) string { return from[s.IntN(len(from))] }

func (s *randomSession) command() string {
	quote := func(text string) string {
		quoted, _ := syntax.Quote(text, syntax.LangPOSIX)
		return quoted
	}
	name := s.pick(propertyNames)
	file, other, folder := quote(name), quote(s.pick(propertyNames)), quote(filepath.Dir(name))
	var octal strings.Builder
	for _, b := range []byte(s.pick(propertyContents)) {
		fmt.Fprintf(&octal, `\%03o`, b)
	}
	return s.pick([]string{
		"mkdir -p " + folder + " && printf '" + octal.String() + "' > " + file,
		"rm -rf " + file + " && mkdir -p " + folder + " && printf '" + octal.String() + "' > " + file,
		"echo more >> " + file,
		"rm -rf " + file,
		"rm -rf " + s.pick([]string{"cache", "sub", "nested/*", "*.local"}),
		"mv " + file + " " + other,
		"cp " + file + " " + other,
		"chmod +x " + file,
		"rm -rf " + file + " && ln -s .gitattributes " + file,
		"echo changed > " + file + "; exit 1",
		"echo '" + s.pick([]string{"*.txt", "sub/", "*.local", ""}) + "' > .gitignore",
	})
}

func (s *randomSession) step(thread *ingesttest.Thread) {
	switch name, command := s.pick(propertyNames), s.command(); s.IntN(4) {
	case 0:
		path, content := filepath.Join(s.dir, name), s.pick(propertyContents[:5])
		before, err := os.ReadFile(path)
		if info, statErr := os.Lstat(path); err != nil || statErr != nil || !info.Mode().IsRegular() {
			return
		}
		call := thread.Edit(name, ingesttest.Replacing(strings.ToValidUTF8(string(before), "\ufffd"), content))
		checkpointBefore(s.t, s.dir, s.log, call, "Edit", map[string]string{"file_path": path})
		must(s.t, os.WriteFile(path, []byte(content), 0o644))
	case 1:
		checkpointBefore(s.t, s.dir, s.log, thread.Bash("make"), "Bash", map[string]string{"command": "make"})
		runShell(s.dir, command)
	default:
		checkpointBefore(s.t, s.dir, s.log, thread.Bash(command, ingesttest.Exits(1, "")), "Bash", map[string]string{"command": command})
		runShell(s.dir, command)
	}
}

func (s *randomSession) turn() {
	s.log.Prompt("Go on.")
	for range 1 + s.IntN(3) {
		if s.IntN(4) > 0 {
			s.step(s.log.Thread)
			continue
		}
		agent := s.log.Agent("general-purpose", "Help.")
		s.step(agent.Thread)
		agent.Report("Done.")
	}
	s.log.Say("Done.")
	if s.IntN(2) == 0 { // or else the person pressed Esc
		checkpointAtEnd(s.t, s.dir, s.log)
	}
}

func TestRestoreFromCheckpointsLeavesNoThirdState(t *testing.T) {
	for seed := range *restoreSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { restoreRandomSession(t, seed) })
	}
}

func restoreRandomSession(t *testing.T, seed uint64) {
	t.Helper()
	dir := newProject(t, map[string]string{".gitignore": "*.local\ncache/\n", ".gitattributes": "* text=auto ident\n", "nested/g": "one\n"})
	s := &randomSession{rand.New(rand.NewPCG(seed, 0)), t, dir, ingesttest.NewSession("random", ingesttest.Options{Cwd: dir})}
	runGit(t, filepath.Join(dir, "nested"), "", "init", "--quiet")
	for _, name := range []string{"a.txt", "b c.txt", "sub/d.txt", "資料/メモ.md", "site.local", "cache/f"} {
		writeFile(t, filepath.Join(dir, name), s.pick(propertyContents))
	}
	var before map[string]string
	target := 1 + s.IntN(2)
	for turn := 1; turn <= 3; turn++ {
		if turn == target {
			before = filesIn(t, dir)
		}
		s.turn()
	}
	after, args := filesIn(t, dir), []string{"restore", s.log.ID, ingesttest.TempDir(t, s.log), "--turn", strconv.Itoa(target)}
	restored := checkRestore(t, dir, args, func(now map[string]string) {
		for _, name := range namesIn(before, after, now) {
			if now[name] != before[name] && now[name] != after[name] {
				t.Errorf("%s is in a third state: %q, not %q or %q", name, now[name], before[name], after[name])
			}
		}
	})
	// No rule ever ignores these.
	for _, name := range []string{".gitignore", ".gitattributes", "資料/メモ.md", `q"uote`, "nested/g"} {
		if restored[name] != before[name] {
			t.Errorf("%s is %q, and was %q", name, restored[name], before[name])
		}
	}
}
