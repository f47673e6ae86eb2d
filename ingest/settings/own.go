package settings

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"hushlint/ingest/settings/jsontree"
)

// An OwnCall is a handler's call of "hushlint hook".
type OwnCall struct {
	Subcommand string // empty if the handler is not hushlint's
	Start, End int    // where the program stands in "command"; equal if a launcher such as npx finds it
}

const (
	// setUp are commands that only prepare for the next.
	setUp names = "cd export source . test [ command"
	// launchers take the name of a package, not a path.
	launchers names = "npx bunx pnpm pnpx yarn npm go"
)

// FindOwnCall recognises a handler that runs hushlint and nothing else, after any prefix such as "nice" or "A=1".
// The binary may have another name if program is its path.
func FindOwnCall(handler jsontree.Node, program string) OwnCall {
	command := handler.Get("command").Text()
	find := func(words []string) (index int, found bool) {
		for i := range max(len(words)-2, 0) {
			isOwn := words[i] == program || strings.HasPrefix(strings.ToLower(path.Base(strings.ReplaceAll(words[i], `\`, "/"))), "hushlint")
			if isOwn && words[i+1] == "hook" && !slices.Contains(words[:i], "echo") {
				return i, true
			}
		}
		return 0, false
	}
	if handler.Get("args").Exists() {
		words := append([]string{command}, handler.Get("args").Texts()...)
		switch i, found := find(words); {
		case !found:
			return OwnCall{}
		case i > 0:
			return OwnCall{Subcommand: words[i+2]}
		}
		return OwnCall{words[2], 0, len(command)}
	}
	call := lastCall(command)
	if call == nil {
		return OwnCall{}
	}
	var words []string
	for _, arg := range call.Args {
		words = append(words, strings.Trim(command[arg.Pos().Offset():arg.End().Offset()], `"'`))
	}
	switch i, found := find(words); {
	case !found:
		return OwnCall{}
	case slices.ContainsFunc(words[:i], launchers.has):
		return OwnCall{Subcommand: words[i+2]}
	default:
		return OwnCall{words[i+2], int(call.Args[i].Pos().Offset()), int(call.Args[i].End().Offset())}
	}
}

// lastCall returns the last call of a command line, if all before it are only set-up.
func lastCall(command string) (last *syntax.CallExpr) {
	file, err := parseShell(command)
	if err != nil {
		return nil
	}
	ok := true
	syntax.Walk(file, func(n syntax.Node) bool {
		call, isCall := n.(*syntax.CallExpr)
		if isCall && len(call.Args) > 0 {
			ok = ok && (last == nil || setUp.has(last.Args[0].Lit()))
			last = call
		}
		return !isCall
	})
	if !ok {
		return nil
	}
	return last
}

// GuardCommand is the subcommand of "hushlint hook" that can deny a call.
const GuardCommand = "pre-tool-use"
