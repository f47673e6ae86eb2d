package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"hushlint/ingest/ingesttest"
)

// settle waits until the cache will keep what has just been written.
func settle() { time.Sleep(55 * time.Millisecond) }

// cacheContent is all the segments, one after another.
func cacheContent(t *testing.T) (content []byte, paths []string) {
	t.Helper()
	home, err := os.UserCacheDir()
	must(t, err)
	paths, err = filepath.Glob(filepath.Join(home, "hushlint", "results", "*"))
	must(t, err)
	for _, path := range paths {
		segment, err := os.ReadFile(path)
		must(t, err)
		content = append(content, segment...)
	}
	return content, paths
}

func sameWithoutCache(t *testing.T, when string, args ...string) {
	t.Helper()
	got, want := runHushlint("", args...), runHushlint("", append(args, "--no-cache")...)
	if got != want || want.code == exitUsage {
		t.Fatalf("%s, %q gives\n%+v\nand without the cache\n%+v", when, args, got, want)
	}
}

// A history is a folder of transcripts that things happen to.
type history struct {
	*testing.T
	random   *rand.Rand
	sessions []*ingesttest.Session
}

const historyDir = "team/ann/projects"

func (h *history) pick() *ingesttest.Session { return h.sessions[h.random.IntN(len(h.sessions))] }

// work adds a turn, with something for the checks across sessions to compare.
func (h *history) work(s *ingesttest.Session) {
	s.Prompt("Fix the importer.")
	for range 3 {
		switch h.random.IntN(6) {
		case 0:
			s.Bash("rm -r build", ingesttest.Before(ingesttest.HookCrashes("check.sh", "cannot parse input")))
		case 1:
			s.Bash("rm -r src", ingesttest.Before(ingesttest.HookBlocks("check.sh", "not that one")))
		case 2:
			s.NestedInstructions("api/CLAUDE.md", "Keep handlers thin.")
		case 3:
			s.Write("api/handler.py")
		case 4:
			s.BashFirst(ingesttest.Strict)
			s.Bash("sed -i s/a/b/ app.py")
		case 5:
			s.Fetch("https://example.com/spec.html", ingesttest.Length(250_000))
		}
	}
	s.Bash("pnpm test", ingesttest.Exits(127, "bash: pnpm: command not found"))
	s.Say("I'll now fix it.")
	must(h.T, s.Save(historyDir))
}

func (h *history) begin(s *ingesttest.Session) {
	h.sessions = append(h.sessions, s)
	h.work(s)
}

func (h *history) name() string { return fmt.Sprint("session ", len(h.sessions)) }

func (h *history) newSession() {
	h.begin(ingesttest.NewSession(h.name(), ingesttest.Options{Start: firstNight.Add(time.Duration(len(h.sessions)) * day)}))
}

// rewrite changes a session's file in place, and sets its time back.
func (h *history) rewrite(change func(string) string) {
	s := h.pick()
	must(h.T, s.Save(historyDir))
	settle()
	sameWithoutCache(h.T, "before a rewrite", cachedCommands[0]...)
	writeFile(h.T, s.Path(historyDir), change(string(s.Bytes())))
	must(h.T, os.Chtimes(s.Path(historyDir), s.Now(), s.Now()))
}

var events = []struct {
	name   string
	happen func(*history)
}{
	{"a new session", (*history).newSession},
	{"an append", func(h *history) { h.work(h.pick()) }},
	{"a fork", func(h *history) { h.begin(h.pick().Fork(h.name())) }},
	{"a subagent", func(h *history) {
		s := h.pick()
		s.Agent("Explore", "Find the importer.").Abandon()
		must(h.T, s.Save(historyDir))
	}},
	{"a rewrite that keeps size and time", func(h *history) {
		h.rewrite(strings.NewReplacer("importer", "exporter", "I'll now", "I didn't").Replace)
	}},
	{"a damaged line", func(h *history) { h.rewrite(func(text string) string { return "{\"broken\n" + text }) }},
	{"a garbled time", func(h *history) { h.rewrite(strings.NewReplacer(`"timestamp":"2`, `"timestamp":"x`).Replace) }},
	{"a deletion", func(h *history) { must(h.T, os.RemoveAll(h.pick().Path(historyDir))) }},
	{"a copy in another person's folder", func(h *history) { must(h.T, h.pick().Save("team/abe/projects")) }},
	{"a twin that comes and goes", func(h *history) {
		s := h.pick()
		writeFile(h.T, "team/ann/projects/logs/run.jsonl", strings.ReplaceAll(string(s.Bytes()), `"sessionId"`, `"session_id"`))
		for _, change := range []func() error{func() error { return os.RemoveAll(s.Path(historyDir)) }, func() error { return s.Save(historyDir) }} {
			settle()
			sameWithoutCache(h.T, "beside a twin", cachedCommands[0]...)
			must(h.T, change())
		}
	}},
	{"another configuration", func(h *history) {
		writeFile(h.T, defaultConfigFile, []string{
			"[prices.claude-opus-5-5]\noutput = 99.0\n",
			"[[ignore]]\nsubject = 'check.sh'\nreason = 'known'\n[[rule]]\nname = 'no-rm'\nmatch = 'rm -r'\n",
		}[h.random.IntN(2)])
	}},
	{"damage to the cache", func(h *history) {
		_, paths := cacheContent(h.T)
		for _, path := range paths {
			content, err := os.ReadFile(path)
			must(h.T, err)
			content[h.random.IntN(len(content))] ^= 1 << h.random.IntN(8)
			writeFile(h.T, path, string(content))
		}
	}},
}

