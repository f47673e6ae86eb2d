package settings

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hushlint/ingest/settings/jsontree"
)

// misfits returns the values in an object that the client rejects, in the order of the file. Their Kind is left to the caller.
func (s shape) misfits(object jsontree.Node) (flaws []Flaw) {
	for _, row := range s {
		for _, key := range row.keys.all() {
			key, required := strings.CutSuffix(key, "!")
			path := strings.Split(key, ".")
			parent, last := object.Get(path[:len(path)-1]...), path[len(path)-1]
			check := func(key string, value jsontree.Node) {
				if value.Exists() && !row.want.accepts(value) {
					flaws = append(flaws, Flaw{Position: value.Position(), Subject: key, Want: strconv.Quote(key) + " must be " + row.want.name})
				}
			}
			switch {
			case last == "*":
				for name, value := range parent.Members() {
					check(strings.TrimSuffix(key, "*")+name, value)
				}
			case required && parent.Is('{') && !parent.Get(last).Exists():
				flaws = append(flaws, Flaw{Position: parent.Position(), Subject: key, Want: strconv.Quote(key) + " is missing, and must be " + row.want.name})
			default:
				check(key, parent.Get(last))
			}
		}
	}
	slices.SortStableFunc(flaws, func(a, b Flaw) int { return cmp.Compare(a.Line, b.Line) })
	return flaws
}

// keysUnder lists the keys that an object may hold, where prefix is its own key and a dot, or nothing for the top.
func (s shape) keysUnder(prefix string) names {
	var keys strings.Builder
	for _, row := range s {
		for _, key := range row.keys.all() {
			if name, ok := strings.CutPrefix(strings.TrimSuffix(key, "!"), prefix); ok && !strings.Contains(name, ".") {
				keys.WriteString(name + " ")
			}
		}
	}
	return names(keys.String())
}

// misspeltKeys returns the keys of an object that the client does not know, and that were meant to be ones that it does.
func (s shape) misspeltKeys(object jsontree.Node, prefix string) (flaws []Flaw) {
	known := s.keysUnder(prefix)
	for name, value := range object.Members() {
		if meant := known.meantBy(name); meant != "" && !isNote(name) {
			flaws = append(flaws, Flaw{Position: value.Position(), Kind: MisspeltKey, Subject: prefix + name, Instead: prefix + meant})
		}
	}
	return flaws
}

// isNote reports whether a key is set aside on purpose, as "_hooks" or "// why" are.
func isNote(key string) bool { return strings.IndexAny(key, "_/#$") == 0 }
