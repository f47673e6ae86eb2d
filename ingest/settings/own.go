package settings

import (
	"path"
	"strings"

	"hushlint/ingest/settings/jsontree"
)

// OwnCommand returns the subcommand of "hushlint hook" that a handler runs, if it runs nothing else. The program may have another name.
func OwnCommand(handler jsontree.Node, program string) string {
	words := append([]string{handler.Get("command").Text()}, handler.Get("args").Texts()...)
	if !handler.Get("args").Exists() {
		calls, _ := Places{}.shellCalls(words[0])
		if len(calls) != 1 {
			return ""
		}
		words = calls[0]
	}
	if len(words) < 3 || words[1] != "hook" || words[0] != program && !strings.HasPrefix(path.Base(words[0]), "hushlint") {
		return ""
	}
	return words[2]
}
