package script

import (
	"path"
	"slices"
	"strings"
)

// followedModules are the modules that either write no files or whose writers are known here.
// Importing any other runs code that is not seen.
const followedModules = " argparse ast base64 bisect calendar codecs collections colorsys configparser contextlib copy csv " +
	"dataclasses datetime decimal difflib enum fileinput fnmatch fractions functools glob gzip hashlib heapq hmac html inspect io " +
	"itertools json keyword logging math operator os pathlib platform plistlib pprint random re secrets shlex shutil socket statistics " +
	"string struct subprocess sys tempfile textwrap time tokenize toml tomli tomllib traceback typing unicodedata urllib uuid xml " +
	"yaml zoneinfo __future__ assert buffer child_process crypto fs path process readline url util "

// load returns what an import of the module gives.
func (in *interpreter) load(module string) value {
	module = strings.TrimSuffix(strings.TrimPrefix(module, "node:"), "/promises")
	if module == "fs-extra" {
		module = "fs"
	}
	if in.lang == JavaScript && strings.HasSuffix(module, ".json") {
		in.host.Read(module)
		return value{}
	}
	if root, _, _ := strings.Cut(module, "."); root == "" || !strings.Contains(followedModules, " "+root+" ") {
		in.host.Opaque()
	}
	return in.constant(module)
}

// constant returns the value of a name that the program does not define.
func (in *interpreter) constant(name string) value {
	switch name {
	case "True", "true":
		return boolOf(true)
	case "False", "false":
		return boolOf(false)
	case "None", "null", "undefined":
		return value{kind: noneValue}
	case "__name__":
		return stringOf("__main__")
	case "sys.argv", "ARGV":
		return stringsOf(in.argv)
	case "process.argv":
		return stringsOf(append([]string{"node"}, in.argv...))
	case "__file__", "__filename":
		return stringOf(in.scriptFile())
	case "__dirname":
		return stringOf(path.Dir(in.scriptFile()))
	case "sys.stdout", "sys.stderr", "sys.stdin", "process.stdout.fd", "process.stderr.fd", "os.devnull":
		return value{kind: streamValue}
	case "os.sep", "os.path.sep", "path.sep":
		return stringOf("/")
	}
	if strings.Contains(name, Unknown) || in.lang == Perl && strings.HasPrefix(name, "$") {
		return value{}
	}
	return library(name)
}

func (in *interpreter) scriptFile() string {
	if len(in.argv) == 0 {
		return in.host.Abs(Unknown)
	}
	return in.host.Abs(in.argv[0])
}

func (in *interpreter) callLibrary(name string, args arguments) value {
	name = strings.TrimSuffix(name, "Sync")
	for _, follow := range [...]func(*interpreter, string, arguments) (value, bool){
		(*interpreter).fileFunction, (*interpreter).processFunction, (*interpreter).pathFunction, (*interpreter).dataFunction,
	} {
		if v, ok := follow(in, name, args); ok {
			if strings.HasPrefix(name, "fs.") {
				in.callBack(args)
			}
			return v
		}
	}
	return in.anyMethod(name[strings.LastIndexByte(name, '.')+1:], args)
}

func (in *interpreter) processFunction(name string, args arguments) (value, bool) {
	first := args.at(0, "args")
	switch name {
	case "require", "import", "__import__":
		return in.load(first.String()), true
	case "os.chdir", "process.chdir", "Dir.chdir":
		in.host.Chdir(first.String())
	case "os.system", "os.popen", "subprocess.run", "subprocess.call", "subprocess.check_call", "subprocess.check_output",
		"subprocess.Popen", "subprocess.getoutput", "child_process.exec", "system":
		if first.kind == listValue {
			in.host.Run(args.option("cwd").text, texts(first.items)...)
		} else {
			in.host.Run(args.option("cwd").text, "sh", "-c", first.String())
		}
	case "child_process.execFile", "child_process.spawn":
		in.host.Run(args.option("cwd").text, append([]string{first.String()}, texts(args.at(1).elements())...)...)
	case "exec", "eval":
		in.host.Opaque()
	case "sys.exit", "process.exit", "exit", "quit":
		if in.doubt == 0 {
			in.jump = "return"
		}
	case "os.getenv":
		if v := in.environ(first.String()); v.isText() || len(args.positional) < 2 {
			return v, true
		}
		return args.at(1), true
	default:
		return value{}, false
	}
	return value{}, true
}

