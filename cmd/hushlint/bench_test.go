//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"hushlint/detectors/units"
	"hushlint/ingest/ingesttest"
)

// These benchmarks time the built binary from start to exit, as its user waits for it.

const megabyte = 1_000_000

// oneSession is in each corpus, for show to find.
var oneSession = ingesttest.Corpus{Seed: 1, Bytes: 4 * megabyte, Sessions: 1}

func bothStyles(size int64) []ingesttest.Corpus {
	return []ingesttest.Corpus{oneSession, {Seed: 2, Bytes: size / 2}, {Seed: 3, Bytes: size / 2, Style: ingesttest.RecentClients}}
}

// BenchmarkCommands runs every command and format on every size and shape of input.
func BenchmarkCommands(b *testing.B) {
	binary := build(b)
	for _, input := range []struct {
		name  string
		parts []ingesttest.Corpus
	}{
		{"session", []ingesttest.Corpus{{Seed: 1, Bytes: 200_000, Sessions: 1}}},
		{"600MB", bothStyles(600 * megabyte)},
		{"6GB", bothStyles(6000 * megabyte)},
		{"50000-files", []ingesttest.Corpus{oneSession, {Seed: 2, Bytes: 150 * megabyte, Sessions: 50_000}}},
		{"1GB-session", []ingesttest.Corpus{{Seed: 1, Bytes: 1000 * megabyte, Sessions: 1}}},
	} {
		b.Run(input.name, func(b *testing.B) {
			dir := b.TempDir()
			for i, part := range input.parts {
				generate(b, filepath.Join(dir, fmt.Sprint(i)), part)
			}
			fillPageCache := exec.Command(binary, "cost", dir)
			fillPageCache.Env = homeEnv(b.TempDir())
			if err := fillPageCache.Run(); err != nil {
				b.Fatal(err)
			}
			first, _ := filepath.Glob(filepath.Join(dir, "0", "*", "*.jsonl"))
			for _, line := range commandLines() {
				b.Run(line, func(b *testing.B) {
					timeRuns(b, binary, nil, "", func() []string {
						line := strings.NewReplacer("SESSION", filepath.Base(first[0])[:8], "DEST", b.TempDir()).Replace(line)
						return append(strings.Fields(line), dir)
					})
				})
			}
		})
	}
}

func commandLines() []string {
	lines := []string{"audit --details", "archive DEST"}
	for command, formats := range map[string]string{
		"audit": "table json markdown html csv", "cost": "table json csv markdown", "show SESSION": "table json markdown",
		"compare --by project": "table json csv markdown", "trace walrus": "table json", "trace the": "table",
		"export findings": "csv jsonl arrow", "export sessions": "csv jsonl arrow",
		"export responses": "csv jsonl arrow", "export turns": "csv jsonl arrow", "export tool-calls": "csv jsonl arrow",
	} {
		for format := range strings.FieldsSeq(formats) {
			lines = append(lines, command+" --format="+format)
		}
	}
	slices.Sort(lines)
	return lines
}

