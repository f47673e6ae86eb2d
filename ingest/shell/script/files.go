package script

import "strings"

func (in *interpreter) fileFunction(name string, args arguments) (value, bool) {
	file := args.at(0, "file", "path", "src", "files")
	first, second := file.String(), args.at(1, "dst").String()
	switch name {
	case "open", "io.open", "codecs.open", "gzip.open", "bz2.open", "lzma.open", "tarfile.open", "zipfile.ZipFile",
		"fs.open", "File.open", "File.new":
		if in.lang == Perl {
			in.perlOpen(args)
			break
		}
		return in.open(file, args.at(1, "mode")), true
	case "os.open":
		if args.at(1, "flags").text != "os.O_RDONLY" {
			return in.open(file, stringOf("a")), true
		}
	case "fs.readFile", "File.read", "File.readlines", "Deno.readTextFile":
		return stringOf(in.host.Read(first)), true
	case "fs.writeFile", "fs.createWriteStream", "fs.outputFile", "fs.writeJson", "fs.truncate", "os.truncate",
		"Bun.write", "Deno.writeTextFile", "Deno.writeFile", "File.write", "File.binwrite", "IO.write":
		if strings.HasPrefix(args.option("flag").text+args.option("flags").text, "a") {
			in.open(file, stringOf("a"))
		} else {
			in.open(file, stringOf("w"))
		}
	case "fs.appendFile":
		in.open(file, stringOf("a"))
	case "fileinput.input", "fileinput.FileInput":
		in.fileInput(file, args)
	case "os.remove", "os.unlink", "fs.unlink", "File.delete", "FileUtils.rm", "FileUtils.rm_f", "unlink":
		in.host.Remove(first, false)
	case "shutil.rmtree", "fs.rm", "fs.remove", "Deno.remove", "FileUtils.rm_rf":
		in.host.Remove(first, true)
	case "os.rename", "os.replace", "os.renames", "fs.rename", "File.rename", "rename":
		in.host.Run("", "mv", "-T", "--", first, second)
	case "shutil.move", "fs.move", "FileUtils.mv", "move":
		in.host.Run("", "mv", "--", first, second)
	case "shutil.copy", "shutil.copy2", "FileUtils.cp", "copy":
		in.host.Run("", "cp", "--", first, second)
	case "shutil.copyfile", "fs.copyFile":
		in.host.Run("", "cp", "-T", "--", first, second)
	case "shutil.copytree", "fs.cp", "fs.copy", "FileUtils.cp_r":
		in.host.Run("", "cp", "-rT", "--", first, second)
	case "os.symlink", "os.link", "fs.symlink", "urllib.request.urlretrieve", "nbformat.write":
		in.host.Write(second)
	case "os.mkdir", "os.makedirs", "fs.mkdir", "FileUtils.mkdir_p":
		in.host.MakeDir(first)
	case "xml.etree.ElementTree.parse", "xml.etree.ElementTree.ElementTree", "lxml.etree.parse":
		return value{kind: treeValue}, true
	case "io.BytesIO", "io.StringIO":
		return value{kind: streamValue}, true
	case "logging.basicConfig", "logging.FileHandler":
		in.open(args.at(0, "filename"), stringOf("a"))
	case "unittest.mock.patch", "mock.patch":
		in.mocked = in.mocked || first == "builtins.open"
	default:
		return value{}, false
	}
	return value{}, true
}

// open follows opening a file, which a number such as 1 or a stream such as sys.stdout is not.
func (in *interpreter) open(file, mode value) (handle value) {
	if in.mocked || file.kind == numberValue || file.kind == noneValue || file.kind == streamValue {
		return value{}
	}
	switch letters, _, _ := strings.Cut(mode.text, ":"); {
	case mode.kind != stringValue && mode.kind != eitherValue:
		in.host.Read(file.String())
	case strings.ContainsAny(letters, "wx"):
		in.host.Write(file.String())
	case strings.Contains(letters, "+") && strings.Contains(letters, "r") && in.lang == Python:
		return value{kind: handleValue, text: file.String()}
	case strings.ContainsAny(letters, "a+"):
		in.host.Modify(file.String())
	default:
		in.host.Read(file.String())
	}
	return value{kind: streamValue}
}

// writeThrough counts a file opened for update as changed once it is handed to a writer such as json.dump.
func (in *interpreter) writeThrough(function string, args arguments) {
	for _, arg := range [...]value{args.at(1, "fp", "stream"), args.at(-1, "file"), args.at(0)} {
		if arg.kind == handleValue && (function == "print" || strings.Contains(function, "dump") || strings.Contains(strings.ToLower(function), "write")) {
			in.host.Modify(arg.text)
		}
	}
}

// perlOpen follows both open(F, ">", $path) and open(F, ">$path").
func (in *interpreter) perlOpen(args arguments) {
	mode := args.at(1).String()
	file := stringOf(strings.TrimLeft(mode, "+<> "))
	if len(args.positional) > 2 {
		file = args.at(2)
	}
	switch {
	case strings.HasPrefix(mode, ">>") || strings.HasPrefix(mode, "+<"):
		in.open(file, stringOf("a"))
	case strings.HasPrefix(mode, ">"):
		in.open(file, stringOf("w"))
	}
}

func (in *interpreter) fileInput(files value, args arguments) {
	if inPlace, _ := args.at(1, "inplace").truth(); !inPlace {
		return
	}
	if files.kind == noneValue {
		files = stringsOf(in.argv[min(1, len(in.argv)):])
	} else if files.kind != listValue {
		files = listOf(files)
	}
	for _, file := range files.elements() {
		if backup := args.at(2, "backup"); backup.isText() {
			in.host.Run("", "cp", "-T", "--", file.String(), file.String()+backup.text)
		}
		in.host.Modify(file.String())
	}
}
