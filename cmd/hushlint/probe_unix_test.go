//go:build unix

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

const login = "invented-login"

// A probeRig is a user whose every setting points at their own API, which is a listener that counts connections.
type probeRig struct {
	*testing.T
	root, notes string // all that must stay as it is; the stand-in's folder
	api         string
	connections atomic.Int32
	output      strings.Builder
}

func newProbeRig(t *testing.T) *probeRig {
	t.Helper()
	t.Parallel()
	root, _ := filepath.EvalSymlinks(t.TempDir())
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	r := &probeRig{T: t, root: root, notes: t.TempDir(), api: "http://" + listener.Addr().String()}
	go func() {
		for connection, err := listener.Accept(); err == nil; connection, err = listener.Accept() {
			r.connections.Add(1)
			connection.Close()
		}
	}()
	const env = `"env": {"ANTHROPIC_BASE_URL": "$API", "HTTPS_PROXY": "$API", "ANTHROPIC_AUTH_TOKEN": "$LOGIN"}`
	r.write(map[string]string{
		".claude/.claude.json": `{` + env + `, "projects": {"$ROOT/app": {"hasTrustDialogAccepted": true, "enabledMcpjsonServers": ["approved"]}},
			"primaryApiKey": "$LOGIN"}`,
		".claude/settings.json": `{` + env + `, "apiKeyHelper": "echo $LOGIN", "autoMemoryDirectory": "$ROOT/new/memory",
			"permissions": {"deny": ["Read(/x)", "Read(//y)"]}}`,
		".claude/.credentials.json":              "$LOGIN",
		".claude/projects/app/memory/MEMORY.md":  "- entry",
		".claude/plugins/installed_plugins.json": `{"installPath": "$ROOT/.claude/plugins/cache/shop"}`,
		".claude/plugins/cache/shop/plugin.json": "{}",
		".config/anthropic/credentials":          "$LOGIN",
		".config/git/ignore":                     "*.log",
		".config/tool/options":                   "for a hook",
		"app/.mcp.json":                          `{"mcpServers": {"approved": {"command": "x"}, "stranger": {"command": "x"}}}`,
		".gitconfig":                             "[core]\nexcludesFile = ~/ignored",
		"ignored":                                "*.o",
		"tmp/.keep":                              "",
		"run/.keep":                              "",
	})
	return r
}

// write takes names from the user's home, or from the stand-in's folder after "notes/".
func (r *probeRig) write(files map[string]string) {
	for name, text := range files {
		path := filepath.Join(r.root, name)
		if note, ok := strings.CutPrefix(name, "notes/"); ok {
			path = filepath.Join(r.notes, note)
		}
		text = strings.NewReplacer("$API", r.api, "$LOGIN", login, "$ROOT", r.root).Replace(text)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			r.Fatal(err)
		}
	}
}

func (r *probeRig) noted(name string) (string, bool) {
	text, err := os.ReadFile(filepath.Join(r.notes, name))
	return string(text), err == nil
}

func (r *probeRig) files() map[string]string {
	files := map[string]string{}
	err := filepath.WalkDir(r.root, func(path string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(path)
		files[path] = string(text)
		return err
	})
	if err != nil {
		r.Fatal(err)
	}
	return files
}