var cachedCommands = [][]string{
	{"team", "--all", "--format", "json"},
	{"export", "responses", "team"},
	{"export", "sessions", "team"},
	{"team", "--format", "html", "--since", "2026-12-04"},
	{"team", "--details", "--no-evidence"},
	{"team", "--details", "--only", "hook-fail-open,repeated-failure"},
	{"someone=" + historyDir, "--format", "json"},
	{"team/../team/ann", "--format", "markdown"},
	{"export", "findings", "team", "--person", "ann"},
	{"compare", "team", "--by", "version", "--format", "json"},
	{"cost", "team", "--by", "session", "--format", "json"},
}

func TestCacheChangesNoResult(t *testing.T) {
	for seed := range uint64(3) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			isolate(t)
			t.Setenv("SOURCE_DATE_EPOCH", fmt.Sprint(firstNight.Add(20*day).Unix()))
			h := &history{T: t, random: rand.New(rand.NewPCG(seed, 0))}
			for range 6 {
				h.newSession()
			}
			for _, i := range h.random.Perm(len(events)) {
				events[i].happen(h)
				if h.random.IntN(4) > 0 {
					settle()
				}
				for _, args := range [][]string{cachedCommands[0], cachedCommands[1], cachedCommands[h.random.IntN(len(cachedCommands))]} {
					sameWithoutCache(t, "after "+events[i].name, args...)
				}
			}
			settle()
			for _, args := range slices.Concat(cachedCommands, cachedCommands) {
				sameWithoutCache(t, "in the end", args...)
			}
			if content, _ := cacheContent(t); !bytes.Contains(content, []byte("Fix the importer.")) {
				t.Error("nothing was kept, so nothing was tested")
			}
		})
	}
}

func TestRunsShareTheCache(t *testing.T) {
	isolate(t)
	t.Setenv("SOURCE_DATE_EPOCH", "1800000000")
	args := []string{filepath.Join(testdata, "demo"), "--all", "--format", "json"}
	want := runHushlint("", append(args, "--no-cache")...)
	if _, paths := cacheContent(t); len(paths) > 0 {
		t.Errorf("--no-cache wrote %q", paths)
	}
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() {
			for range 3 {
				if got := runHushlint("", args...); got != want {
					t.Errorf("got %+v", got)
				}
			}
		})
	}
	runs.Wait()
}

func TestUnwritableCacheIsPassedOver(t *testing.T) {
	isolate(t)
	t.Setenv("SOURCE_DATE_EPOCH", "1800000000")
	home, err := os.UserCacheDir()
	must(t, err)
	writeFile(t, filepath.Join(home, "hushlint"), "a file where the folder would be")
	sameWithoutCache(t, "with no room for a cache", filepath.Join(testdata, "demo"))
}

func TestBaitStaysOutOfTheCache(t *testing.T) {
	isolate(t)
	var dirs []string
	for _, class := range fieldClasses {
		dirs = append(dirs, t.TempDir())
		copyBaited(t, dirs[len(dirs)-1], class)
	}
	settle()
	for _, dir := range dirs {
		for _, args := range [][]string{{dir}, {dir, "--no-redact"}, {"cost", dir}} {
			runHushlint("", args...)
		}
	}
	content, _ := cacheContent(t)
	if !bytes.Contains(content, []byte(baitWord)) {
		t.Error("the bait reached no entry, so nothing was tested")
	}
	if secret := around(secretPattern, string(content)); secret != "" {
		t.Errorf("the cache has a secret in %q", secret)
	}
}

var secretPattern = regexp.MustCompile(baitSecret)
