package shell

import (
	"errors"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"hushlint/ingest/slashpath"
)

var project = Env{Dir: "/home/dev/app", Home: "/home/dev"}

type example struct{ name, command, want string }

// examples loads the commands in testdata, each of which ends in a "#=" line.
func examples(tb testing.TB) []example {
	tb.Helper()
	files, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(files) == 0 {
		tb.Fatalf("no examples found: %v", err)
	}
	var all []example
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		for _, f := range archive.Files {
			command, want, ok := strings.Cut(string(f.Data), "#=")
			if !ok {
				tb.Fatalf("%s: %q has no #= line", file, f.Name)
			}
			all = append(all, example{f.Name, command, strings.TrimSpace(want)})
		}
	}
	return all
}

func analyze(t *testing.T, command string, env Env) Effects {
	t.Helper()
	effects, err := NewAnalyzer().Analyze(command, env)
	if err != nil {
		t.Fatal(err)
	}
	return effects
}

// changedIn lists the changes under dir as the examples spell them.
func changedIn(dir string, effects Effects) string {
	var names []string
	for _, c := range effects.Changes {
		if c.Hidden {
			c.Path += "/**"
		}
		if name, ok := strings.CutPrefix(c.Path, dir+"/"); ok {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

func TestExamples(t *testing.T) {
	for _, e := range examples(t) {
		t.Run(e.name, func(t *testing.T) {
			if got := changedIn(project.Dir, analyze(t, e.command, project)); got != e.want {
				t.Errorf("%s\n got %s\nwant %s", e.command, got, e.want)
			}
		})
	}
}

func TestChangeDetails(t *testing.T) {
	const file = "/home/dev/app/a.txt"
	for command, want := range map[string]Change{
		"echo x > a.txt":                          {file, false, Write, Content, "echo", true, false, false, false},
		"echo x >> a.txt; ls":                     {file, false, Modify, Content, "echo", false, true, false, false},
		"pytest > a.txt":                          {file, false, Write, Output, "pytest", false, false, false, false},
		"make 2>&1 | tee a.txt":                   {file, false, Write, Output, "tee", false, false, false, false},
		"echo x | sudo tee a.txt":                 {file, false, Write, Content, "tee", true, false, false, false},
		"cd . && sed -i s/a/b/ a.txt":             {file, false, Modify, Content, "sed", true, false, false, false},
		"sed -i s/a/b/ a.txt | head":              {file, false, Modify, Content, "sed", false, false, false, false},
		"sed -i s/a/b/ a.txt; prettier -w a.txt":  {file, false, Modify, Content, "sed", false, false, false, false},
		"jq . a.txt > t && mv t a.txt":            {file, false, Write, Content, "jq", true, false, false, false},
		"grep -v x a.txt > t && mv t a.txt":       {file, false, Write, Content, "grep", true, false, false, false},
		"cp /tmp/b.txt a.txt":                     {file, false, Write, FileOp, "cp", true, false, false, false},
		"rm a.txt":                                {file, false, Remove, FileOp, "rm", true, false, false, false},
		"git restore a.txt":                       {file, false, Write, Git, "git", true, false, false, false},
		`python3.12 -c "open('a.txt', 'a')"`:      {file, false, Modify, Content, "python3", true, false, false, false},
		"go fmt ./...":                            {project.Dir, true, Modify, Formatter, "go", true, false, false, false},
		"find /srv -name '*.c' | xargs sed -i 1d": {"/srv", true, Modify, Content, "sed", true, false, false, false},
		`echo x > "$(mktemp)"`:                    {"/tmp", true, Write, Content, "echo", true, false, false, false},
	} {
		if got := analyze(t, command, project).Changes; !slices.Equal(got, []Change{want}) {
			t.Errorf("%s\n got %+v\nwant %+v", command, got, want)
		}
	}
}

func TestOtherEffects(t *testing.T) {
	for command, want := range map[string]Effects{
		"git status && ls -la | wc -l":          {},
		"cat a; head -n 3 /b; sed -n 1p a":      {Reads: []string{"/home/dev/app/a", "/b"}},
		"grep -rn -A 2 x src b.go *.md":         {Reads: []string{"/home/dev/app/b.go"}},
		"jq --arg k v .a ~/c.json; wc < /d":     {Reads: []string{"/home/dev/c.json", "/d"}},
		"make fmt":                              {Opaque: true},
		"npm install":                           {Opaque: true},
		`ruby -e 'File.write("a", "")'`:         {Opaque: true},
		"perl -ne print a":                      {Reads: []string{"/home/dev/app/a"}},
		"python3 tool.py":                       {Opaque: true},
		"python3 -c 'import mypackage'":         {Opaque: true},
		"python3 -c 'import json; print(1)'":    {},
		"echo 'unclosed":                        {Opaque: true},
		"f() { f; }; f":                         {Opaque: true},
		`git -C x commit -m "$(date)"`:          {Commits: true, Shapes: Substitution},
		"echo git commit; git commit --dry-run": {},
		"for i in 1; do echo 1 | node; done":    {Shapes: Loop | StdinCode},
		"cd /x && ls src/a.go":                  {Shapes: RelativeAfterCd},
		"cd /x && git status":                   {},
	} {
		if got := analyze(t, command, project); !reflect.DeepEqual(got, want) {
			t.Errorf("%s\n got %+v\nwant %+v", command, got, want)
		}
	}
	if got := (Substitution | Loop).String(); got != "substitution, loop" {
		t.Errorf("shapes read %q", got)
	}
}

func TestWindowsPaths(t *testing.T) {
	env := Env{Dir: "C:/Users/dev/app"}
	command := `touch a /c/Users/dev/app/b 'c:\Users\dev\app\c' C:\Users\dev\app\d ~/app/e ../../../../f; ls 2>nul`
	if got, want := changedIn("C:", analyze(t, command, env)), strings.ReplaceAll("@a, @b, @c, @d, @e, f", "@", "Users/dev/app/"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLimits(t *testing.T) {
	nest := func(open, closer string, n int) string {
		return strings.Repeat(open, n) + "ls" + strings.Repeat(closer, n)
	}
	for _, c := range []struct {
		name, command string
		want          error
	}{
		{"too large", strings.Repeat("x", maxBytes+1), ErrTooLarge},
		{"substitutions within the limit", nest(`"$( `, `)"`, 199), nil},
		{"substitutions past the limit", nest("$( ", ")", 210), ErrTooDeep},
		{"unclosed subshells", strings.Repeat("( ", 400_000), ErrTooDeep},
		{"blocks", nest("{ ", ";}", 200_000), ErrTooDeep},
		{"arithmetic", "echo $((" + nest("(", ")", 400_000) + "))", ErrTooDeep},
		{"defaults", nest("${a:-", "}", 100_000), ErrTooDeep},
		{"wrappers", strings.Repeat("env ", 210) + "ls", ErrTooDeep},
		{"eval of itself", `x='eval $x'; eval $x`, ErrTooDeep},
		{"a long chain is not deep", strings.Repeat("ls && ", 5000) + "ls", nil},
		{"a long pipeline is not deep", strings.Repeat("ls | ", 5000) + "ls", nil},
	} {
		if _, err := NewAnalyzer().Analyze(c.command, project); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, err, c.want)
		}
	}
}

// Without the budget, each of these would run for hours or exhaust memory.
func TestRunawayWorkIsOpaque(t *testing.T) {
	python := func(code string) string { return "python3 - <<'E'\n" + code + "\nE" }
	for name, command := range map[string]string{
		"braces":           "touch " + strings.Repeat("{a,b}", 30),
		"sequence":         "touch {1..999999999}",
		"loops":            strings.Repeat("for i in 1 2 3 4 5 6; do ", 20) + "ls" + strings.Repeat("; done", 20),
		"doubling":         "x=ab;" + strings.Repeat("x=$x$x;", 60),
		"doubling array":   "x=(a);" + strings.Repeat(`x=("${x[@]}" "${x[@]}");`, 60),
		"doubling file":    "echo a > f;" + strings.Repeat("cat f f >> f;", 60),
		"options by files": "cp -" + strings.Repeat("v", 400_000) + strings.Repeat(" a", 200_000),
		"dense pipeline":   strings.Repeat(":|", 500_000) + ":",
		"braces by quotes": "touch {1..999}" + strings.Repeat("''", 500_000),
		"awk redirects":    "awk '" + strings.Repeat("print>", 170_000) + "'",
		"python imports":   python("from os." + strings.Repeat("a", 400_000) + " import a" + strings.Repeat(",a", 300_000)),
		"python doubling":  python("x='ab'\n" + strings.Repeat("x=x+x\n", 60)),
		"python loops":     python("[0 " + strings.Repeat("for i in (1, 2, 3, 4, 5, 6) ", 20) + "]"),
		"python brackets":  python(strings.Repeat("[", 500_000)),
		"python long call": python("f" + strings.Repeat("()", 300_000)),
	} {
		if !analyze(t, command, project).Opaque {
			t.Errorf("%s: not opaque", name)
		}
	}
}

func TestLongHeredocIsFollowed(t *testing.T) {
	for _, line := range []string{"line\n", "total = add(total, price) // running sum;\n"} {
		command := "cat > a.txt <<'EOF'\n" + strings.Repeat(line, 1_000_000/len(line)) + "EOF"
		if effects := analyze(t, command, project); effects.Opaque || changedIn(project.Dir, effects) != "a.txt" {
			t.Errorf("lines of %q: got %+v", line, effects)
		}
	}
}

func FuzzAnalyze(f *testing.F) {
	for _, e := range examples(f) {
		f.Add(strings.TrimSpace(e.command))
	}
	reused := NewAnalyzer()
	f.Fuzz(func(t *testing.T, command string) {
		effects, _ := reused.Analyze(command, project)
		if fresh, _ := NewAnalyzer().Analyze(command, project); !reflect.DeepEqual(effects, fresh) {
			t.Errorf("a reused analyzer gives %+v, a new one %+v", effects, fresh)
		}
		paths := slices.Clone(effects.Reads)
		for _, c := range effects.Changes {
			paths = append(paths, c.Path)
		}
		for _, p := range paths {
			if !path.IsAbs(p) && !slashpath.HasDrive(p) || p != clean(p) || !isKnown(p) {
				t.Errorf("path %q is not absolute, clean and known", p)
			}
		}
	})
}

func BenchmarkAnalyze(b *testing.B) {
	for name, command := range map[string]string{
		"read":   "git log --oneline -5 && grep -rn 'func main' cmd 2>/dev/null | head -20",
		"commit": "git add -A && git commit -m \"$(cat <<'EOF'\nFix the parser\n\nIt dropped the last line.\nEOF\n)\"",
		"python": "python3 - <<'PY'\np = 'src/app.py'\ns = open(p).read()\nopen(p, 'w').write(s.replace('old', 'new'))\nPY",
	} {
		b.Run(name, func(b *testing.B) {
			a := NewAnalyzer()
			b.ReportAllocs()
			for b.Loop() {
				if _, err := a.Analyze(command, project); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
