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
	pathValue   // a pathlib.Path
	numberValue // also a boolean, as 0 or 1, and an open file, as its descriptor
	noneValue
	listValue
	dictValue
	funcValue
	libraryValue // something the program does not define, by its dotted name
)

type value struct {
	kind valueKind
	text string
	*object
}

// object is the part of a list, dictionary or function that its copies share.
type object struct {
	keys, items  []value
	params, body code
	closure      *frame
	running      bool
}

var (
	none     = value{kind: noneValue}
	openFile = numberOf(3)
)

func stringOf(text string) value  { return value{kind: stringValue, text: text} }
func pathOf(text string) value    { return value{kind: pathValue, text: text} }
func numberOf(n int) value        { return value{kind: numberValue, text: strconv.Itoa(n)} }
func listOf(items ...value) value { return value{kind: listValue, object: &object{items: items}} }
func newDict() value              { return value{kind: dictValue, object: &object{}} }

func boolOf(ok bool) value {
	if ok {
		return numberOf(1)
	}
	return numberOf(0)
}

func asList(v value) value {
	if v.kind == listValue {
		return v
	}
	return listOf(v)
}

func stringsOf(texts []string) value {
	list := listOf()
	for _, text := range texts {
		list.items = append(list.items, stringOf(text))
	}
	return list
}

func texts(values []value) (texts []string) {
	for _, v := range values {
		texts = append(texts, v.String())
	}
	return texts
}

// String returns the value as it would appear in a path.
func (v value) String() string {
	if v.isText() || v.kind == numberValue {
		return v.text
	}
	return Unknown
}

func (v value) isText() bool { return v.kind == stringValue || v.kind == pathValue }

// isConstant reports whether the value is wholly known. A wildcard stands for names that are not.
func (v value) isConstant() bool { return v == none || !strings.ContainsAny(v.String(), Unknown+"*") }

func (v value) varies() bool { return !v.isConstant() }

func (v value) truth() (truth, known bool) { return v.text != "" && v != boolOf(false), v.isConstant() }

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

// lookup finds a key's latest value in a dictionary.
func (v value) lookup(key string) (value, bool) {
	if v.kind == dictValue {
		for i, k := range slices.Backward(v.keys) {
			if k.text == key {
				return v.items[i], true
			}
		}
	}
	return value{}, false
}

func (o *object) put(key, item value) { o.keys, o.items = append(o.keys, key), append(o.items, item) }

// size is the cost of handling the value once.
func (v value) size() int {
	if v.object == nil {
		return len(v.text)
	}
	return 2 * tokenCost * len(v.items)
}

// zip pairs the elements of two lists. The shorter may stand for more, so it is padded.
func zip(left, right []value) value {
	pairs := listOf()
	for i := range max(len(left), len(right)) {
		pairs.items = append(pairs.items, listOf(itemAt(left, i), itemAt(right, i)))
	}
	return pairs
}

// tail is the one slice that is followed, as in sys.argv[1:].
func tail(list, from value) value {
	if i, err := strconv.Atoi(from.text); err == nil && list.kind == listValue && i >= 0 {
		return listOf(slices.Clone(list.items[min(i, len(list.items)):])...)
	}
	return value{}
}

func itemAt(items []value, i int) value {
	if i < len(items) {
		return items[i]
	}
	return value{}
}

// arguments are those of one call.
type arguments struct {
	positional []value
	named      value // a dictionary; in JavaScript, the last argument
}

// at returns a positional argument, or else the one of that name.
func (a arguments) at(i int, name string) value {
	if i < len(a.positional) {
		return a.positional[i]
	}
	return a.option(name)
}

func (a arguments) option(name string) value {
	if v, ok := a.named.lookup(name); ok {
		return v
	}
	return none
}

// frame holds the variables of one function call.
type frame struct {
	variables map[string]value
	shared    map[string]bool // declared global or nonlocal
	parent    *frame
}

func newFrame(parent *frame) *frame { return &frame{map[string]value{}, map[string]bool{}, parent} }

func (f *frame) get(name string) (value, bool) {
	for ; f != nil; f = f.parent {
		if v, ok := f.variables[name]; ok {
			return v, true
		}
	}
	return value{}, false
}

func (f *frame) set(name string, v value) {
	for f.shared[name] && f.parent != nil {
		f = f.parent
	}
	f.variables[name] = v
}
