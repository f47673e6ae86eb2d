package detectors

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestAGovernedFileLiesOnAShelfOfItsScope(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	somePath := func(names ...string) string {
		parts := make([]string, 1+random.IntN(3))
		for i := range parts {
			parts[i] = names[random.IntN(len(names))]
		}
		return strings.Join(parts, "/")
	}
	governed := 0
	for range 20_000 {
		glob := somePath("", ".", "src", "a.js", "*", "**", "*.js", "s?c", "*.{js,go}", "{src/a.js,b.go}", `b\.go`, "*.[gj]*")
		s, file := scope{Dir: "/app", Globs: []string{glob}}, "/app/"+somePath("src", "a.js", "b.go", ".js")
		if !s.governs(file) {
			continue
		}
		if governed++; !slices.Contains(slices.Collect(shelvesOf(file)), s.shelves()[0]) {
			t.Fatalf("%q governs %s, which is not on %v", glob, file, s.shelves())
		}
	}
	if governed < 1000 {
		t.Errorf("only %d files were governed", governed)
	}
}
