package script

import (
	"cmp"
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
		return none
	case "__name__":
		return stringOf("__main__")
	case "sys.argv":
		return stringsOf(in.argv)
	case "process.argv":
		return stringsOf(append([]string{"node"}, in.argv...))
	case "__file__":
		return stringOf(in.host.Abs(itemAt(stringsOf(in.argv).items, 0).String()))
	case "sys.stdout", "sys.stderr", "sys.stdin", "process.stdout.fd", "process.stderr.fd", "os.devnull":
		return openFile
	}
	switch {
	case name == "" || strings.Contains(name, Unknown):
		return value{}
	case isDigit(name[0]):
		return value{kind: numberValue, text: name}
	}
	return value{kind: libraryValue, text: name}
}

func (in *interpreter) callLibrary(name string, args arguments) value {
	name = strings.TrimSuffix(name, "Sync")
	if v, ok := in.pureFunction(name, args); ok {
		return v
	}
	switch file := args.at(0, "file"); name {
	case "open", "io.open", "codecs.open", "gzip.open", "tarfile.open", "zipfile.ZipFile", "fs.open":
		return in.open(file, args.at(1, "mode").text)
	case "fs.readFile":
		defer in.callBack(args)
		return stringOf(in.host.Read(file.String()))
	case "require", "import", "__import__":
		return in.load(file.String())
	}
	if in.fileFunction(name, args) || in.processFunction(name, args) {
		in.callBack(args)
		return value{}
	}
	return in.anyMethod(name[strings.LastIndexByte(name, '.')+1:], args)
}

// open follows opening a file, which a descriptor such as 1 or sys.stdout is not.
func (in *interpreter) open(file value, mode string) value {
	switch letters, _, _ := strings.Cut(mode, ":"); {
	case file.kind == numberValue || file == none:
	case strings.ContainsAny(letters, "wx"):
		in.host.Write(file.String())
	case strings.ContainsAny(letters, "a+"):
		in.host.Modify(file.String())
	default:
		in.host.Read(file.String())
	}
	return openFile
}

func (in *interpreter) fileFunction(name string, args arguments) (known bool) {
	file := args.at(0, "src")
	first, second := file.String(), args.at(1, "dst").String()
	switch name {
	case "fs.writeFile", "fs.createWriteStream", "Bun.write", "Deno.writeTextFile":
		in.open(file, cmp.Or(args.option("flag").text, args.option("flags").text, "w"))
	case "fs.appendFile":
		in.open(file, "a")
	case "fileinput.input", "fileinput.FileInput":
		if inPlace, _ := args.at(1, "inplace").truth(); inPlace {
			for _, file := range asList(args.at(0, "files")).elements() {
				in.host.Modify(file.String())
			}
		}
	case "os.remove", "os.unlink", "fs.unlink":
		in.host.Remove(first, false)
	case "shutil.rmtree", "fs.rm":
		in.host.Remove(first, true)
	case "os.rename", "os.replace", "fs.rename":
		in.host.Run("", "mv", "-T", "--", first, second)
	case "shutil.move":
		in.host.Run("", "mv", "--", first, second)
	case "shutil.copy", "shutil.copy2":
		in.host.Run("", "cp", "--", first, second)
	case "shutil.copyfile", "fs.copyFile":
		in.host.Run("", "cp", "-T", "--", first, second)
	case "shutil.copytree", "fs.cp":
		in.host.Run("", "cp", "-rT", "--", first, second)
	case "os.symlink", "fs.symlink", "urllib.request.urlretrieve", "nbformat.write":
		in.host.Write(second)
	case "os.mkdir", "os.makedirs", "fs.mkdir":
		in.host.MakeDir(first)
	default:
		return false
	}
	return true
}

func (in *interpreter) processFunction(name string, args arguments) (known bool) {
	switch first, dir := args.at(0, "args"), args.option("cwd").text; name {
	case "os.chdir", "process.chdir":
		in.host.Chdir(first.String())
	case "os.system", "os.popen", "subprocess.run", "subprocess.call", "subprocess.check_call", "subprocess.check_output",
		"subprocess.Popen", "child_process.exec":
		if first.kind == listValue {
			in.host.Run(dir, texts(first.items)...)
		} else {
			in.host.Run(dir, "sh", "-c", first.String())
		}
	case "exec", "eval", "child_process.execFile", "child_process.spawn":
		in.host.Opaque()
	case "sys.exit", "process.exit", "exit":
		in.leave("return")
	default:
		return false
	}
	return true
}

// pureFunction follows the functions that only work out a path or a collection.
func (in *interpreter) pureFunction(name string, args arguments) (value, bool) {
	switch first := args.at(0, ""); name {
	case "pathlib.Path", "Path":
		return pathOf(joinPaths(args.positional...)), true
	case "pathlib.Path.cwd":
		return pathOf(in.host.Abs(".")), true
	case "pathlib.Path.home":
		return pathOf(in.expandUser("~")), true
	case "os.path.join":
		return stringOf(joinPaths(args.positional...)), true
	case "path.join":
		return stringOf(strings.Join(texts(args.positional), "/")), true
	case "os.getcwd", "process.cwd", "path.resolve", "os.path.abspath", "os.path.realpath":
		return stringOf(in.host.Abs(joinPaths(args.positional...))), true
	case "os.path.dirname", "path.dirname":
		return stringOf(path.Dir(first.String())), true
	case "os.path.basename":
		return stringOf(path.Base(first.String())), true
	case "os.path.expanduser":
		return stringOf(in.expandUser(first.String())), true
	case "str", "os.path.normpath":
		return stringOf(first.String()), true
	case "os.getenv", "os.environ.get":
		return in.getenv(first.String(), itemAt(args.positional, 1)), true
	case "tempfile.gettempdir", "os.tmpdir":
		return in.getenv("TMPDIR", value{}), true
	case "tempfile.mkdtemp", "tempfile.mktemp", "tempfile.TemporaryDirectory", "tempfile.NamedTemporaryFile":
		return stringOf(in.host.TempName(args.option("dir").text)), true
	case "tempfile.mkstemp":
		return listOf(openFile, stringOf(in.host.TempName(args.option("dir").text))), true
	case "fs.mkdtemp":
		return stringOf(in.host.TempName(path.Dir(first.String()))), true
	case "io.BytesIO", "io.StringIO":
		return openFile, true
	case "glob.glob", "glob.iglob":
		return listOf(stringOf(first.String())), true
	case "os.walk":
		return listOf(listOf(stringOf(first.String() + "/" + Unknown))), true
	case "list", "tuple", "set", "sorted", "reversed":
		if first == none {
			return listOf(), true
		}
		return listOf(slices.Clone(first.elements())...), true
	case "dict":
		return args.named, true
	case "map":
		return in.mapOver(first, args.at(1, "")), true
	case "zip":
		return zip(first.elements(), args.at(1, "").elements()), true
	case "enumerate":
		return zip(nil, first.elements()), true
	case "Object.keys", "Object.values", "Object.entries":
		return in.method(first, strings.TrimPrefix(name, "Object."), arguments{}), true
	}
	return value{}, false
}

func (in *interpreter) getenv(name string, fallback value) value {
	if text, ok := in.host.Getenv(name); ok {
		return stringOf(text)
	}
	return fallback
}

func (in *interpreter) expandUser(p string) string {
	if p == "~" || strings.HasPrefix(p, "~/") {
		return in.getenv("HOME", value{}).String() + p[1:]
	}
	return p
}
