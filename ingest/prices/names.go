package prices

import (
	"slices"
	"strings"
)

// Canonical strips what clouds and the client add to a model's name: a
// provider or region prefix, "[1m]", "-v1:0" and a date.
func Canonical(id string) string {
	start := strings.Index(id, "claude-")
	if start < 0 || start > 0 && id[start-1] != '.' && id[start-1] != '/' {
		return id
	}
	name := strings.TrimSuffix(id[start:], "[1m]")
	name, _, _ = strings.Cut(name, "@")
	if i := strings.LastIndex(name, "-v"); i >= 0 && consistsOf(name[i+2:], "0123456789:") {
		name = name[:i]
	}
	if i := strings.LastIndexByte(name, '-'); len(name[i+1:]) == len("20251001") && consistsOf(name[i+1:], "0123456789") {
		name = name[:i]
	}
	return strings.TrimSuffix(name, "-0") // claude-opus-4-0 is claude-opus-4
}

// Honours reports whether running on the model got satisfies a request for asked,
// which may be a family such as "haiku". Where it cannot tell, it says yes.
func Honours(asked, got string) bool {
	asked, got = strings.TrimSuffix(Canonical(asked), "[1m]"), Canonical(got)
	switch {
	case !strings.HasPrefix(got, "claude-"):
		return true // a gateway's own name
	case strings.HasPrefix(asked, "claude-"):
		return asked == got
	}
	isFamily := slices.ContainsFunc(builtIn, func(m Model) bool { return strings.HasPrefix(m.Name, "claude-"+asked+"-") })
	return !isFamily || strings.Contains(got, asked)
}

func consistsOf(s, characters string) bool { return s != "" && strings.Trim(s, characters) == "" }

// isRegional reports whether id is a Bedrock profile pinned to one region.
func isRegional(id string) bool {
	region, _, ok := strings.Cut(id[strings.LastIndexByte(id, '/')+1:], ".anthropic.")
	return ok && region != "global"
}
