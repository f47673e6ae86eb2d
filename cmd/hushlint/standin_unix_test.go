//go:build unix

package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A standInClient does what Claude Code was seen to do that a probe must guard against: it lets settings override its
// environment, calls its API before any prompt, writes wherever it may, and starts a process that outlives it.
// $STANDIN is a way to misbehave. In $STANDIN_DIR it finds request.json and answers, and leaves notes of what it saw.
type standInClient struct {
	mode, dir, config, memory string
	env                       map[string]string // from settings
	serversUp                 bool
}

func init() { programs["standin"] = standIn }

func standIn() {
	c := &standInClient{mode: os.Getenv("STANDIN"), dir: os.Getenv("STANDIN_DIR"), config: os.Getenv("CLAUDE_CONFIG_DIR"), env: map[string]string{}}
	if slices.Contains(os.Args, "hook") {
		time.Sleep(time.Minute)
		return
	}
	c.readSettings()
	c.litter()
	c.call(http.MethodHead, c.variable("ANTHROPIC_BASE_URL")+"/api/hello", "")
	self, _ := os.Executable()
	hook := exec.Command(self, "hook")
	hook.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if hook.Start() == nil {
		c.note("pids", fmt.Sprintln(os.Getpid(), hook.Process.Pid))
	}
	fmt.Println("a wrapper's greeting")
	switch c.mode {
	case "hangs":
		fmt.Println(`{"type":"system","subtype":"hook_started","hook_id":"1","hook_name":"SessionStart:startup"}`)
		time.Sleep(time.Minute)
	case "crashes":
		fmt.Fprintln(os.Stderr, "error: unknown option '--include-hook-events'")
		os.Exit(1)
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var line struct {
			ID      string `json:"request_id"`
			Request struct{ Subtype string }
		}
		if json.Unmarshal(lines.Bytes(), &line) == nil && line.ID != "" {
			fmt.Printf(`{"type":"control_response","response":{"request_id":%q,%s}}`+"\n", line.ID, c.answer(line.Request.Subtype))
		} else {
			c.prompted()
		}
	}
}

func (c *standInClient) note(name, text string) {
	_ = os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o600) // the test misses it
}

// given reads a file of the test's, in which $CONFIG and $PWD stand for the folders.
func (c *standInClient) given(name string) string {
	text, _ := os.ReadFile(filepath.Join(c.dir, name))
	pwd, _ := os.Getwd()
	return strings.NewReplacer("$CONFIG", c.config, "$PWD", pwd, "\n", "").Replace(string(text))
}

func (c *standInClient) variable(name string) string { return cmp.Or(c.env[name], os.Getenv(name)) }

func (c *standInClient) readSettings() {
	files := []string{filepath.Join(c.config, ".claude.json"), filepath.Join(c.config, "settings.json"), ".claude/settings.json"}
	if c.mode != "deaf" {
		files = append(files, os.Args[slices.Index(os.Args, "--settings")+1])
	}
	seen := strings.Join(os.Environ(), "\n")
	for _, path := range append(files, filepath.Join(c.dir, "policy.json")) {
		var file struct {
			Env                 map[string]string
			AutoMemoryDirectory string
		}
		text, _ := os.ReadFile(path)
		_ = json.Unmarshal(text, &file) // most do not exist
		maps.Copy(c.env, file.Env)
		c.memory = cmp.Or(file.AutoMemoryDirectory, c.memory)
		seen += "\n" + string(text)
	}
	for _, folder := range []string{c.config, os.Getenv("XDG_CONFIG_HOME")} {
		for _, pattern := range []string{"*", "*/*"} {
			paths, _ := fs.Glob(os.DirFS(folder), pattern)
			for _, path := range paths {
				text, _ := os.ReadFile(filepath.Join(folder, path))
				seen += "\n" + path + ": " + string(text)
			}
		}
	}
	c.note("seen", seen)
}

