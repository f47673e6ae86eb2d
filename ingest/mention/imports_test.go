package mention

import (
	"slices"
	"testing"
)

func TestImportsHaveTheirLines(t *testing.T) {
	const markdown = "\ufeff@AGENTS.md\r\n" +
		"See @docs/a.md#style and **@~/b.md**, ask @alice or dev@example.com.\n" +
		"`@span.md` <!-- @comment.md\n@still.md --> @after.md\n" +
		"~~~\n@fenced.md\n~~~\n" +
		"- @../my\\ notes.md\n\n    @in-list.md\n"
	want := []Import{
		{"AGENTS.md", 1, true, NoFault},
		{"docs/a.md", 2, true, NoFault},
		{"~/b.md", 2, true, NoFault},
		{"after.md", 4, true, NoFault},
		{"../my notes.md", 8, true, NoFault},
		{"in-list.md", 10, true, NoFault},
	}
	if got := Imports(markdown); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := ImportCandidates(markdown); !slices.Contains(got, Import{"alice", 2, false, NoFault}) {
		t.Errorf("candidates lack the bare name: %v", got)
	}
}

// Client 2.1.358 was given each of these, and loaded exactly those that have no fault.
func TestImportsAgreeWithTheClient(t *testing.T) {
	for fault, forms := range map[ImportFault][]string{
		NoFault: {
			"@a.md, and", "@a.md)", "@a.md: x", "@a.md#top", "[@a.md](x)", "*@a.md*", "_@a.md_", "`x`@a.md", "# @a.md", "> @a.md", "@a.md;",
			"@a.md!", "@a.md?", "あ\u3000@a.md", "**b**@a.md", "- [ ] @a.md", "<b>@a.md</b>", "@a.md...", "(see @a.md).", "@a.md]", "@a.md}",
			"- a `see @a.md now` b", "- **@a.md**", "@A.MD", "@.gitignore", "@.env", "@Makefile", "@d/規約.md", "@./規約.md", "@_a.md", "@a_b_c.md",
			"@.eslintrc.json", "@a+b.md", `@s\ p.md`,
		},
		InHTML:        {"<div>\n@a.md\n</div>", "<rules>\n@a.md\n</rules>"},
		Glued:         {"| a | b |\n|-|-|\n|@a.md|x|", `"@a.md"`, "x:@a.md", "- (@a.md)", "[@a.md]", "規約は@a.md を参照"},
		BadStart:      {"@規約.md", "@école.md", "@[id].md"},
		RunsOn:        {"@a.md。", "@a.mdを参照", "@a.md's", `x @a.md"`, "@a.md、", "@a.md>", "@a.md*", "@d/__init__.py"},
		BadFileEnding: {"@a.mdx", "@a.mdc", "@a.jsonc", "@go.mod", "@a.tf", "@a.markdown", "@a.tsv", "@a.png", "@.env.example"},
	} {
		for _, form := range forms {
			if got := ImportCandidates(form); len(got) != 1 || got[0].Fault != fault {
				t.Errorf("%q: got %v, want fault %d", form, got, fault)
			}
		}
	}
	for _, form := range []string{"x <!-- @a.md -->", `\@a.md`, "    @a.md", "a*@a.md", "- `@a.md`", "![@a.md](x)", "[a](@a.md)", "`see @a.md now`"} {
		if got := ImportCandidates(form); got != nil {
			t.Errorf("%q is no import, but gave %v", form, got)
		}
	}
}
