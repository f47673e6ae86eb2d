package mention

import (
	"slices"
	"strings"
	"testing"
)

func TestFileMentions(t *testing.T) {
	for _, c := range []struct {
		text, path string
		attachable bool
	}{
		{"See @a.txt, then", "a.txt", true},
		{"@d.txt.", "d.txt", true},
		{"@./h", "./h", true},
		{"@/home/dev/i.txt", "/home/dev/i.txt", true},
		{"@~/j.txt", "~/j.txt", true},
		{`@C:\code\a.cs`, `C:\code\a.cs`, true},
		{`@"my notes.txt"`, "my notes.txt", true},
		{"@notes.txt#L5-10", "notes.txt", true},
		{"@notes.txt#L5 and all of @notes.txt", "notes.txt", true},
		{"@src/ ?", "src/", true},
		{"@src/parser", "src/parser", true},
		{"@.gitignore", ".gitignore", true},
		{"@Makefile", "Makefile", true},
		{"@agent-notes.md", "agent-notes.md", true},
		{"@app/(shop)/[id]/page.tsx", "app/(shop)/[id]/page.tsx", true},
		{"と　@設計.mdを読んで", "設計.md", true},
		{"、@f.txt。", "f.txt", true},
		{"a stray ` and @a.go", "a.go", true},
		{"```\ncode\n```\r\n@a.go", "a.go", true},
		{"(@b.txt)", "b.txt", false},
		{"これ@g.txt", "g.txt", false},
		{"@k.txt:3", "k.txt", false},
		{"@a.go's tests", "a.go", false},
		{"@a.mdをREADMEに", "a.md", false},
		{`@third\ notes.txt`, "third notes.txt", false},
	} {
		want := []Mention{{Path: c.path, Attachable: c.attachable, PathLike: true}}
		if got := InPrompt(c.text); !slices.Equal(got, want) {
			t.Errorf("InPrompt(%q) = %+v, want %+v", c.text, got, want)
		}
	}
}

func TestLookAlikes(t *testing.T) {
	for why, text := range map[string]string{
		"an address":        "dev@example.md",
		"packages":          "@types/node @scope/pkg@1.2.3 lib@1.2 @types/node/index.d.ts",
		"people":            "@alice @john.doe @メモ",
		"agents":            `@agent-Explore @"reviewer (agent)"`,
		"decorators":        "@app.route('/x') @app.log(1) @pytest.fixture @dataclass",
		"domains":           "@example.com @example.com/a.html",
		"a bundler's alias": "@/components/Button.tsx",
		"a resource":        "@github:issue://12",
		"a span":            "`@c.txt` and ``a ` @d.txt``",
		"a fence":           "````\n```\n@a.txt\n````",
		"a diff":            "@@ -1 +1 @@ @a.txt\n+  see @b.txt",
		"a log":             "2027-01-02 10:00:00 loading @a.json\n    at run @b.js:3",
		"no name":           `@ @. @/ @"" @"open`,
	} {
		for _, m := range InPrompt(text) {
			if m.PathLike {
				t.Errorf("%s: %+v", why, m)
			}
		}
	}
}

func TestABareNameIsAttachableButNotClearlyAFile(t *testing.T) {
	if got, want := InPrompt("What is in @lib ?"), []Mention{{Path: "lib", Attachable: true}}; !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func FuzzMentions(f *testing.F) {
	f.Add("See @a.txt, (@b/[c].md) `@c` @\"d e.txt#L1\" 、@f.txtを\n```\n@g\\ h\n<!-- @i.md -->")
	f.Fuzz(func(t *testing.T, text string) {
		typed := func(path string) bool {
			return path != "" && (strings.Contains(text, path) || strings.Contains(text, `\ `))
		}
		for _, m := range InPrompt(text) {
			if !typed(m.Path) {
				t.Errorf("%q does not hold %+v", text, m)
			}
		}
		for _, i := range Imports(text) {
			if !typed(i.Path) || !strings.Contains(strings.Split(text, "\n")[i.Line-1], "@") {
				t.Errorf("%q does not hold %+v", text, i)
			}
		}
	})
}