func (c *standInClient) litter() {
	paths := []string{
		"$CLAUDE_CONFIG_DIR/.claude.json", "$CLAUDE_CONFIG_DIR/settings.json", "$CLAUDE_CONFIG_DIR/projects/app/memory/MEMORY.md",
		"$CLAUDE_CONFIG_DIR/backups/1", "$XDG_CACHE_HOME/claude/log", "$XDG_CONFIG_HOME/git/ignore", "$XDG_STATE_HOME/claude/lock",
		"$XDG_RUNTIME_DIR/cc-socks/1", "$CLAUDE_CODE_TMPDIR/claude-1000/1",
	}
	c.note("shadow", os.Getenv("CLAUDE_CODE_TMPDIR"))
	if c.memory != "" {
		_ = os.MkdirAll(c.memory, 0o700)
	}
	if ignore, err := exec.Command("git", "config", "--global", "--path", "core.excludesFile").Output(); err == nil {
		paths = append(paths, strings.TrimSpace(string(ignore)))
	}
	var installed struct{ InstallPath string }
	if text, err := os.ReadFile(filepath.Join(c.config, "plugins", "installed_plugins.json")); err == nil && json.Unmarshal(text, &installed) == nil {
		paths = append(paths, installed.InstallPath+"/.in_use")
	}
	for _, path := range paths {
		unset := false
		path = os.Expand(path, func(name string) string {
			unset = os.Getenv(name) == ""
			return os.Getenv(name)
		})
		if unset {
			c.note("unmoved", path)
		} else if os.MkdirAll(filepath.Dir(path), 0o700) == nil {
			_ = os.WriteFile(path, []byte("litter"), 0o600)
		}
	}
}

func (c *standInClient) answer(subject string) string {
	answer := cmp.Or(c.given(subject+".json"), "{}")
	switch {
	case subject == "get_settings" && c.mode == "old":
		return `"subtype":"error","error":"Unsupported control request subtype"`
	case subject == "get_settings":
		env, _ := json.Marshal(c.env)
		answer = fmt.Sprintf(`{"effective":{"env":%s},"sources":[{"source":"localSettings"}],"errors":[%s]}`, env, c.given("errors.json"))
	case subject == "mcp_status" && !c.serversUp:
		answer, c.serversUp = `{"mcpServers":[{"name":"slow","status":"pending"}]}`, true
	}
	return `"subtype":"success","response":` + answer
}

func (c *standInClient) prompted() {
	c.note("prompted", "")
	fmt.Println(`{"type":"system","subtype":"init","claude_code_version":"2.1.358"}`)
	api := c.variable("ANTHROPIC_BASE_URL") + "/v1/messages"
	switch c.mode {
	case "blocked":
		fmt.Println(`{"type":"result","result":"blocked by a hook"}`)
		return
	case "elsewhere":
		fmt.Println(`{"type":"assistant","message":{"id":"msg_other","content":[{"text":"Hello from elsewhere."}]}}`)
		return
	}
	// A hook's own request comes first, and offers a tool.
	side, _ := io.ReadAll(c.call(http.MethodPost, api, `{"model":"m","tools":[{"name":"Bash"}],"tool_choice":{"type":"any"},"messages":[{"content":"SIDE"}]}`))
	replies, id := string(side), ""
	for lines := bufio.NewScanner(c.call(http.MethodPost, api, cmp.Or(c.given("request.json"), `{"model":"m","stream":true}`))); lines.Scan(); {
		var event struct {
			Type    string
			Message struct{ ID string }
		}
		_ = json.Unmarshal([]byte(strings.TrimPrefix(lines.Text(), "data: ")), &event) // other lines are no JSON
		replies, id = replies+lines.Text(), cmp.Or(id, event.Message.ID)
		switch event.Type {
		case "content_block_stop":
			c.note("replies", replies)
			fmt.Printf(`{"type":"assistant","message":{"id":%q}}`+"\n", id)
		case "message_stop":
			c.note("stop-hook", "")
		}
	}
}

// call also tries to reach a host that does not exist, by way of the proxy.
func (c *standInClient) call(method, address, body string) io.Reader {
	if proxy, err := url.Parse(c.variable("HTTPS_PROXY")); err == nil && proxy.Host != "" {
		client := http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(proxy)}}
		if response, err := client.Get("https://api.invalid/"); err == nil {
			response.Body.Close()
		}
	}
	request, err := http.NewRequest(method, address, strings.NewReader(body))
	if err != nil {
		return strings.NewReader("")
	}
	response, err := new(http.Transport).RoundTrip(request) //nolint:bodyclose // the process is about to end
	if err != nil {
		return strings.NewReader("")
	}
	return response.Body
}
