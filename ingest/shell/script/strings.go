package script

import (
	"regexp"
	"strconv"
	"strings"
)

func (in *interpreter) stringMethod(s value, name string, args arguments) value {
	first, second := args.at(0), args.at(1)
	switch name {
	case "format":
		return in.braceFormat(s.text, args)
	case "join":
		return in.join(first.elements(), s.text)
	case "toString", "encode", "decode":
		return s
	case "lower", "toLowerCase":
		return stringOf(strings.ToLower(s.text))
	case "upper", "toUpperCase":
		return stringOf(strings.ToUpper(s.text))
	case "removesuffix":
		return stringOf(strings.TrimSuffix(s.text, first.String()))
	case "removeprefix":
		return stringOf(strings.TrimPrefix(s.text, first.String()))
	case "strip", "trim":
		if first.kind == noneValue {
			return stringOf(strings.TrimSpace(s.text))
		}
	case "replace", "replaceAll":
		if end := strings.LastIndexByte(first.text, '/'); first.kind == regexpValue && end > 0 {
			return in.substitute(stringOf(first.text[1:end]), second, s, strings.Contains(first.text[end:], "g"))
		}
		if first.isConstant() && in.host.Spend(strings.Count(s.text, first.text)*len(second.text)) {
			return stringOf(strings.ReplaceAll(s.text, first.text, second.String()))
		}
	default:
		if s.isConstant() && first.isConstant() {
			return constantMethod(s, name, args)
		}
	}
	in.callBack(args)
	return value{}
}

// substitute follows a replacement by regular expression in text as short as a path.
// Counted repeats are left out, as they can make a short pattern slow to compile.
func (in *interpreter) substitute(pattern, replacement, s value, all bool) value {
	const maxLength, compileCost = 256, 64 << 10
	if !pattern.isConstant() || !replacement.isConstant() || !s.isConstant() || strings.ContainsAny(replacement.text, `\$`) ||
		strings.Contains(pattern.text, "{") || len(pattern.text)+len(replacement.text)+len(s.text) > maxLength || !in.host.Spend(compileCost) {
		return value{}
	}
	re, err := regexp.Compile(pattern.text)
	if err != nil || !all && len(re.FindAllString(s.text, 2)) > 1 {
		return value{}
	}
	return stringOf(re.ReplaceAllLiteralString(s.text, replacement.text))
}

// constantMethod follows the string methods that need all of the string.
func constantMethod(s value, name string, args arguments) value {
	first := args.at(0)
	switch name {
	case "split":
		if first.kind == noneValue {
			return stringsOf(strings.Fields(s.text))
		}
		limit, _ := args.at(1).integer()
		if limit <= 0 {
			limit = -2
		}
		return stringsOf(strings.SplitN(s.text, first.text, min(limit, len(s.text))+1))
	case "rsplit":
		if i := strings.LastIndex(s.text, first.text); i >= 0 && args.at(1) == numberOf(1) {
			return stringsOf([]string{s.text[:i], s.text[i+len(first.text):]})
		}
	case "splitlines":
		return stringsOf(strings.Split(strings.TrimSuffix(s.text, "\n"), "\n"))
	case "startswith", "startsWith":
		return boolOf(strings.HasPrefix(s.text, first.text))
	case "endswith", "endsWith":
		return boolOf(strings.HasSuffix(s.text, first.text))
	case "slice":
		return slice(s, first, args.at(1))
	}
	return value{}
}

func (in *interpreter) join(items []value, separator string) value {
	parts := texts(items)
	for _, part := range parts {
		if !in.host.Spend(len(part) + len(separator)) {
			return value{}
		}
	}
	return stringOf(strings.Join(parts, separator))
}

func (in *interpreter) braceFormat(format string, args arguments) value {
	if !in.host.Spend(nodeCost * strings.Count(format, "{")) {
		return value{}
	}
	pieces := strings.Split(format, "{")
	for i, piece := range pieces[1:] {
		field, rest, _ := strings.Cut(piece, "}")
		field, spec, _ := strings.Cut(field, ":")
		position, err := strconv.Atoi(field)
		if field == "" {
			position = i
		} else if err != nil {
			position = -1
		}
		text := args.at(position, field).format(spec)
		if !in.host.Spend(len(text) + args.named.size()) {
			return value{}
		}
		pieces[i+1] = text + rest
	}
	return stringOf(strings.Join(pieces, ""))
}
