package script

import (
	"strings"
	"testing"
)

// trace is a Host that lists what it is told.
type trace struct {
	events []string
	spent  int
}

func (t *trace) note(words ...string)         { t.events = append(t.events, strings.Join(words, " ")) }
func (t *trace) Read(path string) string      { t.note("read", path); return Unknown }
func (t *trace) Write(path string)            { t.note("write", path) }
func (t *trace) Modify(path string)           { t.note("modify", path) }
func (t *trace) Remove(path string, _ bool)   { t.note("remove", path) }
func (t *trace) MakeDir(path string)          { t.note("mkdir", path) }
func (t *trace) Chdir(path string)            { t.note("cd", path) }
func (t *trace) Run(_ string, argv ...string) { t.note(argv...) }
func (t *trace) Opaque()                      { t.note("opaque") }
func (t *trace) Abs(path string) string       { return "/app/" + path }
func (t *trace) Getenv(string) (string, bool) { return "", false }
func (t *trace) TempName(string) string       { return "/tmp/x" }
func (t *trace) Spend(cost int) bool          { t.spent += cost; return t.spent < 1<<18 }

var programs = []struct {
	lang       Language
	code, want string
}{
	{Python, "import os\r\nos.chdir('a')\r\nos.mkdir('b')\r\nopen('c' 'd', 'w')\r\n", "cd a; mkdir b; write cd"},
	{Python, "import sys\nfor p in sys.argv[1:]:\n\topen(f'{p}.{1:#x}', mode='a')", "modify arg." + Unknown},
	{Python, "if 0: open('a', 'w')\nelif x: open('b', 'w')\nelse: open('c')", "write b; read c"},
	{Python, "class A:\n def f(self, p='a'): os.remove(p)\nA().f()", "opaque"},
	{Python, "import thing\nos.system('ls %s' % ('a',))", "opaque; sh -c ls a"},
	{Python, "d = {k: v for k, v in zip(['a'], 'b c'.split())}\nopen(d['a'], 'x')", "write b"},
	{Python, "[open(a + b, 'w') for a in ('a', 'b') if a != 'b' for b in ['1', '2']]", "write a1; write a2"},
	{Python, "from pathlib import Path\np = Path('a/b.c')\n(p.parent / p.stem).unlink()", "remove a/b"},
	{JavaScript, "if (0) fs.rm('a')\nelse if (x) { fs.rm('b') }\nelse\n fs.rm('c')\nfs\n.rm(/[/]'/.source)", "remove b; remove c; remove " + Unknown},
	{JavaScript, "import * as f from 'fs'; f.rmSync(`${a}/b`) /* f.rmSync('c') */", "remove " + Unknown + "/b"},
	{JavaScript, "const {rmSync: r} = fs; ['a.js'].map(n => r(n.replace('.js', '.ts')))", "remove a.ts"},
}

func TestFollow(t *testing.T) {
	for _, p := range programs {
		var host trace
		Follow(p.lang, p.code, []string{"-", "arg"}, &host)
		if got := strings.Join(host.events, "; "); got != p.want {
			t.Errorf("%s\n got %q\nwant %q", p.code, got, p.want)
		}
	}
}

// FuzzFollow looks for programs that make Follow panic or hang.
func FuzzFollow(f *testing.F) {
	for _, p := range programs {
		f.Add(uint8(p.lang), p.code)
	}
	f.Fuzz(func(_ *testing.T, lang uint8, code string) {
		Follow(Language(lang)%(JavaScript+1), code, nil, &trace{})
	})
}
