package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// scope is the state of the shell that a subshell does not hand back.
type scope struct {
	place
	variables map[string][]string // a scalar is an array of one
	undo      []binding           // earlier values, oldest first
	functions map[string]*syntax.Stmt
}

// place is the part of a scope that is saved by copying.
type place struct {
	dir, oldDir string
	pushed      *place // where popd returns to
	moved       bool   // by cd or pushd
	params      []string
}

type binding struct {
	name   string
	values []string
}

func (s *scope) set(name string, values ...string) {
	if s.variables == nil {
		s.variables = map[string][]string{}
	}
	s.undo = append(s.undo, binding{name, s.variables[name]})
	s.variables[name] = append([]string{}, values...)
}

// snapshot is a scope to return to.
type snapshot struct {
	place
	bindings int
}

func (s *scope) save() snapshot { return snapshot{s.place, len(s.undo)} }

// restore ends a subshell.
func (a *Analyzer) restore(to snapshot) {
	s := &a.scope
	for i := len(s.undo) - 1; i >= to.bindings; i-- {
		s.variables[s.undo[i].name] = s.undo[i].values
	}
	s.place, s.undo = to.place, s.undo[:to.bindings]
	a.jump = noJump
}

// lookup returns the elements of a variable, and whether its value is known at all.
func (a *Analyzer) lookup(name string) (values []string, ok bool) {
	if values := a.scope.variables[name]; values != nil {
		return values, true
	}
	switch name {
	case "@", "*":
		return a.scope.params, true
	case "PWD":
		return []string{a.scope.dir}, true
	case "OLDPWD":
		return []string{a.previousDir()}, true
	case "HOME", "USERPROFILE":
		return []string{a.home()}, true
	case "TMPDIR", "TMP", "TEMP", "RUNNER_TEMP", "XDG_RUNTIME_DIR":
		return []string{tempDir + "/"}, true
	case "CLAUDE_PROJECT_DIR":
		return []string{a.env.Dir}, true
	case "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "CLAUDE_CONFIG_DIR", "APPDATA", "LOCALAPPDATA", "GOPATH":
		return []string{within(a.home())}, true
	}
	if isDigit(name[0]) {
		if n, _ := strconv.Atoi(name); 0 < n && n <= len(a.scope.params) {
			return a.scope.params[n-1 : n], true
		}
	}
	return nil, false
}

// home returns the home folder. If none is given, the starting folder usually shows it.
func (a *Analyzer) home() string {
	if a.env.Home != "" {
		return a.env.Home
	}
	if names := strings.SplitN(a.env.Dir, "/", 4); len(names) > 2 && listed("home Users", names[1]) {
		return strings.Join(names[:3], "/")
	}
	return "/root"
}

func (a *Analyzer) previousDir() string {
	if a.scope.oldDir == "" {
		return within(a.env.Dir)
	}
	return a.scope.oldDir
}

func isFlag(value string) bool { return value == "" || listed("0 1 true false yes no", value) }

// keysOf names the variable that holds the keys of an array, in the order of its values.
func keysOf(name string) string { return "!" + name }

func (a *Analyzer) addKey(name string, index syntax.ArithmExpr) {
	if key, ok := index.(*syntax.Word); ok {
		if keys := a.scope.variables[keysOf(name)]; a.spend(16 * len(keys)) {
			a.scope.set(keysOf(name), append(slices.Clip(keys), a.text(key))...)
		}
	}
}

func (a *Analyzer) assign(as *syntax.Assign) {
	if as.Name == nil || as.Naked {
		return
	}
	name := as.Name.Value
	old := a.scope.variables[name]
	var values []string
	switch {
	case as.Array != nil:
		for _, elem := range as.Array.Elems {
			a.addKey(name, elem.Index)
			values = a.appendFields(values, elem.Value)
		}
	case as.Append && len(old) == 1:
		values, old = []string{old[0] + a.text(as.Value)}, nil
	default:
		values = []string{a.text(as.Value)}
	}
	if a.doubt > 0 && len(old) == 1 && len(values) == 1 && isFlag(values[0]) {
		values[0] = unknown // set in a branch, it can no longer settle a condition
	}
	if as.Append || as.Index != nil {
		a.addKey(name, as.Index)
		values = slices.Concat(old, values)
	}
	if len(values) == 0 || a.spend(16*len(values)+len(values[0])) {
		a.scope.set(name, values...)
	}
}
