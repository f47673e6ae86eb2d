package ingesttest

import "cmp"

// An Agent is a subagent. Script its thread, then end it with Report,
// HandBack, Withhold or Abandon; until then its parent has no result.
type Agent struct {
	*Thread
	ID string

	parent     *Thread
	call       *call
	kind, task string
	finished   bool
}

// Agent starts a subagent of the given type, such as "general-purpose" or "Explore".
func (t *Thread) Agent(kind, task string, options ...Option) *Agent {
	s := t.session
	c := newCall(choose(t.has(agentToolName), "Agent", "Task"), options)
	c.input = object{"description", agentDescription, "prompt", task, "subagent_type", kind}.
		withIf(c.askedModel != "", "model", c.askedModel).with("run_in_background", c.background)
	c.content, c.inBlocks = task, true
	t.begin(c)

	a := &Agent{ID: "a" + s.newHex(choose(t.has(subagentFolders), 16, 6)), parent: t, call: c, kind: kind, task: task}
	a.Thread = newThread(s, cmp.Or(c.actualModel, t.model), t.cwd)
	a.agent = a
	s.agents = append(s.agents, a)
	if c.background {
		c.TaskID, c.output = a.ID, "Async agent launched successfully.\nagentId: "+a.ID
		c.detail = object{"isAsync", true}.with(a.detail("async_launched")...)
		t.finish(c)
	}
	a.receive(task)
	a.user(task)
	a.describeEnvironment()
	return a
}

const agentDescription = "Side task"

// Report ends the subagent with a reply that its parent receives.
func (a *Agent) Report(text string) Call {
	a.Say(text)
	return a.complete(text)
}

// HandBack ends the subagent as auto mode wants: with a SubagentHandback call.
func (a *Agent) HandBack(text string) Call {
	const delivered = "Report delivered to your caller."
	c := newCall("SubagentHandback", nil)
	c.input, c.inBlocks, c.detail = object{"message", text}, true, object{"success", true, "message", delivered}
	c.output = string(appendJSON(nil, c.detail))
	a.run(c)
	done := a.complete(`This agent's report was delivered to you as a message from "`+a.ID+`" (its SubagentHandback call).`,
		"handback", "send", "handbackReport", object{"text", text, "toolUseId", c.ID})
	a.parent.attach(attachments, "queued_command", "prompt", `<agent-message from="`+a.ID+"\">\n  "+text+"\n</agent-message>",
		"commandMode", "prompt", "origin", object{"kind", "peer", "from", a.ID, "handback", true, "handbackReportText", text}, "isMeta", true)
	return done
}

// Withhold ends the subagent with a plain reply that auto mode keeps from its parent.
func (a *Agent) Withhold(text string) Call {
	a.Say(text)
	return a.complete("The subagent ended without delivering a report through SubagentHandback, so no report was delivered.",
		"handback", "withheld")
}

// Abandon tells the parent "completed", though the subagent has not replied.
func (a *Agent) Abandon() Call { return a.complete("(Subagent completed but returned no output.)") }

func (a *Agent) complete(text string, more ...any) Call {
	a.finished = true
	c := a.call
	if c.background {
		a.parent.notify(c.Call, "completed", text)
		return c.Call
	}
	c.output = text + "\nagentId: " + a.ID
	c.detail = a.detail("completed", object(more).with("content", textBlocks(text))...).with("totalTokens", a.meter.cached)
	a.parent.finish(c)
	return c.Call
}

func (a *Agent) detail(status string, outcome ...any) object {
	return object{"status", status, "prompt", a.task, "agentId", a.ID}.
		withIf(a.has(detailedResults), "agentType", a.kind).with(outcome...).
		withIf(a.has(detailedResults), "resolvedModel", a.model)
}

// metadata is the content of the subagent's meta.json.
func (a *Agent) metadata() object {
	depth := 1
	for up := a.parent.agent; up != nil; up = up.parent.agent {
		depth++
	}
	return object{"agentType", a.kind, "description", agentDescription}.
		withIf(a.has(detailedResults), "toolUseId", a.call.ID, "spawnDepth", depth).
		withIf(a.has(decisions), "requestShape", choose(a.call.background, "background", "foreground")).
		withIf(a.has(mentionNotices), "model", a.model, "finished", a.finished)
}

// mirror repeats a subagent's latest message in its parent's file, as older clients do.
func (t *Thread) mirror(kind string, message object) {
	a := t.agent
	if a == nil || !t.writesProgress() {
		return
	}
	nested := object{"type", kind, "timestamp", t.session.timestamp(), "message", message}
	if t.open != nil {
		nested = nested.with("requestId", t.open.requestID)
	}
	a.parent.progress(a.call.ID, object{
		"message", nested.with("uuid", t.last.UUID), "normalizedMessages",
		[]object{},
		"type", "agent_progress", "prompt", a.task, "agentId", a.ID,
	})
}
