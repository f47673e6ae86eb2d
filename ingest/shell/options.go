package shell

import "strings"

// options is a parsed command line. Lists of option names are space-separated.
type options struct {
	flags    []flag
	operands []string
	dashes   int // how many operands stand before "--", or -1
}

type flag struct{ name, value string }

// grammar says how a program reads its command line.
type grammar struct {
	valued   string // options that take a value
	attached string // short options whose value, if any, is the rest of the word
	whole    bool   // -abc is one option, not three
	leading  bool   // options end at the first operand
}

// options parses the call's arguments in the GNU manner.
func (c *call) options() options { return grammar{valued: c.valued}.parse(c.args) }

func (g grammar) parse(args []string) options {
	o := options{dashes: -1}
	for len(args) > 0 {
		arg := args[0]
		switch {
		case arg == "--":
			o.dashes = len(o.operands)
			o.operands = append(o.operands, args[1:]...)
			return o
		case len(arg) > 1 && arg[0] == '-':
			args = g.parseFlag(&o, arg, args[1:])
		case g.leading:
			o.operands = args
			return o
		case o.operands == nil:
			o.operands, args = args[:1:1], args[1:]
		default:
			o.operands, args = append(o.operands, arg), args[1:]
		}
	}
	return o
}

// secretOptions take a value in any program, so that a secret never passes for a file's name.
const secretOptions = "--password --passphrase --token --secret --api-key"

// parseFlag adds the options in arg and returns the arguments that they leave.
func (g grammar) parseFlag(o *options, arg string, rest []string) []string {
	if g.whole || arg[1] == '-' {
		name, value, hasValue := strings.Cut(arg, "=")
		if !hasValue && len(rest) > 0 && (listed(g.valued, name) || listed(secretOptions, name)) {
			value, rest = rest[0], rest[1:]
		}
		o.flags = append(o.flags, flag{name, value})
		return rest
	}
	for i := 1; i < len(arg); i++ {
		name, value := arg[:2], arg[i+1:]
		if i > 1 {
			name = "-" + arg[i:i+1]
		}
		valued := listed(g.valued, name)
		if !valued && !listed(g.attached, name) {
			o.flags = append(o.flags, flag{name: name})
			continue
		}
		if valued && value == "" && len(rest) > 0 {
			value, rest = rest[0], rest[1:]
		}
		o.flags = append(o.flags, flag{name, value})
		break
	}
	return rest
}

func (o options) has(names string) bool {
	for _, f := range o.flags {
		if listed(names, f.name) {
			return true
		}
	}
	return false
}

func (o options) values(names string) []string {
	var values []string
	for _, f := range o.flags {
		if listed(names, f.name) {
			values = append(values, f.value)
		}
	}
	return values
}

// value returns the value of the last of the named options.
func (o options) value(names string) string {
	value := ""
	for _, f := range o.flags {
		if listed(names, f.name) {
			value = f.value
		}
	}
	return value
}

// shift splits off the first of args, if there is one.
func shift(args []string) (first string, rest []string) {
	if len(args) == 0 {
		return "", nil
	}
	return args[0], args[1:]
}
