package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"hushlint/ingest/ingesttest"
)

// scriptSession is `session DIR NAME START CWD STEP...`, and sets $FILE to the transcript that it saves.
// START is a time, or a duration from now. A step is crash=COMMAND (a guard lets it through), wait=DURATION,
// model=NAME or memory (MEMORY.md is cut). Saving it again with more steps continues the session.
func scriptSession(ts *testscript.TestScript, _ bool, args []string) {
	start, err := time.Parse(time.RFC3339, args[2])
	if err != nil {
		start = time.Now().Add(scriptDuration(ts, args[2]))
	}
	s := ingesttest.NewSession(args[1], ingesttest.Options{Start: start, Cwd: args[3]})
	s.Prompt("Tidy up.")
	for _, step := range args[4:] {
		switch verb, value, _ := strings.Cut(step, "="); verb {
		case "crash":
			s.Bash(value, ingesttest.Before(ingesttest.HookCrashes("guard.sh", "cannot parse input")))
		case "wait":
			s.Wait(scriptDuration(ts, value))
		case "model":
			s.UseModel(value)
		case "memory":
			s.Instructions(s.Memory(300))
		default:
			ts.Fatalf("unknown step %s", step)
		}
	}
	s.Say("All is tidy.")
	ts.Check(s.Save(ts.MkAbs(args[0])))
	ts.Setenv("FILE", s.Path(args[0]))
}

func scriptDuration(ts *testscript.TestScript, text string) time.Duration {
	d, err := time.ParseDuration(text)
	ts.Check(err)
	return d
}

// scriptAge is `age DURATION FILE`: the file was last written that long ago.
func scriptAge(ts *testscript.TestScript, _ bool, args []string) {
	then := time.Now().Add(-scriptDuration(ts, args[0]))
	ts.Check(os.Chtimes(ts.MkAbs(args[1]), then, then))
}

// scriptGzip is `gzip FROM TO`.
func scriptGzip(ts *testscript.TestScript, _ bool, args []string) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(ts.ReadFile(args[0])))
	ts.Check(errors.Join(err, w.Close(), os.WriteFile(ts.MkAbs(args[1]), packed.Bytes(), 0o600)))
}

// scriptRewrite is `rewrite REGEXP REPLACEMENT FROM TO`.
func scriptRewrite(ts *testscript.TestScript, _ bool, args []string) {
	text := regexp.MustCompile(args[0]).ReplaceAllString(ts.ReadFile(args[2]), args[1])
	ts.Check(os.WriteFile(ts.MkAbs(args[3]), []byte(text), 0o600))
}

// scriptNotepad is `notepad FILE`: save it with a BOM and CRLF.
func scriptNotepad(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte("\ufeff"+strings.ReplaceAll(ts.ReadFile(args[0]), "\n", "\r\n")), 0o600))
}
