package settings

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// Denial says whether a hook's own text shows it blocking calls, and whether the client would notice.
type Denial uint8

// The kinds of denial.
const (
	NoDenial        Denial = iota
	SoundDenial            // it exits 2, or prints its decision as the client expects
	MisplacedDenial        // permissionDecision is outside hookSpecificOutput
	DrownedDenial          // other text is always printed too, so the output is not JSON
)

type denialSigns struct{ comment, exit, deny *regexp.Regexp }

var signs = sync.OnceValue(func() denialSigns {
	return denialSigns{
		comment: regexp.MustCompile(`(?m)^\s*(#|//|/?\*\s).*`),
		exit:    regexp.MustCompile(`(?i)exit(code\s*=)?[ (]+2\b|\bdecision\W{1,8}block\b`),
		deny:    regexp.MustCompile(`permissionDecision\W{1,8}deny\b|["']deny\\?["']`),
	}
})

func denialOf(command string, scripts []Script) Denial {
	text := []byte(command)
	for _, script := range scripts {
		text = append(append(text, '\n'), script.source...)
	}
	text = signs().comment.ReplaceAll(text, nil)
	switch {
	case signs().exit.Match(text):
		return SoundDenial
	case !bytes.Contains(text, []byte("permissionDecision")) || !signs().deny.Match(text):
		return NoDenial
	case !bytes.Contains(text, []byte("hookSpecificOutput")):
		return MisplacedDenial
	case slices.ContainsFunc(scripts, printsBeforeDeciding):
		return DrownedDenial
	}
	return SoundDenial
}

// printsBeforeDeciding reports whether a shell script echoes words to stdout on every run, before it first mentions its decision.
func printsBeforeDeciding(script Script) bool {
	file, ok := parseShell(string(script.source))
	if !ok || !strings.HasSuffix(script.Path, "sh") {
		return false
	}
	decision := bytes.Index(script.source, []byte("hookSpecificOutput"))
	for _, stmt := range file.Stmts {
		call, isCall := stmt.Cmd.(*syntax.CallExpr)
		if !isCall || len(call.Args) == 0 || int(stmt.End().Offset()) > decision {
			continue
		}
		words := Places{}.expandWords(call.Args)
		if words[0] == "exec" {
			return false // stdout may lead elsewhere from here on
		}
		text := strings.Join(words[1:], "")
		isProse := text != "" && !strings.Contains(text, "{") && !strings.HasPrefix(text, unknown)
		if words[0] == "echo" && stmt.Redirs == nil && isProse {
			return true
		}
	}
	return false
}
