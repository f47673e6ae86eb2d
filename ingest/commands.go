package ingest

import (
	"strings"

	"hushlint/ingest/shell"
)

// A commandMemo analyses each command once, since people and models run the same ones all day.
type commandMemo struct {
	analyzer *shell.Analyzer
	known    map[placedCommand]shell.Effects
	bytes    int
}

type placedCommand struct {
	text string
	env  shell.Env
}

// maxMemoBytes keeps the memo to the commands of the last few sessions.
const maxMemoBytes = 256 << 10

func newCommandMemo() commandMemo {
	return commandMemo{analyzer: shell.NewAnalyzer(), known: map[placedCommand]shell.Effects{}}
}

func (m *commandMemo) analyze(command string, env shell.Env) (shell.Effects, error) {
	if effects, ok := m.known[placedCommand{command, env}]; ok {
		return effects, nil
	}
	command = strings.Clone(command) // the effects may point into it
	effects, err := m.analyzer.Analyze(command, env)
	if err != nil {
		return effects, err
	}
	if m.bytes += len(command); m.bytes > maxMemoBytes {
		clear(m.known)
		m.bytes = len(command)
	}
	m.known[placedCommand{command, env}] = effects
	return effects, nil
}
