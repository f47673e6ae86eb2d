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

func inApp(text string) Command {
	return Command{Text: text, Dir: "/home/dev/app", ProjectDir: "/home/dev/app", Home: "/home/dev"}
}

func TestEditsAreDeniedByName(t *testing.T) {
	for command, want := range map[Command]string{
		inApp("sed -i s/1/2/ app.py"):                                   "app.py",
		inApp("cat > src/a.go <<'EOF'\npackage a\nEOF"):                 "src/a.go",
		inApp("echo x >> ~/app/.gitignore && git commit -am x"):         ".gitignore",
		inApp("python3 - <<'EOF'\nopen('a.txt', 'w').write('x')\nEOF"):  "a.txt",
		inApp("sed s/1/2/ app.py > /tmp/new && mv /tmp/new app.py"):     "app.py",
		inApp("sed s/1/2/ app.py > app.py.tmp && mv app.py.tmp app.py"): "app.py",
		inApp("grep -rl x src | xargs sed -i s/x/y/"):                   "files that it does not name",
		inApp("sed -i s/1/2/ a b c d e f g"):                            "a, b, c and 4 more",

		{Text: "sed -i s/1/2/ ../app.py", Dir: "/home/dev/app/src", ProjectDir: "/home/dev/app"}: "app.py",
		{Text: "sed -i s/1/2/ app.py", Dir: "/tmp/app", ProjectDir: "/tmp/app"}:                  "app.py",
		{Text: "sed -i s/1/2/ app.py", Dir: `C:\code\app`, ProjectDir: `C:\code\app`}:            "app.py",
	} {
		reason, err := Edit(command, config.Default())
		if err != nil || !strings.Contains(reason, "change "+want+" through Bash") || !strings.Contains(reason, "Edit tool") {
			t.Errorf("%q: %q, %v", command.Text, reason, err)
		}
	}
}

func TestOtherCommandsPass(t *testing.T) {
	config := configOf(t, "[[ignore]]\ndetector = 'rewind-gap'\nsubject = '/generated/'\nreason = 'rebuilt by make'")
	for why, command := range map[string]Command{
		"a read":               inApp("sed -n 1,5p app.py; grep -r 'sed -i' . 2>/dev/null"),
		"a commit":             inApp("git commit -m \"$(cat <<'EOF'\nUse sed -i > less\nEOF\n)\""),
		"git":                  inApp("git checkout -- app.py && git stash && git apply fix.patch"),
		"a build":              inApp("go build -o bin/app . && npm test > results.txt 2>&1"),
		"formatters":           inApp("gofmt -w . && npx prettier --write src"),
		"moving files":         inApp("mkdir -p a && mv b.go a/ && rm c.go"),
		"a temporary file":     inApp("cat > /tmp/try.py <<'EOF'\nprint(1)\nEOF"),
		"scratch in the tree":  inApp("echo x > tmp/note && echo y >> run.log"),
		"a file removed again": inApp("echo 'print(1)' > try.py && python3 try.py; rm try.py"),
		"an ignored file":      inApp("echo x > generated/a.go"),
		"another tool":         inApp(""),
		"a syntax error":       inApp("echo 'open"),
		"a shell in /tmp":      {Text: "echo x > a.txt", Dir: "/tmp/try", ProjectDir: "/home/dev/app"},
	} {
		if reason, err := Edit(command, config); reason != "" || err != nil {
			t.Errorf("%s: %q, %v", why, reason, err)
		}
	}
}

func TestACommandPastTheLimitsIsNotDenied(t *testing.T) {
	reason, err := Edit(inApp("echo "+strings.Repeat("x", 2<<20)+" > a.txt"), config.Default())
	if reason != "" || !errors.Is(err, shell.ErrTooLarge) {
		t.Errorf("got %q, %v", reason, err)
	}
}
