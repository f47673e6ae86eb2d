package ingest

import (
	"strings"
	"sync"

	"hushlint/ingest/shell"
)

// A commandMemo lets all cores analyse each command once, since people and models run the same ones all day.
type commandMemo struct {
	mu    sync.Mutex
	known map[placedCommand]shell.Effects
	bytes int
}

type placedCommand struct {
	text string
	env  shell.Env
}

// maxMemoBytes keeps the memo to a few thousand recent commands.
const maxMemoBytes = 512 << 10

func (m *commandMemo) analyze(analyzer *shell.Analyzer, command string, env shell.Env) (shell.Effects, error) {
	m.mu.Lock()
	effects, known := m.known[placedCommand{command, env}]
	m.mu.Unlock()
	if known {
		return effects, nil
	}
	command = strings.Clone(command) // the effects may point into it
	effects, err := analyzer.Analyze(command, env)
	if err == nil {
		m.remember(placedCommand{command, env}, effects)
	}
	return effects, err
}

func (m *commandMemo) remember(command placedCommand, effects shell.Effects) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.known == nil || m.bytes > maxMemoBytes {
		m.known, m.bytes = map[placedCommand]shell.Effects{}, 0
	}
	m.known[command] = effects
	m.bytes += len(command.text)
}
