package probe

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"hushlint/ingest/disk"
	"hushlint/ingest/settings"
	"hushlint/ingest/settings/jsontree"
)

// The names in a shadow.
const (
	configFolder = "config"
	stateFile    = ".claude.json"
	flagsFile    = "flags.json"
)

// A shadow is a temporary folder that stands in for all those that the client writes to. What the client only reads is
// linked, what it may rewrite is copied, and the user's login is left out.
type shadow struct {
	root    string
	project *settings.Project
	folders variables // what points the client here
}

// tempParent is the folder for a shadow. The client opens a socket in the shadow only if its path is short enough for one.
func tempParent() string {
	const longest = 40
	if len(os.TempDir()) > longest && runtime.GOOS != "windows" {
		return "/tmp"
	}
	return os.TempDir()
}

func newShadow(root string, project *settings.Project) *shadow {
	resolved, _ := filepath.EvalSymlinks(root) // the client may name files by either path, so there must be only one
	s := &shadow{root: cmp.Or(resolved, root), project: project}
	s.folders = variables{"CLAUDE_CONFIG_DIR": s.path(configFolder), "CLAUDE_CODE_TMPDIR": s.root, "XDG_CACHE_HOME": s.path("cache")}
	return s
}

func (s *shadow) path(names ...string) string { return filepath.Join(s.root, filepath.Join(names...)) }

// both is the place of something in the user's configuration, and in the shadow.
func (s *shadow) both(names ...string) (users, ours string) {
	name := filepath.Join(names...)
	return filepath.Join(s.project.Config, name), s.path(configFolder, name)
}

// restorer turns the shadow's paths in JSON into those that they stand for.
func (s *shadow) restorer() *strings.Replacer {
	return strings.NewReplacer(
		inJSON(s.path(configFolder, stateFile)), inJSON(s.project.StateFile()),
		inJSON(s.path(configFolder)), inJSON(s.project.Config),
	)
}

func inJSON(path string) string {
	quoted := quote(path)
	return quoted[1 : len(quoted)-1]
}

func (s *shadow) fill(ctx context.Context, pinned variables, unapproved []string) error {
	if err := os.Mkdir(s.path(configFolder), 0o700); err != nil {
		return err
	}
	return errors.Join(
		s.linkInstructions(ctx), s.copyMemory(ctx), s.copyPlugins(ctx),
		s.copySettings(pinned), s.copyState(pinned), s.writeFlags(pinned, unapproved), s.mirrorFolders(ctx), s.moveGitIgnore(ctx),
	)
}

func (s *shadow) linkInstructions(ctx context.Context) error {
	names := []string{"CLAUDE.md", "AGENTS.md", "rules", "skills", "agents", "commands", "output-styles", "hooks"}
	// Where a link cannot be made, a copy's imports must lie beside it.
	for _, file := range s.project.Instructions {
		if name, err := filepath.Rel(s.project.Config, file.Path); err == nil && filepath.IsLocal(name) {
			names = append(names, name)
		}
	}
	for _, name := range names {
		if users, ours := s.both(name); disk.Reachable(users) && !disk.Reachable(ours) {
			if err := linkOrCopy(ctx, users, ours); err != nil {
				return err
			}
		}
	}
	return nil
}

// copyMemory copies the memory of every project, so that the client is the one to say which it reads.
func (s *shadow) copyMemory(ctx context.Context) error {
	projects, _ := os.ReadDir(filepath.Join(s.project.Config, "projects")) // there may be none
	for _, project := range projects {
		users, ours := s.both("projects", project.Name(), "memory")
		if err := copyTree(ctx, users, ours); err != nil {
			return err
		}
	}
	users, ours := s.both("agent-memory")
	return copyTree(ctx, users, ours)
}

