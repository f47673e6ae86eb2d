package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"hushlint/ingest/synth"
)

// BenchmarkForensics runs show and trace, and an audit to compare with, on 600 MB.
func BenchmarkForensics(b *testing.B) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR"} {
		b.Setenv(name, b.TempDir())
	}
	dir := b.TempDir()
	for name, corpus := range map[string]synth.Corpus{
		"long":   {Seed: 1, Bytes: 300 << 20},
		"recent": {Seed: 2, Bytes: 300 << 20, Style: synth.RecentClients},
		"one":    {Seed: 3, Bytes: 4 << 20, Sessions: 1},
	} {
		if _, err := corpus.Write(filepath.Join(dir, name)); err != nil {
			b.Fatal(err)
		}
	}
	files, err := filepath.Glob(filepath.Join(dir, "one", "*", "*.jsonl"))
	if err != nil || len(files) != 1 {
		b.Fatalf("found %v: %v", files, err)
	}
	for _, args := range [][]string{{"show", filepath.Base(files[0])[:8]}, {"trace", "purple walrus"}, {"trace", "the"}, {"audit"}} {
		b.Run(strings.Join(args, " "), func(b *testing.B) {
			var cpu time.Duration
			for b.Loop() {
				cmd := exec.Command("hushlint", append(slices.Clip(args), dir)...) // TestMain puts it on the PATH
				if out, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v: %s", err, out)
				}
				cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
			}
			b.ReportMetric(float64(cpu.Milliseconds())/float64(b.N), "cpu-ms/op")
		})
	}
}
