package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hushlint/ingest/synth"
)

// BenchmarkHooks times the built binary from start to exit, as the client waits for it.
func BenchmarkHooks(b *testing.B) {
	binary := buildBinary(b)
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
			home, cpu := b.TempDir(), time.Duration(0)
			for b.Loop() {
				cmd := exec.Command(binary, "hook", c.hook)
				cmd.Stdin, cmd.Env = bytes.NewReader(input), []string{"HOME=" + home, "XDG_CONFIG_HOME=" + home, "CLAUDE_CONFIG_DIR=" + home}
				output, err := cmd.Output()
				if err != nil || (len(output) == 0) != (c.want == "") || !strings.Contains(string(output), c.want) {
					b.Fatalf("%v: %s", err, output)
				}
				cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			}
			b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
		})
	}
}

func buildBinary(b *testing.B) string {
	b.Helper()
	binary := filepath.Join(b.TempDir(), "hushlint.exe")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return binary
}

func transcriptOf50MB(b *testing.B, stepsPerTurn int) string {
	b.Helper()
	s := synth.NewSession("benchmark", synth.Options{})
	for step := 0; len(s.Bytes()) < 50<<20; step++ {
		if step%stepsPerTurn == 0 {
			s.Say("Done.")
			s.Prompt("Fix the next failing test in app.py.")
		}
		s.Bash("go test ./... 2>&1 | tail -100", synth.Output(strings.Repeat("ok  \texample/pkg\t0.01s\n", 300)))
		s.Edit("app.py")
	}
	path := s.Path(synth.TempDir(b, s))
	// The hook would rightly wait for a file that is being written.
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(-time.Minute)); err != nil {
		b.Fatal(err)
	}
	return path
}
