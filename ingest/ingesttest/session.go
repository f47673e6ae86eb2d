// Package ingesttest writes Claude Code transcripts for tests and benchmarks, in
// the client's own record shapes, so that no test has to spell a field name.
//
//	s := ingesttest.NewSession("guard crashes", ingesttest.Options{})
//	s.Prompt("Clean up the build folder.")
//	s.Bash("rm -rf build", ingesttest.Before(ingesttest.HookCrashes("guard.sh", "jq: not found")))
//	s.Say("The folder is gone.")
//	dir := ingesttest.TempDir(t, s)
//
// A session records only what its client version would have recorded: on
// 2.0.76 the crash above leaves no trace. Ids and times follow from the
// session's name and options, so the same calls give the same bytes. Relative
// paths are taken from the working directory.
package ingesttest

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

// Options describe a session. The zero value is a terminal session on a current client.
type Options struct {
	Version       string    // default 2.1.358
	Cwd           string    // default /home/dev/code/app; may be a Windows path
	Model         string    // default claude-opus-5-5
	Mode          string    // permission mode; default acceptEdits
	Start         time.Time // default 2026-12-01 10:00 UTC
	NoCheckpoints bool      // nothing can be rewound
	Headless      bool      // a `claude -p` run: no checkpoints, turn durations, or result details in subagents
}

// A Session is a main thread and its subagents.
type Session struct {
	*Thread
	ID string

	options  Options
	release  release
	random   *rand.Rand
	now      time.Time
	pace     time.Duration // the mean time between records
	promptID string
	snapshot string          // uuid of the prompt that opened the current checkpoint
	tracked  map[string]bool // checkpointed paths
	agents   []*Agent
	tasks    int
	billed   Usage
}

// NewSession starts a session. Sessions with different names share no id.
func NewSession(name string, options Options) *Session {
	options.Version = cmp.Or(options.Version, "2.1.358")
	options.Cwd = cmp.Or(options.Cwd, "/home/dev/code/app")
	options.Model = cmp.Or(options.Model, "claude-opus-5-5")
	options.Mode = cmp.Or(options.Mode, "acceptEdits")
	options.Start = cmp.Or(options.Start, time.Date(2026, 12, 1, 10, 0, 0, 0, time.UTC))
	options.NoCheckpoints = options.NoCheckpoints || options.Headless
	s := &Session{
		options: options,
		release: parseRelease(options.Version),
		random:  seeded(name),
		now:     options.Start,
		pace:    2 * time.Second,
		tracked: map[string]bool{},
	}
	s.ID = s.newUUID()
	s.Thread = newThread(s, options.Model, options.Cwd)
	return s
}

// Wait lets time pass.
func (s *Session) Wait(d time.Duration) { s.now = s.now.Add(d) }

// Now is the time of the latest record, plus any Wait since.
func (s *Session) Now() time.Time { return s.now }

// Fork copies the main thread so far to a new session, as --fork-session
// does: records keep their ids and times, and nothing marks them as copies.
func (s *Session) Fork(name string) *Session {
	fork := NewSession(name, s.options)
	thread := *s.Thread
	thread.session = fork
	thread.data = bytes.ReplaceAll(s.data, []byte(`"sessionId":"`+s.ID), []byte(`"sessionId":"`+fork.ID))
	fork.Thread = &thread
	fork.now, fork.promptID, fork.snapshot, fork.tasks = s.now, s.promptID, s.snapshot, s.tasks
	fork.tracked = maps.Clone(s.tracked)
	return fork
}

// Branch is Fork as /branch does it: each copy names its original.
func (s *Session) Branch(name string) *Session {
	fork := s.Fork(name)
	var marked []byte
	for line := range bytes.Lines(fork.data) {
		if _, rest, ok := bytes.Cut(line, []byte(`,"uuid":"`)); ok {
			uuid, _, _ := bytes.Cut(rest, []byte(`"`))
			origin := appendJSON(nil, object{"sessionId", s.ID, "messageUuid", string(uuid)})
			line = slices.Concat(bytes.TrimSuffix(line, []byte("}\n")), []byte(`,"forkedFrom":`), origin, []byte("}\n"))
		}
		marked = append(marked, line...)
	}
	fork.data = marked
	return fork
}

func seeded(name string) *rand.Rand {
	sum := sha256.Sum256([]byte(name))
	return rand.New(rand.NewPCG(binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:])))
}

func (s *Session) newHex(digits int) string {
	var raw []byte
	for 2*len(raw) < digits {
		raw = binary.LittleEndian.AppendUint64(raw, s.random.Uint64())
	}
	return hex.EncodeToString(raw)[:digits]
}

func (s *Session) newUUID() string {
	h := s.newHex(30)
	return h[:8] + "-" + h[8:12] + "-4" + h[12:15] + "-8" + h[15:18] + "-" + h[18:]
}

func (s *Session) newID(prefix string) string { return prefix + "_01" + s.newHex(22) }

func (s *Session) tick() {
	s.Wait((s.pace/2 + time.Duration(s.random.Int64N(int64(s.pace)+1))).Truncate(time.Millisecond))
}

func (s *Session) timestamp() string { return s.now.UTC().Format("2006-01-02T15:04:05.000Z") }

// Abs resolves a path against the thread's working directory.
func (t *Thread) Abs(path string) string {
	if strings.HasPrefix(path, "/") || isWindowsPath(path) {
		return path
	}
	if isWindowsPath(t.cwd) {
		return t.cwd + `\` + strings.ReplaceAll(path, "/", `\`)
	}
	return t.cwd + "/" + path
}

// display is a path as the client shows it: relative inside the project.
func (t *Thread) display(path string) string {
	path, root := t.Abs(path), t.session.options.Cwd
	if rest, ok := strings.CutPrefix(path, root+"/"); ok {
		return rest
	}
	return strings.TrimPrefix(path, root+`\`)
}

func isWindowsPath(path string) bool { return len(path) > 2 && path[1:3] == `:\` }
