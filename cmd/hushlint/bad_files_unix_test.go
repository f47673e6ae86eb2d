//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A regression in these tests is a hang, which the test timeout ends.
func TestFIFOsAndLoopsAreRefused(t *testing.T) {
	const refusal = "not a regular file"
	demo := isolate(t)
	writeFile(t, "in/"+transcript, demo)
	must(t, os.MkdirAll("in/s/tool-results", 0o700))
	must(t, os.MkdirAll(".claude", 0o700))
	for _, fifo := range []string{"in/x.jsonl", "in/s/tool-results/a.txt", ".claude/settings.json", "CLAUDE.md"} {
		must(t, syscall.Mkfifo(fifo, 0o600))
	}
	must(t, os.Symlink(".", "in/again"))
	must(t, os.Symlink("loop.jsonl", "in/loop.jsonl"))

	for _, command := range append(readers, "archive archive") {
		got := read(command, "in")
		expect(t, command, got, exitIO, "x.jsonl: "+refusal)
		expect(t, command, got, exitIO, "loop.jsonl: too many levels")
	}
	expect(t, "hook stop", stopHook("in/x.jsonl"), exitOK, refusal)
	expect(t, "doctor", read("doctor"), exitOK, refusal)
	expect(t, "--baseline", read("--baseline in/x.jsonl", "in/"+transcript), exitIO, refusal)
	expect(t, "--baseline", read("--baseline .", "in/"+transcript), exitIO, refusal)
	expect(t, "--config", read("--config /dev/zero", "in/"+transcript), exitUsage, refusal)
	expect(t, "--config", read("--config /dev/null", "in/"+transcript), exitOK, "Read 1 session")

	must(t, syscall.Mkfifo(defaultConfigFile, 0o600))
	expect(t, "audit", read("audit", "in/"+transcript), exitUsage, refusal)
	expect(t, "hook stop", stopHook("in/"+transcript), exitOK, `"block"`)
}

// A reader such as head has what it wants, so nothing is said. The exit code still tells that a report was cut short.
func TestClosedPipeEndsQuietly(t *testing.T) {
	writeFile(t, transcript, isolate(t))
	reader, writer, err := os.Pipe()
	must(t, err)
	defer writer.Close()
	must(t, reader.Close())
	for command, want := range map[string]int{
		"export --help": exitOK, "help show": exitOK, "--version": exitOK, "completion bash": exitOK,
		"explain": exitIO, "export turns " + transcript: exitIO, "show " + transcript: exitIO,
		"--baseline known.json --update-baseline " + transcript: exitIO,
	} {
		var stderr strings.Builder
		process := exec.CommandContext(t.Context(), "hushlint", strings.Fields(command)...)
		process.Stdout, process.Stderr = writer, &stderr
		_ = process.Run() // the exit code tells
		if code := process.ProcessState.ExitCode(); code != want || strings.Contains(stderr.String(), "pipe") {
			t.Errorf("%s: exit %d, want %d; stderr %q", command, code, want, &stderr)
		}
	}
	if _, err := os.Stat("known.json"); err == nil {
		t.Error("the baseline took in findings that nobody was shown")
	}
}

func TestSignalsLeaveTheOldReport(t *testing.T) {
	demo := isolate(t)
	writeFile(t, "report", "old")
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		var stderr strings.Builder
		process := exec.CommandContext(t.Context(), "hushlint", "-", "-o", "report")
		process.Stderr = &stderr
		stdin, err := process.StdinPipe()
		must(t, err)
		must(t, process.Start())
		_, err = stdin.Write([]byte(strings.Repeat(demo, 100))) // more than a pipe holds, so the audit is under way
		must(t, err)
		must(t, process.Process.Signal(signal))
		_ = process.Wait() // the exit code tells
		expect(t, signal.String(), outcome{code: process.ProcessState.ExitCode(), stderr: stderr.String()}, exitInterrupted, "interrupted")
		text, _ := os.ReadFile("report")
		if files, _ := filepath.Glob("*"); string(text) != "old" || len(files) != 1 {
			t.Errorf("%v left %q and %q", signal, files, text)
		}
	}
}
