// Package probe starts the user's own client against a mock API on loopback, and records what it would send first.
//
// The client is given no way to the user's API and no sight of their login, and writes only to a temporary folder.
// The switches that see to this may change with any release, so each run proves them before it sends a prompt.
package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"hushlint/detectors/redact"
	"hushlint/ingest/opening"
	"hushlint/ingest/settings"
	"hushlint/ingest/wire"
)

// A RefusalError says why the client was not started, or was given up on.
type RefusalError struct{ reason string }

func (r *RefusalError) Error() string { return r.reason }

func refusef(format string, args ...any) error { return &RefusalError{fmt.Sprintf(format, args...)} }

// Options say how to probe.
type Options struct {
	Client  string // a path, or a name to look for on PATH
	Prompt  string
	Timeout time.Duration
	// Starting is called once nothing stands in the way, just before the user's hooks and servers run.
	Starting func()
}

// Run starts the client in the project and records its first request. When it returns, however that comes about, the client
// and all that it started have ended, and the temporary folder is gone. The process must start no other program meanwhile.
func Run(ctx context.Context, project *settings.Project, options Options) (_ *opening.Recording, err error) {
	consent := project.Consent()
	if err := checkProject(project, consent); err != nil {
		return nil, err
	}
	program, err := findClient(options.Client)
	if err != nil {
		return nil, err
	}
	api, err := startMock()
	if err != nil {
		return nil, fmt.Errorf("cannot start the mock API: %w", err)
	}
	defer api.close()
	root, err := os.MkdirTemp(tempParent(), "hushlint-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	defer func() { err = errors.Join(err, removeTree(root)) }()

	for _, folder := range project.MemoryFolders() {
		defer removeEmpty(missingFolders(folder))
	}

	pinned := pins(api.api.Addr, api.proxy.Addr)
	s := newShadow(root, project)
	if err := s.fill(ctx, pinned, consent.Unapproved); err != nil {
		return nil, fmt.Errorf("cannot copy the client's configuration: %w", err)
	}
	cmd := exec.Command(program, "-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose",
		"--include-hook-events", "--permission-mode", "dontAsk", "--settings", s.path(flagsFile))
	cmd.Dir = project.Dir
	cmd.Env = s.environment(cmd.Environ(), pinned)
	options.Starting()
	c, err := startClient(cmd, s)
	if err != nil {
		return nil, err
	}
	defer c.stop()
	ctx, cancel := context.WithTimeout(ctx, options.Timeout)
	defer cancel()

	r := &opening.Recording{Prompt: options.Prompt, Unapproved: consent.Unapproved}
	if r.Rejections, err = proveIsolation(ctx, c, project.Places, pinned); err != nil {
		return nil, err
	}
	if r.Servers, err = awaitServers(ctx, c, options.Timeout/2); err != nil {
		return nil, err
	}
	if err := askRoster(ctx, c, r); err != nil {
		return nil, err
	}
	reply, err := c.prompt(ctx, options.Prompt)
	if err != nil {
		return nil, err
	}
	request, ok := api.request(reply.Message.ID)
	if !ok {
		return nil, refusef("the prompt did not reach the mock API: %s", oneLine(reply.explanation()))
	}
	r.Request, r.Version = []byte(c.restore.Replace(string(request))), wire.ParseVersion(c.version)
	r.Hooks, r.Plugins, r.WantedNetwork = c.hooks, c.plugins, api.refused.Load()
	return r, nil
}

// oneLine makes the client's words fit for a message.
func oneLine(text string) redact.Text {
	const longest = 300
	return redact.Mask.Quote(text, longest)
}

// explanation is what the client said in place of the mock's reply.
func (e event) explanation() string {
	for _, block := range e.Message.Content {
		return block.Text
	}
	return cmp.Or(e.Result, "a hook may have blocked it")
}

// awaitServers waits for the MCP servers to start, since the instructions of a late one miss the first request.
func awaitServers(ctx context.Context, c *client, patience time.Duration) ([]opening.Server, error) {
	type server struct {
		Name, Status, Error string
		Config              struct{ URL string }
		Tools               []struct{}
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		status, err := ask[struct{ MCPServers []server }](ctx, c, "mcp_status")
		if slices.ContainsFunc(status.MCPServers, func(s server) bool { return s.Status == "pending" }) && time.Now().Before(deadline) {
			continue
		}
		var servers []opening.Server
		for _, s := range status.MCPServers {
			servers = append(servers, opening.Server{
				Name: s.Name, Error: s.Error, Remote: s.Config.URL != "", Tools: len(s.Tools),
				Failed: s.Status == "failed" || s.Status == "needs-auth", Late: s.Status == "pending",
			})
		}
		return servers, err
	}
}

// askRoster asks which files, skills and agents the client has loaded.
func askRoster(ctx context.Context, c *client, r *opening.Recording) error {
	type entry struct{ Name, AgentType, Path, Type, Source string }
	usage, err := ask[struct {
		MemoryFiles, Agents []entry
		Skills              struct{ SkillFrontmatter []entry }
	}](ctx, c, "get_context_usage")
	for _, file := range usage.MemoryFiles {
		r.Files = append(r.Files, opening.File{Path: file.Path, Memory: file.Type == "AutoMem"})
	}
	named := func(entries []entry) (list []opening.Named) {
		for _, e := range entries {
			list = append(list, opening.Named{Name: cmp.Or(e.AgentType, e.Name), Path: e.Path, BuiltIn: e.Source == "built-in"})
		}
		return list
	}
	r.Skills, r.Agents = named(usage.Skills.SkillFrontmatter), named(usage.Agents)
	return err
}
