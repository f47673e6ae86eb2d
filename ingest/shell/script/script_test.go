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
	{Python, "import sys\nfor p in sys.argv[1:]:\n\topen(f'{p}.{1:02d}', mode='a')", "modify arg.01"},
	{Python, "if 0: open('a', 'w')\nelif x: open('b', 'w')\nelse: open('c')", "write b; read c"},
	{Python, "class A:\n def f(self, p='a'): os.remove(p)\nA().f()", "remove a"},
	{Python, "import thing\nos.system('ls %s' % ('a',))", "opaque; sh -c ls a"},
	{Python, "d = {k: v for k, v in zip(['a'], 'b c'.split())}\nopen(d['a'], 'x')", "write b"},
	{JavaScript, "import * as f from 'fs'; f.rmSync(`${a}/b`) /* f.rmSync('c') */", "remove " + Unknown + "/b"},
	{JavaScript, "const {rmSync: r} = fs; ['a.js'].map(n => r(n.replace(/js$/, 'ts')))", "remove a.ts"},
	{Ruby, `File.write("a", File.read("b")) # File.delete("c")`, "read b; write a"},
	{Perl, `my $p = "a"; open F, ">$p.txt" or die; s/unlink "b"/x/`, "write a.txt"},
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
		Follow(Language(lang)%(Perl+1), code, nil, &trace{})
	})
}