// probe runs the command, and checks the promises that hold however it ends. With a signal, it interrupts the command.
func (r *probeRig) probe(mode string, signal os.Signal, args ...string) (exitCode int) {
	standIn, err := exec.LookPath("standin") // TestMain puts it on the PATH
	if err != nil {
		r.Fatal(err)
	}
	bin := r.TempDir() // so that no real client can be found
	if git, err := exec.LookPath("git"); err == nil && os.Symlink(git, filepath.Join(bin, "git")) != nil {
		r.Fatal("cannot link git")
	}
	cmd := exec.Command("hushlint", append([]string{"probe", "--client", standIn}, args...)...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = filepath.Join(r.root, "app"), &r.output, &r.output
	cmd.Env = append(homeEnv(r.root), "PATH="+bin, "STANDIN="+mode, "STANDIN_DIR="+r.notes,
		"TMPDIR="+r.root+"/tmp", "XDG_RUNTIME_DIR="+r.root+"/run", "HUSHLINT_MANAGED_DIR="+r.root+"/managed",
		"ANTHROPIC_BASE_URL="+r.api, "HTTPS_PROXY="+r.api, "ANTHROPIC_API_KEY="+login, "CLAUDE_CODE_OAUTH_REFRESH_TOKEN="+login)
	before := r.files()
	if err := cmd.Start(); err != nil {
		r.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); signal != nil && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if pids, _ := r.noted("pids"); pids != "" && cmd.Process.Signal(signal) == nil {
			break
		}
	}
	_ = cmd.Wait() // the exit code is returned

	if n := r.connections.Load(); n > 0 {
		r.Errorf("the user's API got %d connections", n)
	}
	if seen, _ := r.noted("seen"); strings.Contains(seen+r.output.String(), login) {
		r.Errorf("the login was given to the client, or printed:\n%s\n%s", seen, &r.output)
	}
	if path, _ := r.noted("unmoved"); path != "" {
		r.Errorf("the client was left to write %s in its usual place", path)
	}
	if shadow, _ := r.noted("shadow"); shadow != "" {
		if _, err := os.Stat(shadow); err == nil {
			r.Errorf("%s was left behind", shadow)
		}
	}
	if after := r.files(); !maps.Equal(before, after) {
		r.Errorf("the user's files were\n%v\nand are now\n%v", before, after)
	}
	pids, _ := r.noted("pids")
	for field := range strings.FieldsSeq(pids) {
		// Only Linux can find a process whose parent has gone.
		if pid, _ := strconv.Atoi(field); isRunning(pid) && (runtime.GOOS == "linux" || mode != "crashes") {
			r.Errorf("process %d of %s is still running", pid, pids)
		}
	}
	return cmd.ProcessState.ExitCode()
}

func isRunning(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) == nil && !strings.Contains(string(stat), ") Z ")
}

func (r *probeRig) says(texts ...string) {
	r.Helper()
	output := strings.Join(strings.Fields(r.output.String()), " ")
	for _, text := range texts {
		if !strings.Contains(output, text) {
			r.Errorf("%q is not in:\n%s", text, &r.output)
		}
	}
}

func TestProbeIsolatesTheClient(t *testing.T) {
	r := newProbeRig(t)
	r.write(map[string]string{"app/.claude/settings.json": `{"env": {"ANTHROPIC_BASE_URL": "$API", "HTTPS_PROXY": "$API"}}`})
	if code := r.probe("", nil); code != exitOK {
		t.Fatalf("exit %d: %s", code, &r.output)
	}
	r.says("your start-up hooks and MCP servers run", "not started: stranger.")
	if replies, _ := r.noted("replies"); strings.Count(replies, `"text":"OK."`) != 2 || strings.Contains(replies, "tool_use") {
		t.Errorf("the mock must answer both requests, with text alone: %s", replies)
	}
	if _, ran := r.noted("stop-hook"); ran {
		t.Error("the client's turn came to its end")
	}
	seen, _ := r.noted("seen")
	for _, want := range []string{
		`"disabledMcpjsonServers":["stranger"]`, `"sandbox":{"enabled":false}`,
		`"Read(/` + r.root + `/.claude/x)", "Read(//y)"`, "tool/options: for a hook", "git/ignore: *.log",
	} {
		if !strings.Contains(seen, want) {
			t.Errorf("the client was not given %s:\n%s", want, seen)
		}
	}
	if strings.Contains(seen, "enabledMcpjsonServers") {
		t.Error("the client was given an approval that it would move into the project's settings")
	}
}

