package shell

import (
	"maps"
	"slices"
	"testing"
)

func footprintOf(command string) Footprint {
	return NewAnalyzer().Footprint(command, Env{Dir: "/app", Home: "/home/dev"})
}

func TestFootprintIsReadOnlyOnlyIfNothingCanChange(t *testing.T) {
	for command, want := range map[string]bool{
		"git status && grep -rn TODO . | head":  true,
		"cat a.txt 2>/dev/null; ls":             true,
		"rm -rf dist":                           false,
		"rm -rf node_modules":                   false,
		"chmod +x run.sh":                       false,
		"echo x > a.txt; rm a.txt":              false,
		"sed -i s/a/b/ a.go; git checkout a.go": false,
		"git commit -m x":                       false,
		"git checkout -b fix origin/main":       false,
		"make":                                  false,
		"if (":                                  false,
	} {
		if got := footprintOf(command).ReadOnly(); got != want {
			t.Errorf("%s: read-only is %v", command, got)
		}
	}
}

func TestFootprintReaches(t *testing.T) {
	for _, c := range []struct {
		command, file string
		want          bool
	}{
		{"./stamp.sh src/a.py", "src/a.py", true},
		{"./stamp.sh --out=src", "src/a.py", true},
		{"./stamp.sh src/*.py", "src/a.py", true},
		{"./stamp.sh src/*.py", "src/a.go", false},
		{"cd src && ../stamp.sh a.py", "src/a.py", true},
		{"cd src && ../stamp.sh a.py", "a.py", false},
		{"python3 gen.py", "gen.py", false},
		{"python3 gen.py a.py", "a.py", true},
		{"npm run test", "test/a.js", false},
		{"go test ./...", "a.go", false},
		{"go generate ./...", "a.go", true},
		{"php -r 'fix(\"src/a.py\");'", "src/a.py", true},
		{"./tool <<'EOF'\nload(\"a b.py\")\nEOF", "a b.py", true},
		{"rm -r old*", "older/deep/a.py", true},
		{"find . -name '*.py' -delete", "src/a.py", true},
		{"find . -name '*.py' -delete", "src/a.go", false},
		{"git stash", "src/a.go", true},
	} {
		f := footprintOf(c.command)
		if got := slices.ContainsFunc(slices.Concat(f.Writes, f.Names), func(t Target) bool { return t.Matches("/app/" + c.file) }); got != c.want {
			t.Errorf("%s: reaches %s is %v", c.command, c.file, got)
		}
	}
}

func TestFootprintKnowsWhatCanBeRunBackwards(t *testing.T) {
	type files = map[string]string
	for _, c := range []struct {
		command         string
		appended, moved files
	}{
		{"echo a >> n.md && echo b >> n.md", files{"/app/n.md": "a\nb\n"}, nil},
		{"grep -q a n.md || echo a >> n.md", nil, nil},
		{"date >> n.md", nil, nil},
		{"sed -i s/a/b/ n.md; echo a >> n.md", nil, nil},
		{"sed -i s/a/b/ *.md; echo a >> n.md", nil, nil},
		{"echo a >> n.md; ./fix n.md", nil, nil},
		{"mv a.py b.py", nil, files{"/app/a.py": "/app/b.py"}},
		{"mv a.py t.py; mv b.py a.py; mv t.py b.py", nil, nil},
		{"cp a.py b.py", nil, nil},
		{"mv a.py b.py && sed -i s/a/b/ b.py", nil, nil},
		{"sed -i s/a/b/ a.py && mv a.py b.py", nil, nil},
	} {
		if f := footprintOf(c.command); !maps.Equal(f.Appended, c.appended) || !maps.Equal(f.Moved, c.moved) {
			t.Errorf("%s: appended %q, moved %q", c.command, f.Appended, f.Moved)
		}
	}
}
