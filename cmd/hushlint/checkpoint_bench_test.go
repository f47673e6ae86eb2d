//go:build unix

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkCheckpoint times the hook's whole process after its first call, in a repository of 5 KB files, five of which change
// before each call. Its limits are 20 ms for a read-only command, 40 ms on 500 files and 200 ms on 20,000.
func BenchmarkCheckpoint(b *testing.B) {
	binary := build(b)
	for _, c := range []struct {
		name, command, want string
		files               int
	}{
		{"read-only", "git status && grep -rn TODO . | head", "", 500},
		{"500-files", "./generate.sh", "hushlint: saved checkpoint", 500},
		{"20000-files", "./generate.sh", "hushlint: saved checkpoint", 20_000},
	} {
		b.Run(c.name, func(b *testing.B) {
			dir, home := b.TempDir(), b.TempDir()
			run := func(stdin string, argv ...string) (output string, cpu time.Duration) {
				cmd := exec.Command(argv[0], argv[1:]...)
				cmd.Dir, cmd.Env, cmd.Stdin = dir, append(homeEnv(home), "PATH="+os.Getenv("PATH")), strings.NewReader(stdin)
				printed, err := cmd.CombinedOutput()
				if err != nil {
					b.Fatalf("%v: %s", err, printed)
				}
				return string(printed), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			}
			write := func(file, version int) {
				path := filepath.Join(dir, fmt.Sprintf("pkg%d/file%d.go", file/25, file))
				text := strings.Repeat(fmt.Sprintf("// File %6d, version %6d, of the benchmark.\n", file, version), 100)
				if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
					b.Fatal(err)
				}
			}
			for file := range c.files {
				write(file, 0)
			}
			run("", "sh", "-c", "git init --quiet && git add --all")
			time.Sleep(time.Second) // git reads again any file that is as new as its index
			input, _ := json.Marshal(map[string]any{"cwd": dir, "tool_use_id": "call", "tool_name": "Bash", "tool_input": map[string]string{"command": c.command}})
			run(string(input), binary, "hook", "checkpoint")
			var total time.Duration
			for version := 1; b.Loop(); version++ {
				b.StopTimer()
				for file := range 5 {
					write(file*c.files/5, version)
				}
				b.StartTimer()
				output, cpu := run(string(input), binary, "hook", "checkpoint")
				if total += cpu; !strings.HasPrefix(output, c.want) || c.want == "" && output != "" {
					b.Fatal(output)
				}
			}
			b.ReportMetric(total.Seconds()*1000/float64(b.N), "cpu-ms/op")
		})
	}
}
