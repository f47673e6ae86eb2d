package gate

import (
	"errors"
	"strings"
	"testing"

	"hushlint/detectors/config"
	"hushlint/ingest/shell"
)

func configOf(t *testing.T, toml string) *config.Config {
	t.Helper()
	config, err := config.Parse([]byte(toml), func(...string) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func inApp(text string) Call {
	return Call{Tool: "Bash", Text: text, Dir: "/home/dev/app", ProjectDir: "/home/dev/app", Home: "/home/dev"}
}

func TestEditsAreDeniedByName(t *testing.T) {
	for command, want := range map[Call]string{
		inApp("sed -i s/1/2/ app.py"):                                   "app.py",
		inApp("cat > src/a.go <<'EOF'\npackage a\nEOF"):                 "src/a.go",
		inApp("echo x >> ~/app/.gitignore && git commit -am x"):         ".gitignore",
		inApp("python3 - <<'EOF'\nopen('a.txt', 'w').write('x')\nEOF"):  "a.txt",
		inApp("sed s/1/2/ app.py > /tmp/new && mv /tmp/new app.py"):     "app.py",
		inApp("sed s/1/2/ app.py > app.py.tmp && mv app.py.tmp app.py"): "app.py",
		inApp("grep -rl x src | xargs sed -i s/x/y/"):                   "files that it does not name",
		inApp("sed -i s/1/2/ a b c d e f g"):                            "a, b, c and 4 more",

		{Tool: "Bash", Text: "sed -i s/1/2/ ../app.py", Dir: "/home/dev/app/src", ProjectDir: "/home/dev/app"}:           "app.py",
		{Tool: "Bash", Text: "sed -i s/1/2/ app.py", Dir: "/tmp/app", ProjectDir: "/tmp/app"}:                            "app.py",
		{Tool: "Bash", Text: "sed -i s/1/2/ app.py", Dir: `C:\code\app`, ProjectDir: `C:\code\app`}:                      "app.py",
		{Tool: "Bash", Text: "sed -i s/1/2/ /c/CODE/App/app.py", Dir: `c:\Code\app`, ProjectDir: `C:\code\app`}:          "app.py",
		{Tool: "Bash", Text: "sed -i s/1/2/ app.py", Dir: "/c/code/app", ProjectDir: `C:\code\app`}:                      "app.py",
		{Tool: "Bash", Text: "sed -i s/1/2/ /users/dev/App/app.py", Dir: "/Users/dev/app", ProjectDir: "/Users/dev/app"}: "app.py",
		{Tool: "Bash", Text: "sed -i s/1/2/ /tmp/app/app.py", Dir: "/private/tmp/app", ProjectDir: "/private/tmp/app"}:   "app.py",
		{Tool: "Bash", Text: "sed -i s/1/2/ app.py", Dir: "/private/tmp/app", ProjectDir: "/tmp/app"}:                    "app.py",
		inApp("git ls-files | xargs sed -i s/x/y/"):                                                                      "files that it does not name",
		inApp(`echo x > "src/$NAME.go"`): "files that it does not name",
	} {
		reason, err := Guard(command, config.Default())
		if err != nil || !strings.Contains(reason, "change "+want+" through Bash") || !strings.Contains(reason, "Edit tool") {
			t.Errorf("%q: %q, %v", command.Text, reason, err)
		}
	}
}

func TestOtherCommandsPass(t *testing.T) {
	config := configOf(t, "[[ignore]]\ndetector = 'rewind-gap'\nsubject = '/generated/'\nreason = 'rebuilt by make'")
	for why, command := range map[string]Call{
		"a read":                inApp("sed -n 1,5p app.py; grep -r 'sed -i' . 2>/dev/null"),
		"a commit":              inApp("git commit -m \"$(cat <<'EOF'\nUse sed -i > less\nEOF\n)\""),
		"git":                   inApp("git checkout -- app.py && git stash && git apply fix.patch"),
		"a build":               inApp("go build -o bin/app . && npm test > results.txt 2>&1"),
		"formatters":            inApp("gofmt -w . && npx prettier --write src"),
		"moving files":          inApp("mkdir -p a && mv b.go a/ && rm c.go"),
		"a temporary file":      inApp("cat > /tmp/try.py <<'EOF'\nprint(1)\nEOF"),
		"scratch in the tree":   inApp("echo x > tmp/note && echo y >> run.log"),
		"a file removed again":  inApp("echo 'print(1)' > try.py && python3 try.py; rm try.py"),
		"an ignored file":       inApp("echo x > generated/a.go"),
		"an image":              inApp(`python3 -c "open('logo.PNG', 'wb').write(b'x')"`),
		"workbooks":             inApp(`python3 -c "df.to_excel('a.xlsx'); df.to_excel(f'out/{n}.xlsx'); df.to_excel(name)"`),
		"a chart":               inApp(`python3 -c "plt.savefig('a.pdf')"`),
		"an unknown target":     inApp(`echo a=1 >> "$GITHUB_OUTPUT"; echo x | tee "$OUT/a.txt"; cd "$WORK" && echo x > a.txt`),
		"another case on Linux": inApp("echo x > /home/dev/App/a.txt"),
		"another tool":          inApp(""),
		"a syntax error":        inApp("echo 'open"),
		"a shell in /tmp":       {Tool: "Bash", Text: "echo x > a.txt", Dir: "/tmp/try", ProjectDir: "/home/dev/app"},
	} {
		if reason, err := Guard(command, config); reason != "" || err != nil {
			t.Errorf("%s: %q, %v", why, reason, err)
		}
	}
}

func TestACommandPastTheLimitsIsNotDenied(t *testing.T) {
	reason, err := Guard(inApp("echo "+strings.Repeat("x", 2<<20)+" > a.txt"), config.Default())
	if reason != "" || !errors.Is(err, shell.ErrTooLarge) {
		t.Errorf("got %q, %v", reason, err)
	}
}

func TestRulesThatBlock(t *testing.T) {
	config := configOf(t, `rule = [
		{name = "kubectl", match = '\bkubectl\b', message = "Use the MCP server.", block = true},
		{name = "frozen", path = "migrations/**", block = true},
		{name = "no-delete", tool = "mcp__db__delete_*", block = true},
		{name = "watched", match = "curl"},
	]`)
	tool := func(name, file string) Call { return Call{Tool: name, File: file, Dir: `C:\app`, ProjectDir: `C:\app`} }
	for call, want := range map[Call]string{
		inApp("ls && kubectl get pods"):                             `"kubectl". Nothing was run. Use the MCP server.`,
		inApp("git rm -r migrations"):                               `"frozen" by changing migrations`,
		inApp("cp a.sql migrations/2.sql"):                          `"frozen"`,
		tool("Write", `c:\APP\Migrations\1.sql`):                    `"frozen"`,
		tool("Edit", `C:\app\.claude\worktrees\a\migrations\1.sql`): `"frozen"`,
		tool("mcp__db__delete_row", ""):                             `"no-delete"`,
		tool("mcp__db__query", ""):                                  "",
		tool("Edit", `C:\app\main.go`):                              "",
		tool("Edit", `C:\lib\migrations\1.sql`):                     "",
		inApp("cat migrations/1.sql; curl example.com"):             "",
	} {
		if reason, err := Guard(call, config); err != nil || !strings.Contains(reason, want) || (reason == "") != (want == "") {
			t.Errorf("%+v: %q, %v", call, reason, err)
		}
	}
}
