package settings

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"hushlint/ingest/disk"
	"hushlint/ingest/settings/jsontree"
	"hushlint/ingest/wire"
)

// A rule is a permission rule, as in "Bash(git *)": a tool, and what its call must match.
type rule struct{ tool, pattern string }

var joinedRules = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\)|^[A-Z]\w+)\s*(\|\|?|&&|,| or | OR )\s*[A-Z]\w+(\(|$|\|)`)
})

// parseRule reads a rule. If it can never match, it returns a flaw with a Kind.
func parseRule(text string) (rule, Flaw) {
	tool, rest, hasPattern := strings.Cut(text, "(")
	pattern, closed := strings.CutSuffix(rest, ")")
	r := rule{tool, pattern}
	malformed := func(want, instead string) (rule, Flaw) {
		return r, Flaw{Kind: MalformedRule, Text: text, Want: want, Instead: instead}
	}
	_, _, isMCP := wire.SplitMCP(tool)
	switch meant := tools.meantBy(tool); {
	case joinedRules().MatchString(text):
		return r, Flaw{Kind: JoinedRules, Text: text}
	case text != strings.TrimSpace(text):
		return malformed("has a space at one end", strings.TrimSpace(text))
	case hasPattern && !closed && !strings.Contains(rest, ")"):
		return malformed("has no closing bracket", text+")")
	case hasPattern && !closed:
		return malformed("goes on after its closing bracket", "")
	case meant != "":
		return r, Flaw{Kind: MisspeltTool, Text: text, Instead: meant + text[len(tool):]}
	case isMCP && hasPattern:
		return malformed("has a pattern, which a rule for an MCP tool cannot take", "")
	case !isMCP && !namesTool(tool):
		return malformed("does not begin with the name of a tool, as Bash(rm *) and Read(.env) do", "")
	case hasPattern && (pattern == "" || pattern == ":*"):
		return malformed("has an empty pattern", tool)
	}
	return r, r.patternFlaw(text)
}

// namesTool goes by the form alone, since a later client may have more tools. "*" stands for any letters.
func namesTool(name string) bool {
	isWord := strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz0123456789_-*") == ""
	return isWord && name != "" && (name == "*" || name[0] >= 'A' && name[0] <= 'Z' || strings.Contains(name, "_"))
}

// patternFlaw knows the forms that single tools demand.
func (r rule) patternFlaw(text string) Flaw {
	f := Flaw{Kind: MalformedRule, Text: text}
	before, after, isPrefix := strings.Cut(r.pattern, ":*")
	switch {
	case r.pattern == "" || r.pattern == "*":
		return Flaw{}
	case r.tool == "WebFetch" && !strings.Contains(strings.ReplaceAll(r.pattern, "://", ""), ":"):
		host, _, _ := strings.Cut(r.pattern[strings.LastIndex("//"+r.pattern, "//"):], "/")
		f.Want, f.Instead = `must name its host after "domain:"`, "WebFetch(domain:"+host+")"
	case r.tool == "Bash" && isPrefix && after != "":
		f.Want, f.Instead = `has ":*" before its end, where it is no wildcard`, "Bash("+before+" *"+after+")"
	case r.tool == "Bash" && r.pattern[0] == '^':
		f.Want = `is a regular expression, where "*" is the only wildcard`
	case r.tool == "Bash" && needArguments.has(r.pattern):
		f.Want, f.Instead = "matches the command only when it has no arguments", "Bash("+r.pattern+" *)"
	case r.tool == "Bash" && listsAlternatives(r.pattern):
		f.Kind = JoinedRules
	case r.tool != "Read" && r.tool != "Edit":
		return Flaw{}
	case isPrefix:
		f.Want = `has ":*", which only a Bash rule takes`
	case strings.Trim(r.pattern, `"'`) != r.pattern:
		f.Want, f.Instead = "has quotes, which count as part of the path", r.tool+"("+strings.Trim(r.pattern, `"'`)+")"
	case strings.HasPrefix(r.pattern, "$"):
		f.Want = "has a variable, which nothing fills in"
		if variable, rest, _ := strings.Cut(r.pattern, "/"); strings.Trim(variable, "${}") == "HOME" {
			f.Instead = r.tool + "(~/" + rest + ")"
		}
	case strings.Contains(r.pattern, ", "):
		f.Kind = JoinedRules
	default:
		return Flaw{}
	}
	return f
}

