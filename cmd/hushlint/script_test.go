package main

import (
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"hushlint/detectors/redact"
	"hushlint/reports/screen"
)

var update = flag.Bool("update", false, "rewrite expected output")

// programs are those that the tests find on PATH.
var programs = map[string]func(){"hushlint": main}

func TestMain(m *testing.M) {
	testscript.Main(m, programs)
}

// TestScripts runs the command as typed. In a script, $TESTDATA is the testdata folder.
func TestScripts(t *testing.T) {
	testdata, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join(testdata, "script"),
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "home")
			env.Setenv("HOME", home)
			env.Setenv("USERPROFILE", home)
			env.Setenv("XDG_CONFIG_HOME", filepath.Join(home, ".config"))
			env.Setenv("XDG_CACHE_HOME", filepath.Join(home, ".cache"))
			env.Setenv("LocalAppData", filepath.Join(home, ".cache"))
			env.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(home, ".claude"))
			env.Setenv("HUSHLINT_MANAGED_DIR", filepath.Join(env.WorkDir, "managed"))
			env.Setenv("TZ", "UTC")
			env.Setenv("SOURCE_DATE_EPOCH", os.Getenv("SOURCE_DATE_EPOCH"))
			env.Setenv("TESTDATA", testdata)
			env.Setenv("SONIC_USE_OPTDEC", os.Getenv("SONIC_USE_OPTDEC"))
			return os.MkdirAll(home, 0o700)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits":    scriptExits,
			"copytree": scriptCopyTree,
			"fits":     scriptFits,
			"session":  scriptSession,
			"age":      scriptAge,
			"gzip":     scriptGzip,
			"rewrite":  scriptRewrite,
			"notepad":  scriptNotepad,
		},
	})
}

// scriptExits is `exits CODE COMMAND...`: exec, for one exact exit code.
func scriptExits(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("%s, want %s", got, args[0])
	}
}

// scriptCopyTree is `copytree FROM TO`.
func scriptCopyTree(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

// scriptFits is `fits WIDTH`: no line of stdout is wider, but for paths and commands, which stay whole.
func scriptFits(ts *testscript.TestScript, _ bool, args []string) {
	width, err := strconv.Atoi(args[0])
	ts.Check(err)
	for line := range strings.SplitSeq(ts.ReadFile("stdout"), "\n") {
		whole := !strings.Contains(strings.TrimSpace(line), " ") || strings.Contains(line, " hushlint ")
		if screen.Width(redact.Text(line)) > width && !whole {
			ts.Fatalf("wider than %d columns: %s", width, line)
		}
	}
}
