package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"hushlint/detectors/units"
	"hushlint/ingest/synth"
)

// BenchmarkNight times the built binary on the last 24 hours of a team's 6 GB, of which 1% is new.
func BenchmarkNight(b *testing.B) {
	const share = 1_000_000_000 // of one person in one style
	team, now, fresh := b.TempDir(), time.Now(), 0
	for i := range 6 {
		dir, style := filepath.Join(team, fmt.Sprint("person", i/2), "projects"), synth.Style(i%2)
		_, err := synth.Corpus{Seed: i, Style: style, Bytes: share / 100 * 99, Start: now.AddDate(0, 0, -100), End: now.Add(-25 * time.Hour)}.Write(dir)
		if err != nil {
			b.Fatal(err)
		}
		totals, err := synth.Corpus{Seed: 10 + i, Style: style, Bytes: share / 100, Start: now.Add(-23 * time.Hour), End: now}.Write(dir)
		if err != nil {
			b.Fatal(err)
		}
		fresh += totals.Sessions
	}
	binary, home, cpu := buildBinary(b), b.TempDir(), time.Duration(0)
	for b.Loop() {
		cmd := exec.Command(binary, team, "--since", "24h")
		cmd.Env = append(os.Environ(), "HOME="+home, "XDG_CONFIG_HOME="+home, "CLAUDE_CONFIG_DIR="+home)
		if output, err := cmd.CombinedOutput(); err != nil || !bytes.HasPrefix(output, []byte("Read "+units.Count(fresh, "session"))) {
			b.Fatalf("%v: %s", err, output)
		}
		cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	b.ReportMetric(cpu.Seconds()*1000/float64(b.N), "cpu-ms/op")
}
