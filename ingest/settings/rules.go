package settings

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"hushlint/ingest/disk"
	"hushlint/ingest/settings/jsontree"
)

// loadRules loads the rules in a folder that do not wait for a file to be read.
func (l instructionLoader) loadRules(dir string, from origin) {
	project := filepath.Dir(filepath.Dir(dir))
	for _, path := range filesUnder(dir) {
		switch ending := filepath.Ext(path); {
		case l.excluded(path):
		case notMarkdown.has(ending):
			l.fileFlaw(MisnamedInstructions, path, l.Short(strings.TrimSuffix(path, ending)+".md"))
		case ending != ".md":
		case !disk.IsFile(path):
			l.fileFlaw(DanglingLink, path, "")
		case !from.trusted && !l.approved && !within(project, path):
			l.fileFlaw(LinkLeavesProject, path, "")
		default:
			l.loadRule(path, from)
		}
	}
}

func (l instructionLoader) loadRule(path string, from origin) {
	data, _ := l.read(path)
	pg := parsePage(path, data)
	// "**" alone is no limit.
	if slices.ContainsFunc(listOf(pg.fields.Get("paths"), ","), func(pattern string) bool { return !names("** /** **/**").has(pattern) && pattern != "" }) {
		l.loadImports(path, loadedText(data), from) // these do not wait
		return
	}
	l.load(path, from)
	if pg.broken != 0 && strings.Contains(pg.text, "\npaths:") {
		l.flaw(Flaw{Position: topOf(path), Kind: pg.broken, Subject: l.Short(path), Want: `the rule loses its "paths" and loads at every start`})
	}
	for key, value := range pg.fields.Members() {
		// Cursor's alwaysApply asks for just what happens.
		if notPaths.has(key) && len(listOf(value, ",")) > 0 && !pg.fields.Get("alwaysApply").Is('t') && !pg.fields.Get("paths").Exists() {
			l.flaw(Flaw{Position: value.Position(), Kind: ScopeIgnored, Subject: l.Short(path), Want: key})
		}
	}
}

// excluded applies claudeMdExcludes, which cannot keep out managed instructions.
func (p *Project) excluded(path string) bool {
	_, managed := under(p.Managed, path)
	return !managed && slices.ContainsFunc(p.joined("claudeMdExcludes"), func(pattern jsontree.Node) bool {
		return matchesGlob(pattern.Text(), filepath.ToSlash(path)) || matchesGlob(pattern.Text(), filepath.ToSlash(disk.Resolve(path)))
	})
}

var extendedGlob = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[@?+*!]\([^()]*\)`) })

// matchesGlob also reads extended globs such as @(a|b) and !(a). One that may repeat is taken to occur once.
func matchesGlob(pattern, path string) bool {
	match := func(negated func(choices string) string) bool {
		return doublestar.MatchUnvalidated(extendedGlob().ReplaceAllStringFunc(pattern, func(group string) string {
			choices := strings.ReplaceAll(group[2:len(group)-1], "|", ",")
			switch group[0] {
			case '!':
				return negated(choices)
			case '?', '*':
				choices += ","
			}
			return "{" + choices + "}"
		}), path)
	}
	isRuledOut := strings.Contains(pattern, "!(") && match(func(choices string) string { return "{" + choices + "}" })
	return match(func(string) string { return "*" }) && !isRuledOut
}