func (in *interpreter) pathFunction(name string, args arguments) (value, bool) {
	first := args.at(0).String()
	var text string
	switch name {
	case "pathlib.Path", "pathlib.PurePath", "pathlib.PosixPath", "Path":
		if len(args.positional) == 0 {
			return pathOf("."), true
		}
		return pathOf(joinPaths(args.positional...)), true
	case "pathlib.Path.cwd":
		return pathOf(in.host.Abs(".")), true
	case "pathlib.Path.home":
		return pathOf(in.expandUser("~")), true
	case "tempfile.TemporaryDirectory", "tempfile.NamedTemporaryFile":
		return value{kind: tempValue, text: in.host.TempName(args.option("dir").text)}, true
	case "tempfile.mkstemp":
		return listOf(numberOf(3), stringOf(in.host.TempName(args.option("dir").text))), true
	case "glob.glob", "glob.iglob", "fs.glob", "glob", "glob.sync", "Dir.glob":
		return listOf(stringOf(first)), true
	case "os.listdir", "fs.readdir":
		return listOf(stringOf(Unknown)), true
	case "os.walk":
		return listOf(listOf(stringOf(first+"/"+Unknown), value{}, value{})), true
	case "os.path.splitext":
		return listOf(stringOf(withoutExt(first)), stringOf(first[len(withoutExt(first)):])), true
	case "os.path.join":
		text = joinPaths(args.positional...)
	case "path.join", "File.join":
		text = strings.Join(texts(args.positional), "/")
	case "path.resolve", "os.path.abspath", "os.path.realpath":
		text = in.host.Abs(joinPaths(args.positional...))
	case "os.path.dirname", "path.dirname":
		text = path.Dir(first)
	case "os.path.basename", "path.basename":
		text = strings.TrimSuffix(path.Base(first), args.at(1).text)
	case "os.path.expanduser":
		text = in.expandUser(first)
	case "os.getcwd", "process.cwd":
		text = in.host.Abs(".")
	case "os.homedir":
		text = in.expandUser("~")
	case "tempfile.gettempdir", "os.tmpdir":
		text, _ = in.host.Getenv("TMPDIR")
	case "tempfile.mkdtemp", "tempfile.mktemp":
		text = in.host.TempName(args.option("dir").text)
	case "fs.mkdtemp":
		text = in.host.TempName(path.Dir(first))
	case "str", "String", "os.fspath", "os.path.normpath", "path.normalize", "textwrap.dedent":
		text = first
	default:
		return value{}, false
	}
	return stringOf(text), true
}

func (in *interpreter) expandUser(p string) string {
	if p == "~" || strings.HasPrefix(p, "~/") {
		home, _ := in.host.Getenv("HOME")
		return home + p[1:]
	}
	return p
}

func (in *interpreter) dataFunction(name string, args arguments) (value, bool) {
	first := args.at(0)
	switch name {
	case "list", "tuple", "set", "sorted", "reversed", "iter", "Array.from", "Set":
		if first.kind == noneValue {
			return listOf(), true
		}
		return value{kind: listValue, object: &object{items: slices.Clone(first.elements()), altered: !first.isExact()}}, true
	case "re.sub":
		return in.substitute(first, args.at(1), args.at(2), len(args.positional) == 3 && args.named.object == nil), true
	case "len":
		return first.length(), true
	case "dict":
		return args.named, true
	case "map":
		return in.mapOver(first, args.at(1)), true
	case "zip":
		return zip(first.elements(), args.at(1).elements()), true
	case "enumerate":
		start, _ := args.at(1, "start").integer()
		return zip(count(start, len(first.elements()), first.isExact()), first.elements()), true
	case "range":
		return numberRange(args), true
	case "Object.keys", "Object.values", "Object.entries":
		return dictMethod(first, strings.TrimPrefix(name, "Object."), args), true
	}
	return value{}, false
}

func count(from, n int, known bool) []value {
	numbers := make([]value, n)
	for i := range numbers {
		if known {
			numbers[i] = numberOf(from + i)
		}
	}
	return numbers
}

func numberRange(args arguments) value {
	const maxNumbers = 100
	bounds := append([]value{numberOf(0)}, args.positional...)
	if len(bounds) != 2 && len(bounds) != 3 {
		return value{}
	}
	from, hasFrom := bounds[len(bounds)-2].integer()
	to, hasTo := bounds[len(bounds)-1].integer()
	if !hasFrom || !hasTo || from < 0 || to < from || to-from > maxNumbers {
		return value{}
	}
	return listOf(count(from, to-from, true)...)
}
