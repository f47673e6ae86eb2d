//go:build unix

package main

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"hushlint/ingest/ingesttest"
)

// A workday is a session in a real folder.
type workday struct {
	*ingesttest.Session
	t   *testing.T
	dir string
}

func newWorkday(t *testing.T, files map[string]string) workday {
	t.Helper()
	dir := newProject(t, files)
	w := workday{ingesttest.NewSession("workday", ingesttest.Options{Cwd: dir, Start: time.Now(), NoCheckpoints: true}), t, dir}
	w.Prompt("Tidy up.")
	return w
}

// script is a command that the hook saves the project for, and that then runs effect.
func (w workday) script(command, effect string) {
	checkpointBefore(w.t, w.dir, w.Session, w.Bash(command), "Bash", map[string]string{"command": command})
	runShell(w.dir, effect)
}

func (w workday) restore(code int, args ...string) outcome {
	w.t.Helper()
	got := runHushlint("", append([]string{"restore", w.ID, ingesttest.TempDir(w.t, w.Session)}, args...)...)
	if got.code != code {
		w.t.Fatalf("exit %d: %s", got.code, got.stderr)
	}
	return got
}

func (w workday) wantFiles(want map[string]string) {
	w.t.Helper()
	got := filesIn(w.t, w.dir)
	for name := range got {
		got[name] = strings.TrimPrefix(got[name], "file ")
	}
	if !maps.Equal(got, want) {
		w.t.Errorf("the files are %q, not %q", got, want)
	}
}

func wantSaid(t *testing.T, got outcome, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(strings.Join(strings.Fields(got.stderr), " "), phrase) {
			t.Errorf("%q is not in:\n%s", phrase, got.stderr)
		}
	}
}

func TestRestoreFollowsNoPathOutOfTheFolder(t *testing.T) {
	w := newWorkday(t, map[string]string{".git/config": "kept", "sub/.git/config": "kept", "a.txt": "new"})
	outside := filepath.Join(t.TempDir(), "victim")
	writeFile(t, outside, "kept")
	must(t, os.Symlink(filepath.Dir(outside), "out"))
	must(t, os.Symlink(outside, "pointer"))
	must(t, os.Symlink(".git", "alias"))
	must(t, os.Link(outside, "hard"))
	up, err := filepath.Rel(w.dir, outside)
	must(t, err)
	for _, path := range []string{outside, w.dir + "/" + up, "out/victim", "out/new", "pointer", "alias/config", ".git/config", ".GIT/hooks/x", "sub/.git/config"} {
		w.Edit(path, ingesttest.Replacing("planted", "kept"))
	}
	w.Edit("hard", ingesttest.Replacing("old", "kept"))
	w.Edit("a.txt", ingesttest.Replacing("old", "new"))

	if patch := w.restore(exitFindings).stdout; strings.Contains(patch, "planted") {
		t.Errorf("the patch is\n%s", patch)
	}
	wantSaid(t, w.restore(exitFindings, "--apply"), "it lies in .git", "out is in its way", "it is a link", "outside the project's folder")
	w.wantFiles(map[string]string{"a.txt": "old", "hard": "old", "out": "link " + filepath.Dir(outside), "pointer": "link " + outside, "alias": "link .git"})
	for _, path := range []string{outside, ".git/config", "sub/.git/config"} {
		if text, _ := os.ReadFile(path); string(text) != "kept" {
			t.Errorf("%s holds %q", path, text)
		}
	}
}

func TestRestoreDoesNotWriteWhereOnlyTheTranscriptSays(t *testing.T) {
	w := newWorkday(t, map[string]string{".profile": "new", ".git/config": "new"})
	w.Edit(".profile", ingesttest.Replacing("planted", "new"))
	t.Setenv("HOME", w.dir)
	wantSaid(t, w.restore(exitUsage, "--apply"), "your home")
	wantSaid(t, w.restore(exitUsage, "--apply", "--dir", ".git"), "never touched")

	t.Setenv("HOME", t.TempDir())
	t.Chdir(t.TempDir())
	wantSaid(t, runHushlint("", "restore", "latest", ingesttest.TempDir(t, w.Session), "--apply"), "not here")
	w.wantFiles(map[string]string{".profile": "new"})
}

