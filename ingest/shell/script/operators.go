package script

import (
	"path"
	"slices"
	"strings"
)

func (in *interpreter) evalBinary(n *node) value {
	left := in.eval(n.kids[0])
	isOr := n.text == "or" || n.text == "||" || n.text == "??"
	if !isOr && n.text != "and" && n.text != "&&" {
		return operate(n.text, left, in.eval(n.kids[1]))
	}
	switch truth, known := left.truth(); {
	case known && truth == isOr:
		return left
	case known:
		return in.eval(n.kids[1])
	}
	// A fallback such as env.OUT || "out.txt" is the best guess there is.
	if right := in.maybe(n.kids[1]); isOr && right.isText() && right.text != "" {
		return right
	}
	return value{}
}

func operate(op string, left, right value) value {
	x, isNumber := left.integer()
	y, isAlsoNumber := right.integer()
	switch {
	case op == "+" && isNumber && isAlsoNumber:
		return numberOf(x + y)
	case op == "-" && isNumber && isAlsoNumber:
		return numberOf(x - y)
	case op == "+" && (left.kind == listValue || right.kind == listValue):
		return listOf(slices.Concat(left.elements(), right.elements())...)
	case op == "+" && (left.isText() || right.isText()):
		return stringOf(left.String() + right.String())
	case op == "/" && (left.isText() || right.isText()):
		return pathOf(joinPaths(left, right))
	case op == "%" && left.kind == stringValue:
		return percentFormat(left.text, right)
	case (op == "in" || op == "not") && right.object != nil:
		if found, known := right.contains(left); known {
			return boolOf(found == (op == "in"))
		}
	case !left.isConstant() || !right.isConstant():
	case op == "==" || op == "===":
		return boolOf(left.text == right.text)
	case op == "!=" || op == "!==":
		return boolOf(left.text != right.text)
	case op == "in" && right.kind == stringValue:
		return boolOf(strings.Contains(right.text, left.text))
	}
	return value{}
}

// joinPaths joins as Python does: an absolute part discards those before it.
func joinPaths(parts ...value) string {
	names := texts(parts)
	for i, name := range slices.Backward(names) {
		if strings.HasPrefix(name, "/") || len(name) > 2 && name[1] == ':' {
			return strings.Join(names[i:], "/")
		}
	}
	return strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == "" }), "/")
}

func percentFormat(format string, operand value) value {
	args := arguments{positional: []value{operand}}
	if operand.kind == listValue {
		args.positional = operand.items
	}
	pieces := strings.Split(format, "%")
	for i, piece := range pieces[1:] {
		end := min(len(piece), len(piece)-len(strings.TrimLeft(piece, "0123456789"))+1)
		pieces[i+1] = args.at(i).format(piece[:end]) + piece[end:]
	}
	return stringOf(strings.Join(pieces, ""))
}

func (in *interpreter) index(v, key value) value {
	i, isNumber := key.integer()
	switch {
	case v.kind == listValue && isNumber:
		if i < 0 {
			i += len(v.items)
		}
		if 0 <= i && i < len(v.items) {
			return v.items[i]
		}
	case v.kind == libraryValue && key.kind == stringValue:
		return in.attribute(v, key.text)
	case key.isConstant():
		item, _ := v.lookup(key.text)
		return item
	}
	return value{}
}

func slice(v, from, to value) value {
	length := len(v.text)
	if v.kind == listValue {
		length = len(v.items)
	} else if v.kind != stringValue || !v.isConstant() {
		return value{}
	}
	start, hasStart := position(from, 0, length)
	end, hasEnd := position(to, length, length)
	switch {
	case !hasStart || !hasEnd || start > end:
		return value{}
	case v.kind == listValue:
		return listOf(slices.Clone(v.items[start:end])...)
	}
	return stringOf(v.text[start:end])
}

func position(bound value, omitted, length int) (int, bool) {
	if bound.kind == noneValue {
		return omitted, true
	}
	i, ok := bound.integer()
	if i < 0 {
		i += length
	}
	return max(0, min(i, length)), ok
}

func (in *interpreter) attribute(v value, name string) value {
	switch v.kind {
	case libraryValue:
		if v.text == "os.environ" || v.text == "process.env" || v.text == "ENV" {
			return in.environ(name)
		}
		if name == "promises" || name == "default" {
			return v
		}
		return in.constant(v.text + "." + name)
	case listValue:
		if name == "length" {
			return v.length()
		}
	case dictValue, instanceValue:
		item, _ := v.lookup(name)
		return item
	case streamValue:
		if name != "name" {
			return v
		}
	case tempValue:
		return stringOf(v.text)
	case pathValue:
		return pathAttribute(v.text, name)
	}
	return value{}
}

func (in *interpreter) environ(name string) value {
	if name == "get" {
		return library("os.getenv")
	}
	if text, ok := in.host.Getenv(name); ok {
		return stringOf(text)
	}
	return value{}
}

func pathAttribute(p, name string) value {
	switch name {
	case "parent":
		return pathOf(path.Dir(p))
	case "parents":
		const levels = 5
		var parents []value
		for range levels {
			p = path.Dir(p)
			parents = append(parents, pathOf(p))
		}
		return listOf(parents...)
	case "name":
		return stringOf(path.Base(p))
	case "stem":
		return stringOf(withoutExt(path.Base(p)))
	case "suffix":
		if pathOf(p).isConstant() {
			return stringOf(path.Ext(p))
		}
	}
	return value{}
}

func withoutExt(p string) string {
	if ext := path.Ext(p); ext != path.Base(p) {
		return strings.TrimSuffix(p, ext)
	}
	return p
}
