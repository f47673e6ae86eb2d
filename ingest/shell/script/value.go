package script

import (
	"slices"
	"strconv"
	"strings"
)

type valueKind uint8

const (
	unknownValue valueKind = iota
	stringValue
	eitherValue // one of two strings, the first of which will do as a file mode
	regexpValue
	handleValue // a file opened for update, by its path
	pathValue   // a pathlib.Path
	numberValue // a boolean is 0 or 1
	noneValue
	listValue
	dictValue
	funcValue
	classValue    // its closure holds its members
	instanceValue // a dictionary of attributes, with the closure of its class
	streamValue   // a buffer, a standard stream or a file that is open already
	libraryValue  // something the program does not define, by its dotted name
	tempValue     // a temporary file or folder, by its path
	treeValue     // an XML document, whose write method takes a path
)

type value struct {
	kind valueKind
	text string
	*object
}

// object is the part of a list, dictionary or function that its copies share.
type object struct {
	keys, items []value
	function    *node
	closure     *frame
	running     bool
	altered     bool // since it was written out, perhaps in a branch that is not taken
}

func stringOf(text string) value { return value{kind: stringValue, text: text} }
func pathOf(text string) value   { return value{kind: pathValue, text: text} }
func library(name string) value  { return value{kind: libraryValue, text: name} }
func numberOf(n int) value       { return value{kind: numberValue, text: strconv.Itoa(n)} }

func listOf(items ...value) value { return value{kind: listValue, object: &object{items: items}} }

func stringsOf(texts []string) value {
	items := make([]value, len(texts))
	for i, text := range texts {
		items[i] = stringOf(text)
	}
	return listOf(items...)
}

func boolOf(ok bool) value {
	if ok {
		return numberOf(1)
	}
	return numberOf(0)
}

// String returns the value as it would appear in a path.
func (v value) String() string {
	switch v.kind {
	case stringValue, pathValue, numberValue, tempValue:
		return v.text
	}
	return Unknown
}

func (v value) isText() bool { return v.kind == stringValue || v.kind == pathValue }

// isConstant reports whether the value is wholly known. A wildcard stands for names that are not.
func (v value) isConstant() bool {
	return v.kind == noneValue || !strings.ContainsAny(v.String(), Unknown+"*")
}

func (v value) truth() (truth, known bool) {
	if v.kind == numberValue {
		return v.text != "0", true
	}
	return v.text != "", v.isConstant()
}

func (v value) integer() (int, bool) {
	n, err := strconv.Atoi(v.text)
	return n, err == nil && v.kind == numberValue
}

// elements returns what a loop over the value sees. An empty collection may have been filled
// in a way that was not followed, so like anything else it gives one unknown element.
func (v value) elements() []value {
	switch {
	case v.kind == listValue && len(v.items) > 0:
		return v.items
	case v.kind == dictValue && len(v.keys) > 0:
		return v.keys
	}
	return []value{{}}
}

// isExact reports whether the value is a list with just the items it was written with.
func (v value) isExact() bool {
	return v.kind == listValue && !v.altered && !slices.ContainsFunc(v.items, func(item value) bool { return item.object == nil && !item.isConstant() })
}

func (v value) length() value {
	if !v.isExact() {
		return value{}
	}
	return numberOf(len(v.items))
}

func (v value) contains(item value) (found, known bool) {
	if !v.isExact() || !item.isConstant() {
		return false, false
	}
	return slices.ContainsFunc(v.items, func(other value) bool { return other.text == item.text }), true
}

// format shows the value as the "s", "d" or "02d" of a format string asks.
func (v value) format(spec string) string {
	if spec == "" || spec == "s" || spec == "d" {
		return v.String()
	}
	if _, isNumber := v.integer(); isNumber && len(spec) > 1 && spec[0] == '0' && isDigit(spec[1]) && strings.TrimSuffix(spec[2:], "d") == "" {
		return strings.Repeat("0", max(0, int(spec[1]-'0')-len(v.text))) + v.text
	}
	return Unknown
}

func texts(values []value) []string {
	out := make([]string, len(values))
	for i, v := range values {
		out[i] = v.String()
	}
	return out
}

// lookup finds a key's latest value in a dictionary.
func (v value) lookup(key string) (value, bool) {
	if v.kind == dictValue || v.kind == instanceValue {
		for i, k := range slices.Backward(v.keys) {
			if k.text == key {
				return v.items[i], true
			}
		}
	}
	return value{}, false
}

func (o *object) put(key, item value) {
	o.keys, o.items = append(o.keys, key), append(o.items, item)
}

// size is the cost of handling the value once.
func (v value) size() int {
	if v.object == nil {
		return len(v.text)
	}
	return 32 * len(v.items)
}

// arguments are those of one call.
type arguments struct {
	positional []value
	named      value // a dictionary, if there are any
}

// at returns a positional argument, or else the first of the named ones that is given.
func (a arguments) at(i int, names ...string) value {
	if 0 <= i && i < len(a.positional) {
		return a.positional[i]
	}
	for _, name := range names {
		if v, ok := a.named.lookup(name); ok {
			return v
		}
	}
	return value{kind: noneValue}
}

// option returns a named argument or, as JavaScript passes them, a field of the last argument.
func (a arguments) option(name string) value {
	if v, ok := a.at(len(a.positional) - 1).lookup(name); ok {
		return v
	}
	return a.at(-1, name)
}

// frame holds the variables of one function call.
type frame struct {
	variables map[string]value
	parent    *frame
	shared    map[string]bool // declared global or nonlocal
}

func (f *frame) get(name string) (value, bool) {
	for ; f != nil; f = f.parent {
		if v, ok := f.variables[name]; ok {
			return v, true
		}
	}
	return value{}, false
}

func (f *frame) share(name string) {
	if f.shared == nil {
		f.shared = map[string]bool{}
	}
	f.shared[name] = true
}

func (f *frame) set(name string, v value) {
	for f.shared[name] && f.parent != nil {
		f = f.parent
	}
	if f.variables == nil {
		f.variables = map[string]value{}
	}
	f.variables[name] = v
}
