//go:build unix

package main

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hushlint/ingest/ingesttest"
)

// newProject gives the test an empty home, and a folder of files to work in.
func newProject(t *testing.T, files map[string]string) (dir string) {
	t.Helper()
	isolate(t)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	t.Chdir(dir)
	for name, text := range files {
		writeFile(t, filepath.Join(dir, name), text)
	}
	return dir
}

func runShell(dir, command string) {
	cmd := exec.Command("sh", "-c", command)
	cmd.Dir = dir
	_ = cmd.Run() // a command may be meant to fail, and the files show what it did
}

func runGit(t *testing.T, dir, stdin string, args ...string) {
	t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %v: %v: %s\n%s", args, err, output, stdin)
	}
}

// filesIn describes each file and link outside .git by its kind and its content.
func filesIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		must(t, err)
		info, err := entry.Info()
		must(t, err)
		switch path := filepath.Join(dir, name); {
		case entry.Name() == ".git":
			return fs.SkipDir
		case info.Mode()&fs.ModeSymlink != 0:
			target, err := os.Readlink(path)
			files[name] = "link " + target
			return err
		case !info.IsDir():
			content, err := os.ReadFile(path)
			if files[name] = "file " + string(content); info.Mode()&0o100 != 0 {
				files[name] = "executable " + string(content)
			}
			return err
		}
		return nil
	}))
	return files
}

func namesIn(trees ...map[string]string) []string {
	all := map[string]string{}
	for _, tree := range trees {
		maps.Copy(all, tree)
	}
	return slices.Sorted(maps.Keys(all))
}

func checkpointBefore(t *testing.T, dir string, session *ingesttest.Session, call ingesttest.Call, tool string, input map[string]string) string {
	t.Helper()
	return checkpointHook(t, map[string]any{
		"hook_event_name": "PreToolUse", "session_id": session.ID, "cwd": dir, "tool_use_id": call.ID, "tool_name": tool, "tool_input": input,
	})
}

func checkpointAtEnd(t *testing.T, dir string, session *ingesttest.Session) {
	t.Helper()
	checkpointHook(t, map[string]any{"hook_event_name": "Stop", "session_id": session.ID, "cwd": dir, "background_tasks": []string{}})
}

func checkpointHook(t *testing.T, input map[string]any) string {
	t.Helper()
	got := runHushlint(toJSON(t, input), "hook", "checkpoint")
	if got.code != exitOK || got.stderr != "" || strings.Contains(got.stdout, "systemMessage") {
		t.Fatalf("the hook failed: %+v", got)
	}
	return got.stdout
}

// checkRestore restores dir by the patch and by --apply, which must agree, and then undoes it. It returns the restored files.
func checkRestore(t *testing.T, dir string, args []string, check func(restored map[string]string)) map[string]string {
	t.Helper()
	want := func(step string, files map[string]string) {
		t.Helper()
		if got := filesIn(t, dir); !maps.Equal(got, files) {
			t.Fatalf("after %s the files are\n%q\nnot\n%q", step, got, files)
		}
	}
	run := func(args ...string) outcome {
		t.Helper()
		got := runHushlint("", args...)
		if t.Log(got.stderr); got.code > exitFindings || got.code == exitFindings != strings.Contains(got.stderr, "Left out") {
			t.Fatalf("%v exits %d", args, got.code)
		}
		return got
	}
	after, patch := filesIn(t, dir), run(args...).stdout
	want("a restore without --apply", after)
	undo := regexp.MustCompile(`To undo: hushlint (.*)`).FindStringSubmatch(run(append(args, "--apply")...).stderr)
	restored := filesIn(t, dir)
	if check(restored); patch == "" && undo == nil {
		want("an empty restore", after)
		return restored
	}
	run(strings.Fields(undo[1])...)
	want("the undo", after)
	runGit(t, dir, patch, "--git-dir="+os.DevNull, "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
	want("git apply", restored)
	return restored
}
