package script

import (
	"path"
	"slices"
	"strings"
)

func (in *interpreter) method(receiver value, name string, args arguments) value {
	switch receiver.kind {
	case stringValue:
		return in.stringMethod(receiver, name, args)
	case listValue:
		return in.listMethod(receiver, name, args)
	case dictValue:
		return dictMethod(receiver, name, args)
	case pathValue:
		return in.pathMethod(receiver.text, name, args)
	case instanceValue:
		return in.callMember(receiver, name, args)
	case handleValue:
		if strings.HasPrefix(name, "write") || name == "truncate" {
			in.host.Modify(receiver.text)
		}
		return value{}
	case streamValue:
		if name == "fileno" {
			return receiver
		}
		in.callBack(args)
		return value{}
	case treeValue:
		if name == "write" && args.at(0).isText() {
			in.host.Write(args.at(0).text)
		}
		return value{}
	}
	return in.anyMethod(name, args)
}

// anyMethod follows the methods whose name alone shows that they write a file.
func (in *interpreter) anyMethod(name string, args arguments) value {
	in.writeThrough(name, args)
	switch name {
	case "write_text", "write_bytes", "unlink":
		return in.pathMethod(Unknown, name, args)
	case "to_csv", "to_json", "to_excel", "to_parquet", "to_pickle", "to_markdown", "to_html", "savefig", "save", "toFile":
		if file := args.at(0); file.kind == pathValue || file.kind == stringValue && strings.Contains(file.text, ".") {
			in.host.Write(file.text)
		}
	case "extractall":
		in.host.Write(path.Join(args.at(0, "path").text, Unknown))
	}
	in.callBack(args)
	return value{}
}

func (in *interpreter) pathMethod(p, name string, args arguments) value {
	first := args.at(0)
	switch name {
	case "write_text", "write_bytes", "touch", "symlink_to", "hardlink_to":
		in.host.Write(p)
	case "read_text", "read_bytes":
		return stringOf(in.host.Read(p))
	case "open":
		return in.open(pathOf(p), args.at(0, "mode"))
	case "unlink":
		in.host.Remove(p, false)
	case "mkdir":
		in.host.MakeDir(p)
	case "rename", "replace":
		in.host.Run("", "mv", "-T", "--", p, first.String())
		return pathOf(first.String())
	case "resolve", "absolute":
		return pathOf(in.host.Abs(p))
	case "expanduser":
		return pathOf(in.expandUser(p))
	case "as_posix":
		return stringOf(p)
	case "joinpath":
		return pathOf(joinPaths(append([]value{pathOf(p)}, args.positional...)...))
	case "with_suffix":
		return pathOf(withoutExt(p) + first.String())
	case "with_name":
		return pathOf(path.Dir(p) + "/" + first.String())
	case "with_stem":
		return pathOf(path.Dir(p) + "/" + first.String() + path.Ext(p))
	case "relative_to":
		return pathOf(strings.TrimPrefix(p, first.String()+"/"))
	case "glob":
		return listOf(pathOf(p + "/" + first.String()))
	case "rglob", "iterdir":
		return listOf(pathOf(p + "/" + Unknown))
	}
	return value{}
}

func (in *interpreter) listMethod(list value, name string, args arguments) value {
	switch name {
	case "includes":
		return operate("in", args.at(0), list)
	case "append", "push", "add":
		list.items, list.altered = slices.Concat(list.items, args.positional), true
	case "extend":
		list.items, list.altered = slices.Concat(list.items, args.at(0).elements()), true
	case "concat":
		return operate("+", list, args.at(0))
	case "forEach", "map", "flatMap":
		return in.mapOver(args.at(0), list)
	case "filter", "sort", "reverse", "copy":
		return value{kind: listValue, object: &object{items: list.items, altered: true}}
	case "slice":
		return slice(list, args.at(0), args.at(1))
	case "join":
		return in.join(list.items, args.at(0).String())
	default:
		list.altered = true
		in.callBack(args)
	}
	return value{}
}

func (in *interpreter) mapOver(f, list value) value {
	var results []value
	for i, item := range list.elements() {
		args := []value{item}
		if in.lang == JavaScript && f.kind == funcValue {
			args = append(args, numberOf(i))
		}
		results = append(results, in.call(f, arguments{positional: args}))
	}
	return listOf(results...)
}

func dictMethod(dict value, name string, args arguments) value {
	if dict.kind != dictValue {
		return value{}
	}
	switch name {
	case "keys":
		return listOf(slices.Clone(dict.keys)...)
	case "values":
		return listOf(slices.Clone(dict.items)...)
	case "items", "entries":
		return zip(dict.keys, dict.items)
	case "get":
		item, _ := dict.lookup(args.at(0).String())
		return item
	case "setdefault", "add":
		dict.put(args.at(0), args.at(1))
	}
	return value{}
}

// zip pairs the elements of two lists. The shorter may stand for more, so it is padded.
func zip(left, right []value) value {
	pairs := make([]value, max(len(left), len(right)))
	for i := range pairs {
		pair := make([]value, 2)
		if i < len(left) {
			pair[0] = left[i]
		}
		if i < len(right) {
			pair[1] = right[i]
		}
		pairs[i] = listOf(pair...)
	}
	return listOf(pairs...)
}
