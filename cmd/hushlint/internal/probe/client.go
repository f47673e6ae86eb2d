package probe

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"hushlint/ingest/opening"
)

// A client is a running `claude -p`, spoken to in its stream-json protocol.
type client struct {
	input   io.WriteCloser
	events  chan event // closed when its output ends
	log     string     // the file that takes its stderr
	stop    func()
	restore *strings.Replacer // turns the shadow's paths into the user's
	asked   int

	// What it has said unasked.
	version string
	plugins []string
	hooks   []opening.Hook
	running map[string]string // the name of each hook that has not ended, by id
}

// An event is a line of the client's output.
type event struct {
	Type, Subtype string

	Response struct { // to a control request
		Subtype, Error string
		ID             string `json:"request_id"`
		Response       json.RawMessage
	}

	Message struct {
		ID      string
		Content []struct{ Text string }
	}
	Subagent string `json:"parent_tool_use_id"`
	Result   string

	Version string `json:"claude_code_version"`
	Plugins []struct{ Name string }

	HookID                  string `json:"hook_id"`
	HookName                string `json:"hook_name"`
	ExitCode                int    `json:"exit_code"`
	Outcome, Stdout, Stderr string
}

func startClient(cmd *exec.Cmd, s *shadow) (*client, error) {
	c := &client{events: make(chan event), log: s.path("stderr"), restore: s.restorer(), running: map[string]string{}}
	// A file, unlike a pipe, is not waited for when a hook keeps it open.
	log, err := os.Create(c.log)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd.Stderr = log
	if c.input, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	end, err := startFamily(cmd)
	if err != nil {
		return nil, refusef("cannot start the client: %v", err)
	}
	stopped := make(chan struct{})
	c.stop = func() {
		end()
		close(stopped)
		_ = cmd.Wait() // it was killed
	}
	go c.listen(output, stopped)
	return c, nil
}

func (c *client) listen(output io.Reader, stopped <-chan struct{}) {
	defer close(c.events)
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, largestRequest)
	for lines.Scan() {
		var e event
		// A wrapper may print lines of its own, and a field of an event that is not needed may have any type.
		_ = json.Unmarshal([]byte(c.restore.Replace(lines.Text())), &e)
		select {
		case c.events <- e:
		case <-stopped:
			return
		}
	}
}

// exchange sends a line, and reads up to the event that answers it. What is awaited completes "waiting for".
func (c *client) exchange(ctx context.Context, line, awaited string, answers func(event) bool) (event, error) {
	// A client that has ended shows in its output, and one that does not read must not block the wait.
	go io.WriteString(c.input, line+"\n") //nolint:errcheck // see above
	for {
		select {
		case <-ctx.Done():
			for _, name := range c.running {
				awaited = "its " + name + " hook"
			}
			return event{}, refusef("gave up on the client while waiting for %s; --timeout gives it longer", awaited)
		case e, open := <-c.events:
			if !open {
				return event{}, refusef("the client ended before giving %s: %s", awaited, oneLine(c.lastWords()))
			}
			c.note(e)
			if answers(e) {
				return e, nil
			}
		}
	}
}

func (c *client) note(e event) {
	switch e.Subtype {
	case "init":
		c.version = e.Version
		for _, plugin := range e.Plugins {
			c.plugins = append(c.plugins, plugin.Name)
		}
	case "hook_started":
		c.running[e.HookID] = e.HookName
	case "hook_response":
		delete(c.running, e.HookID)
		var output struct {
			HookSpecificOutput struct{ AdditionalContext string }
		}
		_ = json.Unmarshal([]byte(e.Stdout), &output) // plain text is given as it is
		c.hooks = append(c.hooks, opening.Hook{
			Name: e.HookName, Failed: e.Outcome != "success", ExitCode: e.ExitCode, Error: e.Stderr,
			Text: strings.TrimSpace(cmp.Or(output.HookSpecificOutput.AdditionalContext, e.Stdout)),
		})
	}
}

// lastWords is the last line of the client's stderr.
func (c *client) lastWords() string {
	log, _ := os.ReadFile(c.log)
	text := strings.TrimSpace(string(log))
	return cmp.Or(c.restore.Replace(text[strings.LastIndexByte(text, '\n')+1:]), "it gave no reason")
}

// ask makes a control request.
func ask[Answer any](ctx context.Context, c *client, subject string) (answer Answer, err error) {
	c.asked++
	id := fmt.Sprint("probe-", c.asked)
	line := fmt.Sprintf(`{"type":"control_request","request_id":%q,"request":{"subtype":%q}}`, id, subject)
	e, err := c.exchange(ctx, line, "an answer to "+subject, func(e event) bool { return e.Response.ID == id })
	switch {
	case err != nil:
		return answer, err
	case e.Response.Subtype != "success":
		return answer, refusef("the client does not answer %s, which the probe needs: %s", subject, e.Response.Error)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(e.Response.Response, &answer)); ok {
		return answer, refusef("the client's answer to %s has an unknown form at %q; update hushlint", subject, wrong.Field)
	}
	return answer, nil
}

// prompt sends the first prompt, and returns the event that begins the reply or ends the turn without one.
func (c *client) prompt(ctx context.Context, text string) (event, error) {
	line := `{"type":"user","message":{"role":"user","content":` + quote(text) + `}}`
	return c.exchange(ctx, line, "a reply to the prompt", func(e event) bool {
		return e.Type == "assistant" && e.Subagent == "" || e.Type == "result"
	})
}

// quote spells text as a JSON string, as the client does.
func quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be encoded
	return strings.TrimSpace(quoted.String())
}
