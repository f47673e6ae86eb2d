package config

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2/unstable"

	"hushlint/ingest/slashpath"
)

// A Rule is something that a team does not want the model to do. The audit and the guard both judge calls by it.
type Rule struct {
	Name     string `toml:"name"`
	Tool     string `toml:"tool"`  // names joined by |, in which * stands for anything
	Match    string `toml:"match"` // a regular expression, on the command or URL
	Path     string `toml:"path"`  // a pattern, on the files that a call changes
	Project  string `toml:"project"`
	Message  string `toml:"message"`
	Severity string `toml:"severity"`
	Block    bool   `toml:"block"`

	// Tools are the patterns in Tool, or else all the tools that Match or Path can apply to.
	Tools []string `toml:"-"`
	Line  int      `toml:"-"`
	match *regexp.Regexp
}

var (
	toolsWithText = []string{"Bash", "PowerShell", "WebFetch"}
	toolsThatEdit = []string{"Bash", "Edit", "Write", "MultiEdit", "NotebookEdit"}
)

// An Act is what a call does, or is about to do. Its paths are absolute and slash-separated.
type Act struct {
	Project string // the folder that the session started in
	Text    string // the command or URL
	Changed []string
}

// Watches reports whether the rule is about a tool's calls in a project.
func (r *Rule) Watches(tool, project string) bool {
	return strings.Contains(project, r.Project) && slices.ContainsFunc(r.Tools, func(pattern string) bool {
		matched, _ := path.Match(pattern, tool) // the pattern has been checked
		return matched
	})
}

// BrokenBy judges a call that the rule watches. If the rule has a path, file is the first one that falls under it.
func (r *Rule) BrokenBy(act Act) (file string, broken bool) {
	if r.match != nil && !r.match.MatchString(act.Text) {
		return "", false
	}
	if r.Path == "" {
		return "", true
	}
	for _, changed := range act.Changed {
		if file, ok := slashpath.FromProject(act.Project, changed); ok && r.covers(file, slashpath.IgnoresCase(act.Project)) {
			return file, true
		}
	}
	return "", false
}

func (r *Rule) covers(file string, ignoreCase bool) bool {
	if ignoreCase {
		return slashpath.MatchesPattern(strings.ToLower(r.Path), strings.ToLower(file))
	}
	return slashpath.MatchesPattern(r.Path, file)
}

// prepare checks the rule. On an error it names the key at fault, if there is one.
func (r *Rule) prepare() (key string, err error) {
	switch {
	case strings.TrimSpace(r.Name) == "":
		return "name", errors.New("give it a name")
	case r.Tool == "" && r.Match == "" && r.Path == "":
		return "", errors.New("give it a tool, a match or a path")
	case !slices.Contains([]string{"", "info", "low", "medium", "high"}, r.Severity):
		return "severity", fmt.Errorf("severity %q is none of high, medium, low and info", r.Severity)
	case strings.HasPrefix(r.Path, "~") || strings.Contains(r.Path, "../") || strings.ContainsAny(r.Path, `\:`) || !doublestar.ValidatePattern(r.Path) || !slashpath.IsTame(r.Path):
		return "path", fmt.Errorf(`path %q is no pattern from the project's folder, such as "migrations/**"`, r.Path)
	}
	if r.Match != "" {
		if r.match, err = regexp.Compile(r.Match); err != nil {
			return "match", fmt.Errorf("match: %w", err)
		}
		if strings.Contains(r.Match, "\b") {
			return "match", errors.New(`match: between double quotes, \b is a backspace; write the pattern in single quotes`)
		}
	}
	return "tool", r.prepareTools()
}

func (r *Rule) prepareTools() error {
	possible := toolsWithText
	switch {
	case r.Match != "" && r.Path != "":
		possible = []string{"Bash"}
	case r.Path != "":
		possible = toolsThatEdit
	}
	if r.Tool == "" {
		r.Tools = possible
		return nil
	}
	for tool := range strings.SplitSeq(r.Tool, "|") {
		tool = strings.TrimSpace(tool)
		switch {
		case tool == "" || strings.ContainsFunc(tool, isNotInToolName):
			return fmt.Errorf(`tool %q is not like "Bash", "Edit|Write" or "mcp__github__*"`, r.Tool)
		case r.Match+r.Path != "" && !slices.Contains(possible, tool):
			return fmt.Errorf("such a rule could never fire for the tool %q; it can for %s", tool, strings.Join(possible, ", "))
		}
		r.Tools = append(r.Tools, tool)
	}
	return nil
}

func isNotInToolName(r rune) bool {
	return (r|0x20 < 'a' || r|0x20 > 'z') && !strings.ContainsRune("0123456789_-*", r)
}

func prepareRules(rules []Rule, text []byte) error {
	for i := range rules {
		rule := &rules[i]
		rule.Line = lineOfRule(text, i, "")
		key, err := rule.prepare()
		if err == nil && slices.ContainsFunc(rules[:i], func(r Rule) bool { return r.Name == rule.Name }) {
			key, err = "name", errors.New("an earlier rule has the same name")
		}
		if err != nil {
			return fmt.Errorf("line %d: %s: %w", lineOfRule(text, i, key), strings.TrimSuffix(fmt.Sprintf("rule %q", rule.Name), ` ""`), err)
		}
	}
	return nil
}

// lineOfRule is the line of a key in the rule of that index, or else the line where the rule begins.
func lineOfRule(text []byte, index int, key string) (line int) {
	var parser unstable.Parser
	parser.Reset(text)
	for inRule := false; parser.NextExpression(); {
		expression := parser.Expression()
		names := expression.Key()
		names.Next()
		name, at := string(names.Node().Data), parser.Shape(names.Node().Raw).Start.Line
		switch {
		case expression.Kind != unstable.KeyValue:
			if name == "rule" {
				index--
			}
			if inRule = name == "rule" && index == -1; inRule {
				line = at
			}
		case inRule && name == key, line == 0 && name == "rule": // the latter is a list written inline
			return at
		}
	}
	return line
}