// BenchmarkRepeat audits 6 GB again, with one file in a hundred changed since the run before.
func BenchmarkRepeat(b *testing.B) {
	binary, dir, home := build(b), b.TempDir(), b.TempDir()
	for i, part := range bothStyles(6000 * megabyte) {
		generate(b, filepath.Join(dir, fmt.Sprint(i)), part)
	}
	fillCache := exec.Command(binary, dir)
	fillCache.Env = homeEnv(home)
	if err := fillCache.Run(); err != nil {
		b.Fatal(err)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*", "*", "*.jsonl"))
	run := 0
	timeRunsIn(b, func() string { return home }, binary, nil, "", func() []string {
		b.StopTimer()
		defer b.StartTimer()
		for i := run % 100; i < len(files); i += 100 {
			if err := os.Chtimes(files[i], time.Time{}, time.Now()); err != nil {
				b.Fatal(err)
			}
		}
		run++
		settle()
		return []string{dir}
	})
}

// BenchmarkNight audits the last 24 hours of a team's 6 GB, of which 1% is new.
func BenchmarkNight(b *testing.B) {
	const share = 1000 * megabyte // of one person in one style
	team, now, fresh := b.TempDir(), time.Now(), 0
	for i := range 6 {
		dir, style := filepath.Join(team, fmt.Sprint("person", i/2), "projects"), ingesttest.Style(i%2)
		generate(b, dir, ingesttest.Corpus{Seed: i, Style: style, Bytes: share / 100 * 99, Start: now.AddDate(0, 0, -100), End: now.Add(-25 * time.Hour)})
		fresh += generate(b, dir, ingesttest.Corpus{Seed: 10 + i, Style: style, Bytes: share / 100, Start: now.Add(-23 * time.Hour), End: now}).Sessions
	}
	timeRuns(b, build(b), nil, string("Read "+units.Count(fresh, "session")), func() []string { return []string{team, "--since", "24h"} })
}

func BenchmarkHooks(b *testing.B) {
	binary := build(b)
	manyTurns, oneTurn := transcriptOf50MB(b, 10), transcriptOf50MB(b, 1<<30)
	for _, c := range []struct{ name, hook, command, transcript, reply, want string }{
		{name: "pre-tool-use/allow", hook: "pre-tool-use", command: "go test ./... 2>&1 | tail -20"},
		{name: "pre-tool-use/deny", hook: "pre-tool-use", command: "python3 - <<'EOF'\nopen('a.py', 'w').write('x')\nEOF", want: "deny"},
		{name: "stop/allow", hook: "stop", transcript: manyTurns, reply: "I edited app.py and the tests pass."},
		{name: "stop/block", hook: "stop", transcript: manyTurns, reply: "I'll now implement it.", want: "block"},
		{name: "stop/all-one-turn", hook: "stop", transcript: oneTurn, reply: "I'll now implement it.", want: "block"},
	} {
		input, err := json.Marshal(map[string]any{
			"cwd": "/home/dev/code/app", "tool_name": "Bash", "tool_input": map[string]string{"command": c.command},
			"transcript_path": c.transcript, "last_assistant_message": c.reply,
		})
		if err != nil {
			b.Fatal(err)
		}
		b.Run(c.name, func(b *testing.B) {
			timeRuns(b, binary, input, c.want, func() []string { return []string{"hook", c.hook} })
		})
	}
}

func transcriptOf50MB(b *testing.B, stepsPerTurn int) string {
	b.Helper()
	s := ingesttest.NewSession("benchmark", ingesttest.Options{})
	for step := 0; len(s.Bytes()) < 50<<20; step++ {
		if step%stepsPerTurn == 0 {
			s.Say("Done.")
			s.Prompt("Fix the next failing test in app.py.")
		}
		s.Bash("go test ./... 2>&1 | tail -100", ingesttest.Output(strings.Repeat("ok  \texample/pkg\t0.01s\n", 300)))
		s.Edit("app.py")
	}
	return s.Path(ingesttest.TempDir(b, s))
}

func build(b *testing.B) string {
	b.Helper()
	binary := filepath.Join(b.TempDir(), "hushlint")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return binary
}

func generate(b *testing.B, dir string, corpus ingesttest.Corpus) ingesttest.Totals {
	b.Helper()
	totals, err := corpus.Write(dir)
	if err != nil {
		b.Fatal(err)
	}
	syscall.Sync() // or writing back would compete with the first runs
	return totals
}

// timeRuns adds CPU time and peak memory to the wall time. If want is set, the output must hold it. Each run begins with no cache.
func timeRuns(b *testing.B, binary string, stdin []byte, want string, args func() []string) {
	b.Helper()
	timeRunsIn(b, b.TempDir, binary, stdin, want, args)
}

func timeRunsIn(b *testing.B, nextHome func() string, binary string, stdin []byte, want string, args func() []string) {
	b.Helper()
	var cpu time.Duration
	var peak int64
	for b.Loop() {
		var stdout, stderr bytes.Buffer
		cmd, home := exec.Command(binary, args()...), nextHome()
		cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = home, homeEnv(home), bytes.NewReader(stdin), &stderr
		if want != "" {
			cmd.Stdout = &stdout
		}
		if err := cmd.Run(); err != nil || !strings.Contains(stdout.String(), want) {
			b.Fatalf("%v: %s%s", err, &stdout, &stderr)
		}
		cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		peak = max(peak, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	}
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
	b.ReportMetric(float64(peak)/megabyte, "peak-MB") // never below this process's own, which a child inherits
}