// copyPlugins copies the plugins, since the client marks those that it uses, and points their registers at the copies.
func (s *shadow) copyPlugins(ctx context.Context) error {
	users, ours := s.both("plugins")
	if err := copyTree(ctx, users, ours); err != nil {
		return err
	}
	for _, name := range [...]string{"installed_plugins.json", "known_marketplaces.json"} {
		err := copyJSON(filepath.Join(users, name), filepath.Join(ours, name), func(top jsontree.Node) {
			for value := range top.Value.All() {
				if text, ok := value.Value.(hujson.Literal); ok && text.Kind() == '"' {
					value.Value = hujson.String(s.movePlugin(text.String()))
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// movePlugin gives the place of the copy, if the text is a path among the user's plugins, by whatever links.
func (s *shadow) movePlugin(text string) string {
	users, ours := s.both("plugins")
	users, _ = filepath.EvalSymlinks(users)
	resolved, _ := filepath.EvalSymlinks(text)
	if name, err := filepath.Rel(users, resolved); err == nil && filepath.IsAbs(text) && filepath.IsLocal(name) {
		return filepath.Join(ours, name)
	}
	return text
}

// copySettings keeps whatever makes the client reject the file, so that it says so.
func (s *shadow) copySettings(pinned variables) error {
	users, ours := s.both("settings.json")
	return copyJSON(users, ours, func(top jsontree.Node) {
		disarm(top, pinned)
		// A rule such as Read(/x) starts from the folder of its file, which has moved.
		anchor := "(/" + strings.TrimSuffix(rulePath(s.project.Config), "/") + "/"
		for _, list := range [...]string{"allow", "ask", "deny"} {
			for _, rule := range top.Get("permissions", list).Items() {
				tool, path, anchored := strings.Cut(rule.Text(), "(/")
				if anchored && (tool == "Read" || tool == "Edit") && !strings.HasPrefix(path, "/") {
					setText(rule, tool+anchor+path)
				}
			}
		}
	})
}

// rulePath spells a path as permission rules do, in which C:\Users is /c/Users.
func rulePath(path string) string {
	if drive, ok := strings.CutSuffix(filepath.VolumeName(path), ":"); ok {
		path = "/" + strings.ToLower(drive) + path[len("C:"):]
	}
	return filepath.ToSlash(path)
}

func (s *shadow) copyState(pinned variables) error {
	return copyJSON(s.project.StateFile(), s.path(configFolder, stateFile), func(top jsontree.Node) {
		disarm(top, pinned)
		drop(top, "primaryApiKey", "oauthAccount", "customApiKeyResponses")
		// The client would move these into the project's settings.local.json. The flags say the same.
		for _, project := range top.Get("projects").Members() {
			drop(project, "enabledMcpjsonServers", "disabledMcpjsonServers", "enableAllProjectMcpServers")
		}
	})
}

// disarm takes the user's addresses, tokens and key helper out of a copy.
func disarm(top jsontree.Node, pinned variables) {
	setText(top.Get("apiKeyHelper"), "")
	for name, value := range top.Get("env").Members() {
		if text, ok := pinned[name]; ok || slices.Contains(withheld, name) {
			setText(value, text)
		}
	}
}

func (s *shadow) writeFlags(pinned variables, unapproved []string) error {
	const century = 36_500
	type sandbox struct {
		Enabled bool `json:"enabled"`
	}
	flags, err := json.Marshal(struct {
		Env       variables `json:"env"`
		KeyHelper string    `json:"apiKeyHelper"`
		// In case the client ever looks for old transcripts outside the shadow.
		CleanupDays int `json:"cleanupPeriodDays"`
		// With -p the client starts a project's servers whether or not anyone has approved them.
		Disabled []string `json:"disabledMcpjsonServers,omitempty"`
		// The sandbox puts placeholders in the project. It has nothing to guard, once a skill's own commands are off too.
		Sandbox      sandbox `json:"sandbox"`
		NoSkillShell bool    `json:"disableSkillShellExecution"`
	}{Env: pinned, CleanupDays: century, Disabled: unapproved, NoSkillShell: true})
	return errors.Join(err, os.WriteFile(s.path(flagsFile), flags, 0o600))
}