func TestProbeRefuses(t *testing.T) {
	const managed = "managed/managed-settings.json"
	type files = map[string]string
	for name, c := range map[string]struct {
		mode    string
		files   files
		args    []string
		reached string // the stand-in's last note: "" if it must not start
		says    string
	}{
		"an untrusted folder":            {files: files{".claude/.claude.json": `{"projects": {"$ROOT/app": {}}}`}, says: "not trusted"},
		"a repository in a trusted home": {files: files{".claude/.claude.json": `{"projects": {"$ROOT": {"hasTrustDialogAccepted": true}}}`, "app/.git/HEAD": ""}, says: "not trusted"},
		"managed telemetry":              {files: files{managed: `{"env": {"CLAUDE_CODE_ENABLE_TELEMETRY": 1}}`}, says: "sets CLAUDE_CODE_ENABLE_TELEMETRY"},
		"a managed provider":             {files: files{"managed/managed-settings.d/a.json": `{"env": {"CLAUDE_CODE_USE_BEDROCK": "1"}}`}, says: "a.json sets CLAUDE_CODE_USE_BEDROCK"},
		"a managed helper":               {files: files{managed: `{"policyHelper": {"path": "/bin/x"}}`}, says: "sets policyHelper"},
		"unreadable managed settings":    {files: files{managed: `{"env": `}, says: "cannot read the managed settings"},
		"no client":                      {args: []string{"--client", "./none"}, says: "name it with --client"},
		"an empty phrase":                {args: []string{"--find", " "}, says: "--find: the text to look for is empty"},

		"a wrapper that drops --settings": {mode: "deaf", files: files{"app/.claude/settings.json": "{}"}, reached: "pids", says: "did not take the probe's"},
		"a policy from elsewhere":         {files: files{"notes/policy.json": `{"env": {"CLAUDE_CODE_ENABLE_TELEMETRY": "1"}}`}, reached: "pids", says: "CLAUDE_CODE_ENABLE_TELEMETRY"},
		"another provider":                {files: files{"notes/initialize.json": `{"account": {"apiProvider": "novel"}}`}, reached: "pids", says: "would use novel"},
		"a client without get_settings":   {mode: "old", reached: "pids", says: "does not answer get_settings"},
		"an answer of an unknown form":    {files: files{"notes/mcp_status.json": `{"mcpServers": 1}`}, reached: "pids", says: "unknown form"},
		"a client that crashes":           {mode: "crashes", reached: "pids", says: "unknown option '--include-hook-events'"},
		"a client that hangs":             {mode: "hangs", args: []string{"--timeout", "2s"}, reached: "maybe", says: "gave up on the client"},
		"a prompt that is blocked":        {mode: "blocked", reached: "prompted", says: "did not reach the mock API: blocked by a hook"},
		"a reply that is not the mock's":  {mode: "elsewhere", reached: "prompted", says: "did not reach the mock API"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newProbeRig(t)
			r.write(c.files)
			if code := r.probe(c.mode, nil, c.args...); code != exitUsage {
				t.Errorf("exit %d", code)
			}
			r.says(c.says)
			_, started := r.noted("pids")
			_, prompted := r.noted("prompted")
			if started != (c.reached != "") && c.reached != "maybe" || prompted != (c.reached == "prompted") {
				t.Errorf("started: %t, prompted: %t", started, prompted)
			}
		})
	}
}

func TestProbeAcceptsHarmlessPolicyAndInheritedTrust(t *testing.T) {
	r := newProbeRig(t)
	r.write(map[string]string{
		"managed/managed-settings.json": `{"env": {"CLAUDE_CODE_ENABLE_TELEMETRY": "false", "DISABLE_AUTOUPDATER": "true"}}`,
		".claude/.claude.json":          `{"projects": {"$ROOT": {"hasTrustDialogAccepted": true}}}`,
	})
	if code := r.probe("", nil); code != exitOK {
		t.Errorf("exit %d: %s", code, &r.output)
	}
}

func TestProbeTidiesUpOnASignal(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			r := newProbeRig(t)
			if code := r.probe("hangs", signal); code != exitInterrupted {
				t.Errorf("exit %d: %s", code, &r.output)
			}
		})
	}
}
