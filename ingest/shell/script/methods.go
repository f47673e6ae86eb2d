package script

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"
)

func (in *interpreter) method(receiver value, name string, args arguments) value {
	switch {
	case receiver.kind == pathValue:
		return in.pathMethod(receiver.text, name, args)
	case receiver.kind == stringValue:
		return in.stringMethod(receiver, name, args)
	case receiver.kind == listValue || receiver.kind == dictValue:
		return in.collectionMethod(receiver, name, args)
	case receiver == openFile && name == "fileno":
		return receiver
	}
	return in.anyMethod(name, args)
}

// anyMethod follows the methods whose name alone shows that they write a file.
func (in *interpreter) anyMethod(name string, args arguments) value {
	switch name {
	case "write_text", "write_bytes", "unlink":
		return in.pathMethod(Unknown, name, args)
	case "to_csv", "to_json", "to_excel", "to_parquet", "to_pickle", "to_markdown", "to_html", "savefig", "save", "toFile":
		if file := args.at(0, ""); file.kind == pathValue || file.kind == stringValue && strings.Contains(file.text, ".") {
			in.host.Write(file.text)
		}
	case "extractall":
		in.host.Write(path.Join(args.at(0, "path").text, Unknown))
	}
	in.callBack(args)
	return value{}
}

func (in *interpreter) pathMethod(p, name string, args arguments) value {
	switch first := args.at(0, "").String(); name {
	case "write_text", "write_bytes", "touch", "symlink_to":
		in.host.Write(p)
	case "read_text", "read_bytes":
		return stringOf(in.host.Read(p))
	case "open":
		return in.open(pathOf(p), args.at(0, "mode").text)
	case "unlink":
		in.host.Remove(p, false)
	case "mkdir":
		in.host.MakeDir(p)
	case "rename", "replace":
		in.host.Run("", "mv", "-T", "--", p, first)
	case "resolve", "absolute":
		return pathOf(in.host.Abs(p))
	case "expanduser":
		return pathOf(in.expandUser(p))
	case "joinpath":
		return pathOf(joinPaths(append([]value{pathOf(p)}, args.positional...)...))
	case "with_suffix":
		return pathOf(withoutExt(p) + first)
	case "with_name":
		return pathOf(path.Dir(p) + "/" + first)
	case "glob":
		return listOf(pathOf(p + "/" + first))
	case "rglob", "iterdir":
		return listOf(pathOf(p + "/" + Unknown))
	}
	return value{}
}

func (in *interpreter) stringMethod(s value, name string, args arguments) value {
	switch first, second := args.at(0, ""), args.at(1, ""); {
	case name == "format":
		return fill(s.text, "{}", args.positional)
	case !first.isConstant():
		in.callBack(args)
	case name == "replace" && in.host.Spend(strings.Count(s.text, first.text)*len(second.text)):
		return stringOf(strings.ReplaceAll(s.text, first.text, second.String()))
	case name == "strip" && first == none, name == "trim":
		return stringOf(strings.TrimSpace(s.text))
	case !s.isConstant():
	case name == "endswith" || name == "endsWith":
		return boolOf(strings.HasSuffix(s.text, first.text))
	case name == "split" && first == none:
		return stringsOf(strings.Fields(s.text))
	case name == "split" && second == none && first.text != "":
		return stringsOf(strings.Split(s.text, first.text))
	}
	return value{}
}

func (in *interpreter) collectionMethod(c value, name string, args arguments) value {
	switch first, isDict := args.at(0, ""), c.kind == dictValue; {
	case name == "keys" || name == "filter" || name == "sort":
		return listOf(slices.Clone(c.elements())...)
	case name == "values":
		return listOf(slices.Clone(c.items)...)
	case name == "items" || name == "entries":
		return zip(c.keys, c.items)
	case name == "get":
		return in.index(c, first)
	case name == "slice" && len(args.positional) == 1:
		return tail(c, first)
	case name == "forEach" || name == "map":
		return in.mapOver(first, c)
	case isDict && (name == "setdefault" || name == "add"):
		c.put(first, args.at(1, ""))
	case !isDict && (name == "append" || name == "push" || name == "add"):
		c.items = slices.Concat(c.items, args.positional)
	case !isDict && name == "extend":
		c.items = slices.Concat(c.items, first.elements())
	default:
		in.callBack(args)
	}
	return value{}
}

func (in *interpreter) mapOver(f, list value) value {
	results := listOf()
	for _, item := range list.elements() {
		results.items = append(results.items, in.call(f, arguments{positional: []value{item}}))
	}
	return results
}

// index finds an item or an attribute.
func (in *interpreter) index(v, key value) value {
	switch name := key.text; {
	case !key.isConstant():
	case v.kind == listValue:
		if i, err := strconv.Atoi(name); err == nil && i >= 0 {
			return itemAt(v.items, i)
		}
	case v.kind == dictValue:
		item, _ := v.lookup(name)
		return item
	case v.kind == pathValue:
		return pathAttribute(v.text, name)
	case v.kind == stringValue && name == "name": // of a temporary file
		return v
	case v.kind != libraryValue:
	case name == "promises" || name == "default":
		return v
	case (v.text == "os.environ" || v.text == "process.env") && name != "get":
		return in.getenv(name, value{})
	default:
		return in.constant(v.text + "." + name)
	}
	return value{}
}

func pathAttribute(p, name string) value {
	switch name {
	case "parent":
		return pathOf(path.Dir(p))
	case "name":
		return stringOf(path.Base(p))
	case "stem":
		return stringOf(withoutExt(path.Base(p)))
	}
	return value{}
}

func withoutExt(p string) string { return strings.TrimSuffix(p, path.Ext(p)) }

// joinPaths joins as Python does: an absolute part discards those before it.
func joinPaths(parts ...value) string {
	names := texts(parts)
	for i, name := range slices.Backward(names) {
		if strings.HasPrefix(name, "/") || len(name) > 2 && name[1] == ':' {
			return strings.Join(names[i:], "/")
		}
	}
	return cmp.Or(strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), "/"), ".")
}
