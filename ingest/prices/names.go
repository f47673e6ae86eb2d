package prices

import (
	"slices"
	"strings"
)

// Canonical undoes what clouds, gateways and the client do to a model's name: a provider or region prefix, capitals,
// dots, "[1m]", "-v1:0", "-latest", "-thinking", a date, and the order of family and version.
func Canonical(id string) string {
	name := strings.ToLower(id)
	start := strings.Index(name, "claude-")
	if start < 0 || start > 0 && !consistsOf(name[start-1:start], "./:") {
		return id
	}
	name, _, _ = strings.Cut(strings.ReplaceAll(name[start:], ".", "-"), "@")
	for _, suffix := range [...]string{"[1m]", ":thinking", "-thinking", "-latest"} {
		name = strings.TrimSuffix(name, suffix)
	}
	if i := strings.LastIndex(name, "-v"); i >= 0 && consistsOf(name[i+2:], digits+":") {
		name = name[:i]
	}
	if i := strings.LastIndexByte(name, '-'); len(name[i+1:]) == len("20251001") && consistsOf(name[i+1:], digits) {
		name = name[:i]
	}
	return strings.TrimSuffix(inUsualOrder(name), "-0") // claude-opus-4-0 is claude-opus-4
}

const digits = "0123456789"

// inUsualOrder puts the version before the family up to Claude 3, and after it from then on.
func inUsualOrder(name string) string {
	rest := strings.TrimPrefix(name, "claude-")
	family := strings.Trim(rest, digits+"-")
	before, after, _ := strings.Cut(rest, family)
	switch {
	case family == "" || strings.Contains(family, "-"):
	case before == "" && (after == "-3" || strings.HasPrefix(after, "-3-")):
		return "claude" + after + "-" + family
	case after == "" && before != "" && !strings.HasPrefix(before, "3-"):
		return "claude-" + family + "-" + strings.TrimSuffix(before, "-")
	}
	return name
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
