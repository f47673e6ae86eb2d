package ingesttest

import (
	"maps"
	"slices"
)

// Prompt is a person's prompt. It opens a turn and a checkpoint.
func (s *Session) Prompt(text string) Record {
	first := s.promptID == ""
	s.promptID = s.newUUID()
	s.receive(text)
	typed := s.has(detailedResults) && !s.options.Headless
	record := s.user(text, object{"permissionMode", s.options.Mode}.
		withIf(typed, "origin", object{"kind", "human"}).
		withIf(s.has(detailedResults), "promptSource", choose(typed, "typed", "sdk"))...)
	s.snapshot = record.UUID
	s.checkpoint(record.UUID)
	if first {
		s.describeEnvironment()
	}
	return record
}

// Queue is a prompt typed while a turn is running.
func (s *Session) Queue(text string) Record {
	return s.attach(attachments, "queued_command", "prompt", text, "commandMode", "prompt", "origin", object{"kind", "human"})
}

// Title names the session.
func (s *Session) Title(title string) {
	s.writeLine(object{"type", "ai-title", "aiTitle", title, "sessionId", s.ID})
}

// Note is text in the middle of a turn. The next call joins its response.
func (t *Thread) Note(text string) Record {
	return t.assistant(textBlocks(text)[0], len(text), "tool_use")
}

// Say is the reply that ends a turn, followed by any Stop hooks. If one of
// them blocks, the turn goes on.
func (t *Thread) Say(text string, stopHooks ...Hook) Record {
	record := t.assistant(textBlocks(text)[0], len(text), "end_turn")
	t.open = nil
	blocked := t.runStopHooks(stopHooks)
	if !blocked && t.agent == nil && !t.session.options.Headless {
		t.system("turn_duration", object{"durationMs", 4000 + t.session.random.IntN(60_000)}, "isMeta", false)
	}
	return record
}

// Interrupt is the person pressing Esc.
func (t *Thread) Interrupt() Record { return t.user(textBlocks("[Request interrupted by user]")) }

// Retry is a failed request that the client tries again.
func (t *Thread) Retry() Record {
	return t.system("api_error", object{
		"level", "error", "error",
		object{"status", 529, "formatted", "529 Overloaded"},
		"retryInMs", 546, "retryAttempt", 1, "maxRetries", 10,
	})
}

// APIError ends the turn on a request that failed for good.
func (t *Thread) APIError(message string) Record {
	return t.synthetic("server_error", "API Error: "+message)
}

// OutputLimit ends the turn at the output token limit.
func (t *Thread) OutputLimit() Record {
	return t.synthetic("max_output_tokens", "API Error: Claude's response exceeded the 128000 output token maximum.")
}

// TurnLimit ends the turn at --max-turns.
func (t *Thread) TurnLimit(turns int) Record {
	return t.attach(attachments, "max_turns_reached", "maxTurns", turns, "turnCount", turns+1)
}

// FallBack is the client switching to another model because its own is overloaded.
func (t *Thread) FallBack(model string) Record {
	original := t.model
	t.UseModel(model)
	return t.system("model_fallback", object{
		"content", "Switched to " + model + " due to high demand for " + original, "level", "warning",
		"trigger", "overloaded", "originalModel", original, "fallbackModel", model, "isMeta", false,
	})
}

// Compact replaces the conversation so far with a summary.
func (t *Thread) Compact(summary string) Record {
	parent, tokens := t.last.UUID, t.meter.cached+t.meter.fresh
	t.last, t.meter = Record{}, meter{cached: systemPromptTokens}
	record := t.write(entry{
		head:      object{"logicalParentUuid", parent},
		body:      object{"type", "system", "subtype", "compact_boundary", "content", "Conversation compacted"},
		tail:      object{"level", "info", "compactMetadata", object{"trigger", "auto", "preTokens", tokens}},
		timeFirst: true,
	})
	t.receive(summary)
	t.flaggedUser("This session is being continued from a previous conversation that ran out of context.\n\nSummary:\n"+summary,
		object{"isCompactSummary", true}, nil)
	return record
}

// ClientTotal is the client's own running cost, which it writes on exit.
func (s *Session) ClientTotal(usd float64) {
	u := s.billed
	s.writeLine(object{
		"type", "cost-state", "sessionId", s.ID, "totalCostUSD", usd, "startTime", s.options.Start.UnixMilli(),
		"modelUsage",
		object{s.model, object{
			"inputTokens", u.Input, "outputTokens", u.Output, "cacheReadInputTokens", u.CacheRead,
			"cacheCreationInputTokens", u.CacheWrite5m + u.CacheWrite1h, "webSearchRequests", u.WebSearches, "costUSD", usd,
		}},
		"hasUnknownModelCost", false,
	})
}

// checkpoint lists the tracked files, at a prompt or as an update after one.
func (s *Session) checkpoint(messageID string) {
	if s.options.NoCheckpoints {
		return
	}
	backups := object{}
	for _, path := range slices.Sorted(maps.Keys(s.tracked)) {
		backups = append(backups, path, s.backup())
	}
	s.writeLine(object{
		"type", "file-history-snapshot", "messageId", messageID,
		"snapshot",
		object{"messageId", s.snapshot, "trackedFileBackups", backups, "timestamp", s.timestamp()},
		"isSnapshotUpdate", messageID != s.snapshot,
	})
}

// track backs up a file before the main thread first edits it.
func (s *Session) track(path string, edit Record) {
	if s.options.NoCheckpoints || s.tracked[path] {
		return
	}
	s.tracked[path] = true
	if !s.has(steerRecords) {
		s.checkpoint(edit.UUID)
		return
	}
	s.writeLine(object{
		"type", "file-history-delta", "messageId", edit.UUID, "snapshotMessageId", s.snapshot,
		"trackingPath", path, "backup", s.backup(), "timestamp", s.timestamp(),
	})
}

func (s *Session) backup() object {
	return object{"backupFileName", s.newHex(16) + "@v1", "version", 1, "backupTime", s.timestamp()}
}
