package main

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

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
			for b.Loop() {
				a := &app{stdout: io.Discard, stderr: b.Output()}
				if code := a.run(append(slices.Clip(args), dir)); code != exitOK {
					b.Fatalf("exit %d", code)
				}
			}
		})
	}
}