// needArguments are programs that people deny, and that do nothing when run bare.
const needArguments names = "rm rmdir mv cp dd chmod chown sudo curl wget ssh scp rsync kill pkill git docker kubectl terraform"

// listsAlternatives tells "rm *|mv *", where the bar is meant as "or", from a pipe such as "curl * | sh".
func listsAlternatives(pattern string) bool {
	parts := strings.Split(pattern, "|")
	return len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool {
		program, isWhole := strings.CutSuffix(strings.Replace(part, ":*", " *", 1), " *")
		program, _, _ = strings.Cut(program, " ")
		return !isWhole || !needArguments.has(program)
	})
}

// judgePermissions looks at the rules that hold the model back. An allow rule that never matches only brings a prompt.
func (p *Project) judgePermissions() {
	inForce := map[string]bool{}
	for _, item := range slices.Concat(p.joined("permissions", "deny"), p.joined("permissions", "ask")) {
		inForce[item.Text()] = true
	}
	managedOnly := p.managedOption("allowManagedPermissionRulesOnly")
	for _, file := range p.accepted {
		items := slices.Concat(file.Get("permissions", "deny").Items(), file.Get("permissions", "ask").Items())
		if managedOnly.On() && file.scope != ManagedScope && len(items) > 0 {
			p.flaw(Flaw{Position: managedOnly.Position, Kind: RulesOff, Subject: p.Short(file.Position().File)})
			continue
		}
		for _, item := range items {
			if f := p.ruleFlaw(item, file.scope); f.Kind != 0 && !isCovered(f, inForce) {
				f.Position, f.Subject = item.Position(), item.Text()
				p.flaw(f)
			}
		}
	}
}

// isCovered reports whether another rule does what this one was meant to. A rule against reading a file stops writes too.
func isCovered(f Flaw, inForce map[string]bool) bool {
	path, isEdit := strings.CutPrefix(f.Instead, "Edit")
	return f.Instead != "" && (inForce[f.Instead] || inForce[strings.Replace(f.Instead, " *)", ":*)", 1)]) || isEdit && (inForce["Read"+path] || inForce["Edit"])
}

func (p *Project) ruleFlaw(item jsontree.Node, scope Scope) Flaw {
	text := item.Text()
	if !item.Is('"') {
		return Flaw{Kind: MalformedRule, Text: text, Want: "is not a string"}
	}
	r, flaw := parseRule(text)
	switch covering := pathRuleTools[r.tool]; {
	case isNote(text) && strings.Contains(text, " "): // JSON has no comments, so people write them as entries
		return Flaw{}
	case flaw.Kind != 0 || r.pattern == "" || r.pattern == "*":
		return flaw
	case covering != "":
		return Flaw{Kind: WrongFileTool, Text: text, Instead: covering + "(" + r.pattern + ")"}
	case (r.tool == "Read" || r.tool == "Edit") && p.meansWholeDisk(r.pattern, scope):
		return Flaw{Kind: OneSlash, Text: text, Instead: r.tool + "(/" + r.pattern + ")"}
	}
	return Flaw{}
}

// meansWholeDisk reports whether a path with one leading slash, which starts from the settings' own project, was meant to start from the disk's root.
func (p *Project) meansWholeDisk(pattern string, scope Scope) bool {
	rest, ok := strings.CutPrefix(pattern, "/")
	first, _, _ := strings.Cut(rest, "/")
	base := p.Dir
	if !scope.ofProject() {
		base = p.Config
	}
	// Not tmp, bin or lib, which a project may have or come to have.
	const systemFolders names = "home Users root etc var opt usr mnt srv private Volumes Library System proc sys dev boot"
	isSystem := systemFolders.has(first) || nativePath(pattern) != pattern
	return strings.HasPrefix(pattern, filepath.ToSlash(p.Home)+"/") || ok && isSystem && !disk.IsFolder(filepath.Join(base, first))
}
