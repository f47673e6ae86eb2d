package html_test

import (
	"bufio"
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// A browser is one tab of a headless Chromium, driven over its DevTools pipe.
type browser struct {
	t        *testing.T
	commands *os.File
	pipe     *os.File // under replies
	replies  *bufio.Reader
	session  string
	lastID   int

	loaded     bool
	requests   []string // of the current page, its own included
	complaints []string // uncaught errors and breaches of the security policy
}

type params map[string]any

func startBrowser(t *testing.T) *browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("needs chromium on the PATH, and a Unix pipe to it")
	}
	home, err := os.MkdirTemp("", "browser") //nolint:usetesting // Chromium's children may outlive it, and t.TempDir would fail on their files
	check(t, err)
	cmd := exec.Command(program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+home, "--no-first-run", "--disable-gpu",
		"--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync", "about:blank")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // it will not start as root otherwise
	}
	cmd.Env = append(os.Environ(), "HOME="+home, "XDG_CONFIG_HOME="+home, "CLAUDE_CONFIG_DIR="+home)
	itsCommands, commands, err := os.Pipe()
	check(t, err)
	replies, itsReplies, err := os.Pipe()
	check(t, err)
	cmd.ExtraFiles = []*os.File{itsCommands, itsReplies}
	check(t, cmd.Start())
	itsCommands.Close()
	itsReplies.Close()
	t.Cleanup(func() {
		commands.Close()
		_ = cmd.Process.Kill() // it may have left already
		_ = cmd.Wait()
		replies.Close()
		os.RemoveAll(home)
	})

	b := &browser{t: t, commands: commands, pipe: replies, replies: bufio.NewReader(replies)}
	tab := b.call("Target.createTarget", params{"url": "about:blank"}).TargetID
	b.session = b.call("Target.attachToTarget", params{"targetId": tab, "flatten": true}).SessionID
	for _, domain := range []string{"Page", "Network", "Runtime", "Log"} {
		b.call(domain+".enable", params{})
	}
	return b
}

type result struct {
	TargetID, SessionID string
	Result              struct{ Value string }
	ExceptionDetails    json.RawMessage
}

type message struct {
	ID            int
	Method        string
	Params, Error json.RawMessage
	Result        result
}

func (b *browser) call(method string, with params) result {
	b.lastID++
	command := params{"id": b.lastID, "method": method, "params": with}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	data, err := json.Marshal(command)
	check(b.t, err)
	_, err = b.commands.Write(append(data, 0))
	check(b.t, err)
	for {
		if m := b.receive(); m.ID == b.lastID {
			if m.Error != nil || m.Result.ExceptionDetails != nil {
				b.t.Fatalf("%s %v: %s%s", method, with, m.Error, m.Result.ExceptionDetails)
			}
			return m.Result
		}
	}
}

func (b *browser) receive() (m message) {
	check(b.t, b.pipe.SetReadDeadline(time.Now().Add(2*time.Minute)))
	data, err := b.replies.ReadBytes(0)
	check(b.t, err)
	check(b.t, json.Unmarshal(data[:len(data)-1], &m))
	switch m.Method {
	case "Page.loadEventFired":
		b.loaded = true
	case "Network.requestWillBeSent":
		var event struct{ Request struct{ URL string } }
		check(b.t, json.Unmarshal(m.Params, &event))
		b.requests = append(b.requests, event.Request.URL)
	case "Runtime.exceptionThrown", "Log.entryAdded":
		b.complaints = append(b.complaints, string(m.Params))
	}
	return m
}

// open shows a page from a file, as its reader would.
func (b *browser) open(page string, width int, fragment string) {
	path := filepath.Join(b.t.TempDir(), "report.html")
	check(b.t, os.WriteFile(path, []byte(page), 0o600))
	b.resize(width)
	b.load("Page.navigate", params{"url": (&url.URL{Scheme: "file", Path: path}).String() + fragment})
}

func (b *browser) resize(width int) {
	const height = 657 // what a browser's bars leave of a screen of 1366 by 768
	b.call("Emulation.setDeviceMetricsOverride", params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

// load calls a method that loads a page, and waits for the page.
func (b *browser) load(method string, with params) {
	b.loaded, b.requests, b.complaints = false, nil, nil
	b.call(method, with)
	for !b.loaded {
		b.receive()
	}
}

const scriptHelpers = `
	const $ = (selector) => document.querySelector(selector), all = (selector) => [...document.querySelectorAll(selector)];
	const texts = (selector) => all(selector).map((node) => node.innerText.trim());
	const set = (name, value) => Object.assign(form[name], { value }).dispatchEvent(new Event("input", { bubbles: true }));
	const go = (steps) => new Promise((done) => { addEventListener("popstate", done); history.go(steps) });
	const inView = (node) => node.getBoundingClientRect().top >= 0 && node.getBoundingClientRect().bottom <= innerHeight;
`

// want runs a script in the page and checks what it returns.
func (b *browser) want(script, want string) {
	b.t.Helper()
	expression := "(async () => {" + scriptHelpers + script + "})().then(String)"
	if got := b.call("Runtime.evaluate", params{"expression": expression, "awaitPromise": true, "userGesture": true}).Result.Value; got != want {
		b.t.Errorf("%s\ngives %q, want %q", script, got, want)
	}
}

func (b *browser) wantSilence() {
	b.t.Helper()
	if len(b.requests) != 1 || len(b.complaints) > 0 {
		b.t.Errorf("requests %q and complaints %q, want only the request for the page", b.requests, b.complaints)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