func TestRestoreTellsThePersonsEditsFromTheSessions(t *testing.T) {
	w := newWorkday(t, map[string]string{"both": "1", "ours": "1", "theirs": "1"})
	w.script("make", "echo 2 | tee both ours")
	checkpointAtEnd(t, w.dir, w.Session)
	runShell(w.dir, "printf mine | tee both theirs new")
	wantSaid(t, w.restore(exitOK, "--apply"), "both (checkpoint) edited since revert ours (checkpoint) *", "have edited them: new, theirs.")
	w.wantFiles(map[string]string{"both": "1", "ours": "1", "theirs": "mine", "new": "mine"})
}

func TestRestoreDoesNotTakeAnIgnoredFileForANewOne(t *testing.T) {
	w := newWorkday(t, map[string]string{".gitignore": ".env\ncache/\n", ".env": "KEY=1", "cache/a": "a"})
	w.script("make", "rm .gitignore")
	w.script("make", "")
	w.restore(exitOK, "--apply")
	w.wantFiles(map[string]string{".gitignore": ".env\ncache/\n", ".env": "KEY=1", "cache/a": "a"})
}

func TestRestoreNamesWhatTheCheckpointsCannotVouchFor(t *testing.T) {
	w := newWorkday(t, map[string]string{".gitignore": "*.local", "half.local": "1", "whole.local": "1", "big.bin": ""})
	must(t, os.Truncate("big.bin", 11<<20))
	time.Sleep(2 * time.Millisecond) // the grain of the times that the store keeps
	w.script("make", "printf 2 | tee half.local big.bin")
	w.script("rm half.local whole.local", "rm half.local whole.local")
	wantSaid(t, w.restore(exitFindings, "--apply"), "larger than 10 MB: big.bin", "ignored by git: half.local")
	w.wantFiles(map[string]string{".gitignore": "*.local", "whole.local": "1", "big.bin": "2"})
	if info, err := os.Stat("whole.local"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("a private file came back as %v, %v", info, err)
	}
}

func TestRestoreGoesOnBackFromAHookThatWasInstalledLate(t *testing.T) {
	w := newWorkday(t, map[string]string{"edited": "2", "lost": "2", "saved": "1"})
	w.Edit("edited", ingesttest.Replacing("1", "2"))
	w.Bash("sed -i s/1/2/ lost")
	w.script("make", "echo 3 | tee edited lost saved")
	w.restore(exitFindings, "--apply")
	w.wantFiles(map[string]string{"edited": "1", "lost": "3\n", "saved": "1"})
}

func TestRestorePrefersTheClientsBackup(t *testing.T) {
	dir := newProject(t, map[string]string{"dos.txt": "new\n"})
	s := ingesttest.NewSession("backup", ingesttest.Options{Cwd: dir})
	s.Prompt("Replace it.")
	s.Edit("dos.txt", ingesttest.Replacing("old\n", "new\n"))
	claude := os.Getenv("CLAUDE_CONFIG_DIR")
	must(t, s.Save(filepath.Join(claude, "projects")))
	name := regexp.MustCompile(`"backupFileName":"(.*?)"`).FindSubmatch(s.Bytes())[1]
	writeFile(t, filepath.Join(claude, "file-history", s.ID, string(name)), "old\r\n")
	wantSaid(t, runHushlint("", "restore", "latest", "--apply"), "dos.txt (client's backup)")
	workday{s, t, dir}.wantFiles(map[string]string{"dos.txt": "old\r\n"})
}

func TestRestoreLeavesALaterEditToAFileThatWasOnlyRead(t *testing.T) {
	w := newWorkday(t, map[string]string{"a.txt": "mine"})
	w.Read("a.txt", ingesttest.Output("old"))
	w.Bash("make")
	wantSaid(t, w.restore(exitOK), "a.txt (whole Read; assumes LF, a program's work)")
	must(t, os.Chtimes("a.txt", time.Time{}, time.Now().Add(time.Hour)))
	wantSaid(t, w.restore(exitFindings, "--apply"), "edited since")
	w.wantFiles(map[string]string{"a.txt": "mine"})
}

