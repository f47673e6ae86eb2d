package ingesttest

// Halt is a hook ending the turn with "continue": false.
func (t *Thread) Halt(reason string) Record {
	return t.attach(0, "hook_stopped_continuation", "message", reason, "hookName", "PostToolUse:Bash", "hookEvent", "PostToolUse")
}

// Budget tells the model how many dollars of --max-budget-usd remain.
func (t *Thread) Budget(remaining float64) Record {
	return t.attach(0, "budget_usd", "remaining", remaining)
}

// EmptyReply is the client asking again after a response that showed nothing.
func (t *Thread) EmptyReply() Record {
	return t.flaggedUser("[Your previous response had no visible output. Please continue.]", object{"isMeta", true}, nil)
}

// ShutDown is the client being closed in the middle of a turn.
func (t *Thread) ShutDown() Record {
	return t.user(textBlocks("[Request interrupted by user]"), "interruptedByShutdown", true)
}

// Wake is a timer setting the model to work.
func (t *Thread) Wake() Record { return t.system("scheduled_task_fire", object{"content", "Resuming"}) }

// OverrideStopHook is the client's notice that it ends the turn though a Stop hook still blocks.
func (t *Thread) OverrideStopHook() Record {
	return t.system("informational", object{"content", "A hook blocked the turn from ending 9 consecutive times - overriding."})
}