func TestRestoreTakesLostLineEndingsFromTheLastCommit(t *testing.T) {
	w := newWorkday(t, map[string]string{"same.bat": "a\r\nb\r\n", "other.bat": "old\r\n"})
	runGit(t, w.dir, "", "init", "--quiet")
	runGit(t, w.dir, "", "add", "--all")
	runGit(t, w.dir, "", "-c", "user.name=Dev", "-c", "user.email=dev@example.test", "commit", "--quiet", "--message=Start")
	w.Read("same.bat", ingesttest.Output("a\nb\n"))
	w.Read("other.bat", ingesttest.Output("a\nb\n"))
	w.Bash("rm *.bat")
	runShell(w.dir, "rm *.bat")
	wantSaid(t, w.restore(exitFindings, "--apply"), "same.bat (whole Read; assumes committed endings)", "does not say which: *.bat")
	w.wantFiles(map[string]string{"same.bat": "a\r\nb\r\n", "other.bat": "a\nb\n"})
}

func TestRestoreKeepsCredentialsOfUnknownModePrivate(t *testing.T) {
	w := newWorkday(t, map[string]string{})
	w.Read(".env", ingesttest.Output("KEY=1\n"))
	w.Bash("rm .env")
	wantSaid(t, w.restore(exitOK, "--apply"), ".env (whole Read")
	info, err := os.Stat(".env")
	must(t, err)
	if mode := info.Mode().Perm(); mode != 0o600 {
		t.Errorf(".env came back with mode %o", mode)
	}
}

func TestRestoreChangesNothingThatItCannotUndo(t *testing.T) {
	w := newWorkday(t, map[string]string{"a.txt": "new"})
	w.Edit("a.txt", ingesttest.Replacing("old", "new"))
	must(t, os.Symlink("nowhere/at/all", filepath.Join(os.Getenv("XDG_STATE_HOME"), "hushlint")))
	wantSaid(t, w.restore(exitIO, "--apply"), "nothing was changed")
	w.wantFiles(map[string]string{"a.txt": "new"})
}

func TestRestorePicksFiles(t *testing.T) {
	w := newWorkday(t, map[string]string{"a": "1", "src/b": "1", "src2/c": "1"})
	w.script("make", "rm -r a src src2")
	wantSaid(t, w.restore(exitFindings, "--apply", "--file", "./src/", "--file", "typo"), "is known: typo")
	w.wantFiles(map[string]string{"src/b": "1"})
	undo := regexp.MustCompile(`last restore: hushlint (.*)`).FindStringSubmatch(runHushlint("", "checkpoints").stdout)
	runHushlint("", strings.Fields(undo[1])...)
	w.wantFiles(map[string]string{})
	if patch := w.restore(exitOK, "--no-evidence").stdout; patch != "" {
		t.Errorf("--no-evidence printed %s", patch)
	}
	wantSaid(t, w.restore(exitUsage, "--since", "1h", "--apply"), "use --turn")
	wantSaid(t, w.restore(exitUsage, "--turn", "2"), "has 1 turn")
}

func TestCheckpointHookNeverBlocks(t *testing.T) {
	dir := newProject(t, map[string]string{"a": "1"})
	call := func(command string) outcome {
		input := map[string]any{"cwd": dir, "tool_use_id": "1", "tool_name": "Bash", "tool_input": map[string]string{"command": command}}
		return runHushlint(toJSON(t, input), "hook", "checkpoint")
	}
	if got := call("cat a"); got != (outcome{}) || !strings.HasPrefix(runHushlint("", "checkpoints").stdout, "No checkpoints") {
		t.Errorf("a read-only command gave %+v", got)
	}
	if got := call("rm a"); !strings.HasPrefix(got.stdout, "hushlint: saved checkpoint ") || !strings.Contains(runHushlint("", "checkpoints").stdout, "1 checkpoint ") {
		t.Errorf("a writing command gave %+v", got)
	}
	if got := runHushlint("", "checkpoints", "clear", "."); got.code != exitOK || !strings.HasPrefix(runHushlint("", "checkpoints").stdout, "No checkpoints") {
		t.Errorf("clearing gave %+v", got)
	}
	t.Setenv("PATH", "")
	want := `{"systemMessage":"hushlint hook checkpoint: no checkpoint was saved: checkpoints need git, which is not on the PATH"}` + "\n"
	if got := call("rm a"); got != (outcome{stdout: want}) {
		t.Errorf("without git it gave %+v", got)
	}
}
